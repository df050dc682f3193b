import type { Location } from "../model/finding.js";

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
  /** Any file can add members or bases to a type, so one that could not be read leaves the types near it open. */
  hasSplitTypes?: boolean;
}

export interface SourceFile {
  /** From the project root, with `/`. */
  path: string;
  /** Decoded, without a BOM. Line endings are the file's own. */
  text: string;
}

/**
 * `external` is a library. `missing` points into the project at something that is not there, and is no evidence of
 * anything. `unknown` could be either. `isNamespace`: the files only share a namespace, and pass on no other names.
 */
export type ImportTarget =
  { kind: "files"; paths: readonly string[]; isNamespace?: boolean } | { kind: "external" | "missing" | "unknown" };

/** `receiver` is the type that it is called on, and `declaration` the function or method. Each is the line of a name. */
export type CallTarget =
  | { kind: "declared"; declaration: Location & { name: string }; receiver?: Location & { name: string } }
  | { kind: "external" };
