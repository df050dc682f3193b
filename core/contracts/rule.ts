import type {
  DiagramKind,
  DiagramModel,
  DiagramSource,
  Entity,
  Member,
  Message,
  Relation,
  Remark,
} from "../model/diagram.js";
import type { Coverage, Finding, Location, Severity } from "../model/finding.js";
import type { Range } from "../model/range.js";
import type { Codebase, CodeFile, CodeType } from "./codebase.js";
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

/** Something that a diagram says. It stays unverified until a rule verifies or contradicts it. */
export type Claim = Entity | Member | Remark | Relation | Message;

export interface RuleContext {
  diagram: DiagramModel;
  source: DiagramSource;
  directives: Directives;
  /** The code, narrowed to the diagram's scope. */
  code: Codebase;
  /** What each entity stands for, by its `qualified`. */
  matches: ReadonlyMap<string, Match>;
  /** The entities that stand for declared types. */
  resolved: readonly Resolved[];
  verify(claim: Claim): void;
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
  /** A component or node that stands for files. */
  | { status: "bound"; entity: Entity; files: readonly CodeFile[]; isInferred: boolean }
  /** From a library or built into the language; or only a word, in a language with no parser. */
  | { status: "external" | "mentioned"; entity: Entity; files: readonly CodeFile[] }
  | { status: "missing"; entity: Entity; renamedTo?: CodeType; atMost?: Severity }
  /** Nothing expects it in the code, or the code that could hold it was not readable. */
  | { status: "unverified"; entity: Entity };

/** What a diagram's `diagrams:` comments and the config's `overrides` ask for. */
export interface Directives {
  scope: { glob: string; range: Range }[];
  /** `targets` are globs, or the name of a type. */
  bindings: { element: string; targets: string[]; range: Range }[];
  ignored: string[];
  isComplete: boolean;
  isOff: boolean;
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
  coverage: Coverage;
  matches: ReadonlyMap<string, Match>;
  /** Set where nothing was verified or contradicted: why, and what would help. */
  idle?: { reason: "off" | "history" | "invalid" | "unrelated" | "unbound" | "no-code" | "no-claims"; advice: string };
}
