import path from "node:path";
import { DiskCache } from "../code-index/disk-cache.js";
import { memo } from "../collections.js";
import { fileTypeOf } from "./diagram-file.js";
import type { FileSource } from "../sources/file-source.js";
import { MAX_FILE_BYTES } from "../files/files.js";
import type { WorkspaceParts } from "./parts.js";

/** A bundled file is named for a hash of its content, so no other build's verdicts are taken over. */
const BUILD = path.basename(import.meta.url);

/** The identities of the documents that hold no diagram, by their paths. */
interface Shelf {
  empty: Map<string, string>;
  save(): void;
}

/** Passes over the documents that cannot hold a diagram. Each is read once, and then known by its identity. */
export class Sieve {
  constructor(private readonly parts: WorkspaceParts) {}

  /** `files` are from `root`. Those of a format that has no `mayHold` all stay. */
  sift(source: FileSource, root: string, files: readonly string[]): string[] {
    let changed: Shelf | undefined;
    const top = path.join(root, path.sep);
    // The disk and git know a file by different identities.
    const key = `documents that hold no diagram, ${source.at ? "in git" : "on the disk"}, under ${root}`;
    const kept = files.filter((file) => {
      const format = fileTypeOf(this.parts, file.slice(file.lastIndexOf("/") + 1))?.document;
      if (!format?.mayHold) return true;
      const absolute = top + file.replaceAll("/", path.sep);
      const shelf = this.#shelf(key);
      const known = shelf.empty.get(file);
      if (known && known === (source.identityOf?.(absolute) ?? source.stat(absolute)?.identity)) return false;
      const stat = source.stat(absolute);
      const text = stat && stat.size <= MAX_FILE_BYTES ? source.readText(absolute) : undefined;
      // Opening it says what is wrong, but a huge notebook is no fault of any diagram's.
      if (text === undefined) return !format.isBulky;
      if (format.mayHold(text, this.parts.dialects.all)) return true;
      if (stat?.identity && stat.text === undefined) (changed = shelf).empty.set(file, stat.identity);
      return false;
    });
    changed?.save();
    return kept;
  }

  readonly #shelf = memo((key: string): Shelf => {
    const { settings, dialects, documents } = this.parts;
    const cache = new DiskCache(settings.cacheDir, settings.projectRoot);
    const tests = documents.all.map(({ extensions, mayHold }) => [extensions, String(mayHold)]);
    const stamp = JSON.stringify([BUILD, dialects.all.map(({ fences }) => fences), tests]);
    const empty = new Map<string, string>(JSON.parse(cache.read(key, stamp) ?? "[]"));
    return { empty, save: () => cache.write(key, JSON.stringify([...empty]), stamp) };
  });
}
