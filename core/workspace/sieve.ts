import path from "node:path";
import { lazy } from "../collections.js";
import type { DocumentFormat } from "../contracts/dialect.js";
import { FileNotes } from "../sources/file-notes.js";
import type { FileSource } from "../sources/file-source.js";
import { fileTypeOf } from "./diagram-file.js";
import type { WorkspaceParts } from "./parts.js";

/** A bundled file is named for a hash of its content, so no other build's verdicts are taken over. */
const BUILD = path.basename(import.meta.url);

/** Passes over the documents that cannot hold a diagram. */
export class Sieve {
  constructor(private readonly parts: WorkspaceParts) {}

  /** `files` are from `root`. Those of a format that has no `mayHold` all stay. */
  sift(source: FileSource, root: string, files: readonly string[]): string[] {
    const formats = files.map((file) => this.#formatOf(file));
    const tested = files.filter((_, index) => formats[index]?.mayHold);
    const mayHold = this.#notes().on(source, root, tested);
    return files.filter((file, index) => {
      const format = formats[index];
      // Opening one that was not read says what is wrong, but a huge notebook is no fault of any diagram's.
      return !format?.mayHold || (mayHold.get(file) ?? !format.isBulky);
    });
  }

  #formatOf(file: string): DocumentFormat | undefined {
    return fileTypeOf(this.parts, file.slice(file.lastIndexOf("/") + 1))?.document;
  }

  readonly #notes = lazy(() => {
    const { settings, dialects, documents } = this.parts;
    const tests = documents.all.map(({ extensions, mayHold }) => [extensions, String(mayHold)]);
    return new FileNotes(settings, {
      name: "may hold a diagram",
      version: JSON.stringify([BUILD, dialects.all.map(({ fences }) => fences), tests]),
      noteOn: (text, file) => Boolean(this.#formatOf(file)?.mayHold?.(text, dialects.all)),
    });
  });
}
