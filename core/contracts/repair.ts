import type { Entity, Label, Member, Message, Parameter, Relation, Remark } from "../model/diagram.js";

/** A name of code that stands in a label. Its `text` is what its `range` holds. */
export interface Reference extends Remark {
  /** `symbol`, `call` or `path`, or a kind that a plugin's extractor brings. */
  kind: string;
  /** The name that is written before it, as `Cart` is in `Cart.total()`. */
  owner?: string;
  label: Label;
}

/** Something that a diagram says. It stays unverified until a rule verifies or contradicts it. */
export type Claim = Entity | Member | Remark | Relation | Message | Reference;

/** What would make a claim true. The dialect spells it. */
export type Repair =
  | { action: "rename"; to: string }
  | { action: "retype"; to: string }
  | { action: "remove" }
  /** The arrow points the wrong way. */
  | { action: "reverse" }
  /** The arrow should end at this entity, by its `qualified`. */
  | { action: "redirect"; to: string }
  /** The method takes these. */
  | { action: "reparameterise"; to: Parameter[] }
  /** The column has these keys. */
  | { action: "rekey"; to: NonNullable<Member["keys"]> }
  /** The arrow's ends have these multiplicities. */
  | { action: "recount"; from: string; to: string };
