import path from "node:path";
import { DiskCache } from "../code-index/disk-cache.js";
import { lazy } from "../collections.js";
import { fileTypeOf } from "./diagram-file.js";
import type { FileSource } from "../sources/file-source.js";
import { MAX_FILE_BYTES } from "../files/files.js";
import type { WorkspaceParts } from "./parts.js";

const KEY = "documents that hold no diagram";
/** A bundled file is named for a hash of its content, so no other build's verdicts are taken over. */
const BUILD = path.basename(import.meta.url);

/** Passes over the documents that cannot hold a diagram. Each is read once, and then known by its identity. */
export class Sieve {
  readonly #state: () => { cache: DiskCache; stamp: string; empty: Map<string, string> };

  constructor(private readonly parts: WorkspaceParts) {
    this.#state = lazy(() => {
      const { settings, dialects, documents } = parts;
      const cache = new DiskCache(settings.cacheDir, settings.projectRoot);
      const tests = documents.all.map(({ extensions, mayHold }) => [extensions, String(mayHold)]);
      const stamp = JSON.stringify([BUILD, dialects.all.map(({ fences }) => fences), tests]);
      return { cache, stamp, empty: new Map(JSON.parse(cache.read(KEY, stamp) ?? "[]") as [string, string][]) };
    });
  }

  /** `files` are from `root`. Those of a format that has no `mayHold` all stay. */
  sift(source: FileSource, root: string, files: readonly string[]): string[] {
    let isNews = false;
    const top = path.join(root, path.sep);
    const kept = files.filter((file) => {
      const format = fileTypeOf(this.parts, file)?.document;
      if (!format?.mayHold) return true;
      const absolute = top + file.replaceAll("/", path.sep);
      const stat = source.stat(absolute);
      const { empty } = this.#state();
      // The disk and git know a file by different identities.
      const key = source.at ? `git ${absolute}` : absolute;
      if (stat?.identity && empty.get(key) === stat.identity) return false;
      const text = stat && stat.size <= MAX_FILE_BYTES ? source.readText(absolute) : undefined;
      // Opening it says what is wrong, but a huge notebook is no fault of any diagram's.
      if (text === undefined) return !format.isBulky;
      if (format.mayHold(text, this.parts.dialects.all)) return true;
      if (stat?.identity && stat.text === undefined) isNews = Boolean(empty.set(key, stat.identity));
      return false;
    });
    if (isNews) {
      const { cache, stamp, empty } = this.#state();
      cache.write(KEY, JSON.stringify([...empty]), stamp);
    }
    return kept;
  }
}
