// The first release's view of a check. Rules that were written against it keep working, through one adapter.

import type { Entity } from "../model/diagram.js";
import type { Location, Severity } from "../model/finding.js";
import type { Range } from "../model/range.js";
import type { Schema, Table } from "../model/schema.js";
import type { CodeFile, CodeType } from "./codebase.js";
import type { Claim, Repair } from "./repair.js";

export interface Matching {
  /** What each entity, and each group that is bound to code, stands for. By its `qualified`. */
  matches: ReadonlyMap<string, Match>;
  /** The entities that stand for declared types. */
  resolved: readonly Resolved[];
  /** The `scope` and `bind` targets that lead nowhere. */
  stale: readonly { target: string; range: Range; reason: string }[];
  verify(claim: Claim): void;
  /** Of these declarations, the one that git's history shows to have had this name. */
  renamedFrom<Declared extends Location & { name: string }>(
    name: string,
    candidates: readonly Declared[],
  ): Promise<Declared | undefined>;
}

/** A finding whose rule has weighed the evidence itself. */
export interface Problem {
  subject: string;
  message: string;
  at: Range;
  /** The claim that this contradicts. */
  claim?: Claim;
  code?: Location;
  suggestion?: string;
  /** Lowers the rule's severity, for weaker evidence. It never raises it. */
  atMost?: Severity;
  /** Set only where the rule is sure what would make the claim true. Syncing applies it. */
  repair?: Repair;
}

/** Where several types fit equally, a claim holds if it holds for any. */
export interface Resolved {
  status: "declared";
  entity: Entity;
  types: readonly [CodeType, ...CodeType[]];
  /** Set where the match is weaker evidence, so that what follows from it is less severe. */
  atMost?: Severity;
}

export type Match =
  | Resolved
  /** `isOpen`: migrations that are written as code name it too, so it may have other columns and keys. */
  | { status: "table"; entity: Entity; table: Table; schema: Schema; isOpen?: boolean }
  /** A component or node that stands for files. */
  | { status: "bound"; entity: Entity; files: readonly CodeFile[]; isInferred: boolean }
  /** From a library or built into the language; or only a word, in a language with no parser. */
  | { status: "external" | "mentioned"; entity: Entity; files: readonly CodeFile[] }
  | Missing
  /** Nothing expects it in the code, or the code that could hold it was not readable. */
  | { status: "unverified"; entity: Entity };

export interface Missing {
  status: "missing";
  entity: Entity;
  /** What it is probably called now. `isSure`: the evidence is good enough to edit the diagram by. */
  successor?: { name: string; location: Location; isSure: boolean };
  /** A type of the same name in another package or module, which the diagram does not seem to mean. */
  stranger?: Location;
  atMost?: Severity;
}
