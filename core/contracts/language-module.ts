import type { CallFacts, FileFacts, ImportFacts } from "../model/code.js";
import type { Schema } from "../model/schema.js";
import type { SourceReading } from "../model/source-value.js";
import type { Codebase } from "./codebase.js";
import type { CallTarget, ImportTarget, SourceFile } from "./language.js";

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

export interface CallRequest extends Omit<ImportRequest, "import"> {
  call: CallFacts;
}
