import type { CallFacts, FileFacts, ImportFacts } from "../model/code.js";
import type { Location } from "../model/finding.js";
import type { Schema } from "../model/schema.js";
import type { SourceReading } from "../model/source-value.js";
import type { Codebase } from "./codebase.js";

export const TIERS = ["experimental", "generic", "reliable"] as const;

/** `experimental` misses some forms, so its misses are warnings. `generic` has no parser, and gives only words. */
export type Tier = (typeof TIERS)[number];

/** A programming or schema language. It is plain data, because its module also runs in worker threads. */
export interface Language {
  name: string;
  /** In lower case, with the dot. Where two languages claim one, the later plugin wins. */
  extensions: readonly string[];
  /** Cached facts are dropped when this changes, or when the module's file does. */
  version: number | string;
  /** A module with the exports of `LanguageModule`. */
  module: URL;
  /** Passed to `extract`. It must survive JSON. */
  options?: unknown;
  /** `reliable` if absent. */
  tier?: Tier;
  /** Languages of one family can name each other's types, as Java and Kotlin do. Its own name if absent. */
  family?: string;
  /** It declares tables, not types: ER diagrams are checked against it, class diagrams are not. */
  isSchema?: boolean;
  /** Within a type, a bare call may be to one of its own methods. */
  hasImplicitThis?: boolean;
}

export interface SourceFile {
  /** From the project root, with `/`. */
  path: string;
  /** Decoded, without a BOM. Line endings are the file's own. */
  text: string;
}

export interface LanguageModule {
  /** A pure function of the file. If it throws, claims about the file are unverified. */
  extract(file: SourceFile, options: unknown): FileFacts | Promise<FileFacts>;
  /**
   * A fast guess at the names of the types that a file declares or extends, so that only likely files are parsed.
   * A name too many costs a parse. A name too few costs a search of every file before a type is called missing,
   * and may leave the type out of a draft.
   * Without it, every file is parsed. Give `namespace a.b` too, for `filesInNamespace` to find the file by.
   */
  mayDeclare?(file: SourceFile): Iterable<string>;
  /** The file as data, for schema providers. Like `extract` it is pure and cached, but it runs only when one asks. */
  read?(file: SourceFile, options: unknown): SourceReading | Promise<SourceReading>;
  /** Where an import leads. Without it, names resolve within their file and namespace, and then by name alone. */
  resolveImport?(request: ImportRequest): ImportTarget | Promise<ImportTarget>;
  /** Where a call leads, for a language with a type checker. With no answer, declared types and imports decide. */
  resolveCall?(request: CallRequest): CallTarget | undefined | Promise<CallTarget | undefined>;
  /** For schema languages: turns the `data` of all their files into whole schemas, applying migrations in order. */
  combine?(
    files: readonly { path: string; facts: FileFacts }[],
    project: Pick<Codebase, "filesIn" | "readText">,
  ): Schema[];
  /** Whether code can use a type of this name without declaring or importing it. */
  isBuiltIn?(name: string): boolean;
  /** The members that every type has: `toString`. */
  universalMembers?: readonly string[];
  /**
   * Library types with all their members, so that deriving from one (`Serializable`, `ABC`) leaves a type checkable.
   * A key with a package (`pydantic.BaseModel`) holds only where the name is imported from there.
   */
  knownBases?: Readonly<Record<string, readonly string[]>>;
  /**
   * Library types whose members no list can hold, such as an ORM's model, keyed like `knownBases`. Each test must say
   * yes to every method that the base may supply or generate.
   */
  generatingBases?: Readonly<Record<string, (method: string) => boolean>>;
}

export interface ImportRequest {
  import: ImportFacts;
  /** The importing file. */
  from: { path: string; facts: FileFacts };
  /** The whole project. */
  code: Codebase;
}

/**
 * `external` is a library. `missing` points into the project at something that is not there, and is no evidence of
 * anything. `unknown` could be either. `isNamespace`: the files only share a namespace, and pass on no other names.
 */
export type ImportTarget =
  { kind: "files"; paths: readonly string[]; isNamespace?: boolean } | { kind: "external" | "missing" | "unknown" };

export interface CallRequest extends Omit<ImportRequest, "import"> {
  call: CallFacts;
}

/** `receiver` is the type that it is called on, and `declaration` the function or method. Each is the line of a name. */
export type CallTarget =
  | { kind: "declared"; declaration: Location & { name: string }; receiver?: Location & { name: string } }
  | { kind: "external" };
