import type { Schema } from "../model/schema.js";
import type { SourceValue } from "../model/source-value.js";
import type { Codebase, ParsedFile } from "./codebase.js";

/** Reads tables from an ORM's models, or from migrations that are written as code. Several may read one file. */
export interface SchemaProvider {
  name: string;
  /** The files that may concern it, in lower case, with the dot. They need not be code: `.xml`. */
  extensions: readonly string[];
  /** Whole words, in their case. Its module is loaded only if such a file holds one of them. */
  markers: readonly string[];
  /** A module with the exports of `SchemaProviderModule`. */
  module: URL;
}

export interface SchemaProviderModule {
  /**
   * Runs when an ER diagram, a draft or an import asks for schemas. Set `isOpen` on a table of which only running the
   * code would tell the rest. What a broken file leaves in doubt is opened for you, if you `read` that file.
   */
  provide(project: SchemaProject): Schema[] | Promise<Schema[]>;
}

export interface SchemaProject {
  /** The files in scope that hold a marker, sorted. None is parsed until it is read. */
  paths: readonly string[];
  /** The code in scope, to search for more files or to read text. */
  code: Codebase;
  /** Any code files of the project. One that is too large or unreadable has no body, and `hasErrors`. */
  read(paths: readonly string[]): Promise<ReadFile[]>;
  /**
   * The declaration that a name means at the top level of a file, through imports: a type, a function or a variable.
   * `Config.TABLE` gives the member. Nothing for a library's name, or for one that cannot be traced.
   */
  lookUp(name: string, from: ReadFile): Promise<Located | undefined>;
}

/** Its imports and namespace are in `facts`. */
export interface ReadFile extends ParsedFile {
  body: SourceValue[];
  hasErrors: boolean;
}

/** A value with the file in which its names are to be looked up. Within one operation, it is always the same object. */
export interface Located<Value extends SourceValue = SourceValue> {
  value: Value;
  file: ReadFile;
}
