import type { Answer } from "../model/answer.js";
import type { DiagramKind, DiagramModel, Entity, Label } from "../model/diagram.js";
import type { Location } from "../model/finding.js";
import type { Schema, Table } from "../model/schema.js";
import type { Codebase, CodeFile, CodeType } from "./codebase.js";
import type { Directives } from "./directive.js";
import type { Reference } from "./repair.js";

/**
 * Finds what the elements of a diagram, or the names in its labels, stand for. Resolvers are asked in order, each about
 * what none before it found, and a later answer replaces an earlier one. Leave out of the map what is not your affair.
 * Say `absent` freely: what the scan could not see is weighed afterwards.
 */
export interface Resolver {
  name: string;
  /** The diagrams that it reads. All, if absent. */
  kinds?: readonly DiagramKind[];
  entities?(entities: readonly Entity[], inquiry: Inquiry): Answers<Entity, Target>;
  references?(references: readonly Reference[], inquiry: Inquiry): Answers<Reference, Location>;
}

type Answers<Key, Value> = ReadonlyMap<Key, Answer<Value>> | Promise<ReadonlyMap<Key, Answer<Value>>>;

export interface Inquiry {
  diagram: DiagramModel;
  /** The diagram's file. Empty for a draft. */
  path: string;
  directives: Directives;
  /** The code, narrowed to the diagram's scope. */
  code: Codebase;
  /** The same before that narrowing, and shared by the diagrams of one run. */
  project: Codebase;
  /** What `bind` says that an element is: a type of this name, or something in these files. */
  typeNames: ReadonlyMap<Entity, string>;
  places: ReadonlyMap<Entity, readonly CodeFile[]>;
}

/** What an element stands for. */
export type Target =
  /** Where several fit equally, a claim holds if it holds for any. */
  | { is: "types"; types: readonly [CodeType, ...CodeType[]] }
  /** `isOpen`: code that was not understood names it too, so it may have other columns and keys. */
  | { is: "table"; table: Table; schema: Schema; isOpen?: boolean }
  /** A component. */
  | { is: "files"; files: readonly CodeFile[] }
  /** From a library or built into the language; or a mere word, such as a variable or a name in an unparsed language. */
  | { is: "library" | "word"; files: readonly CodeFile[] }
  /** Whatever else a plugin knows: a route, a queue, a cloud resource. */
  | { is: "other"; location: Location };

/** Finds names of code in the texts of a picture. Where two find the same stretch of text, the later one wins. */
export interface Extractor {
  name: string;
  /** `start` counts from the start of the label's text. */
  extract(label: Label): Iterable<Pick<Reference, "kind" | "text" | "owner"> & { start: number }>;
}
