import type { DiagramKind, DiagramModel, DiagramSource, Entity, Remark } from "../model/diagram.js";
import type { Coverage, Finding, Location, Severity } from "../model/finding.js";
import type { Range } from "../model/range.js";
import type { Schema, Table } from "../model/schema.js";
import type { Codebase, CodeFile, CodeType } from "./codebase.js";
import type { Claim, Repair } from "./repair.js";
import type { Task } from "./tool.js";

/** One way in which a diagram can be false. Where the code proves nothing, a rule says nothing. */
export interface Rule {
  name: string;
  /** The config's `rules` can change it. */
  severity: Severity;
  /** One sentence: what must hold. */
  description: string;
  /** The diagrams that it reads. All, if absent. */
  kinds?: readonly DiagramKind[];
  check(context: RuleContext): Iterable<Problem> | AsyncIterable<Problem>;
}

export interface RuleContext {
  diagram: DiagramModel;
  source: DiagramSource;
  directives: Directives;
  /** The code, narrowed to the diagram's scope. */
  code: Codebase;
  /** What each entity, and each group that is bound to code, stands for. By its `qualified`. */
  matches: ReadonlyMap<string, Match>;
  /** The entities that stand for declared types. */
  resolved: readonly Resolved[];
  /** The `scope` and `bind` targets that lead nowhere. */
  stale: readonly { target: string; range: Range; reason: string }[];
  /** So little of the diagram is in the code that it is probably an illustration. Nothing is then matched. */
  unrelated?: { found: number; of: number };
  verify(claim: Claim): void;
  /** Of these declarations, the one that git's recent history shows to have had this name. */
  renamedFrom<Declared extends Location & { name: string }>(
    name: string,
    candidates: readonly Declared[],
  ): Promise<Declared | undefined>;
}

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

/** What a diagram's `diagrams:` comments and the config's `overrides` ask for. */
export interface Directives {
  scope: { glob: string; range: Range }[];
  /** `targets` are globs, or the name of a type. */
  bindings: { element: string; targets: string[]; range: Range }[];
  ignored: string[];
  isComplete: boolean;
  isOff: boolean;
  /** Comments that start like a directive and are none. */
  unknown: Remark[];
}

export interface CheckOptions extends Task {
  /** Shared between the diagrams of one run, so that the code is indexed once. */
  code?: Codebase;
  /** The caller narrowed `code` on purpose, so the diagram is known to be about it. */
  isScoped?: boolean;
}

export interface CheckResult {
  diagram: DiagramModel;
  findings: Finding[];
  /** For the findings that a rule knows how to put right. */
  repairs: { finding: Finding; claim: Claim; repair: Repair }[];
  coverage: Coverage;
  matches: ReadonlyMap<string, Match>;
  /** Set where nothing was verified or contradicted: why, and what would help. */
  idle?: { reason: "off" | "history" | "invalid" | "unrelated" | "unbound" | "no-code" | "no-claims"; advice: string };
}
