import { createHash } from "node:crypto";
import fs from "node:fs";
import { LRUCache } from "lru-cache";
import { type DiskCache, isWorthSaving } from "../code-index/disk-cache.js";
import { groupBy, lazy, memo } from "../collections.js";
import type { GitTree } from "./git-tree.js";
import { askGit, gitSync } from "./git.js";

/** Git takes about as long to start as to hand over this much. */
const READ_AHEAD_BYTES = 1_000_000;
/** More than the type checker reads of a project. */
const CACHE_BYTES = 32_000_000;
/** Files this small are read together, since each is looked at in case it is a Git LFS pointer. */
const TINY_BYTES = 200;

/** The contents of many blobs, from one process. Git must have them all. */
export function readBlobs(folder: string, ids: readonly string[]): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>();
  const output = (ids.length > 0 && gitSync(folder, ["cat-file", "--batch", "--buffer"], linesOf(ids))) || Buffer.of();
  for (let at = 0; at < output.length;) {
    const start = output.indexOf("\n", at) + 1;
    const [id = "", type, size] = output.toString("latin1", at, start - 1).split(" ");
    if (type === "blob") blobs.set(id, output.subarray(start, start + Number(size)));
    at = size === undefined ? start : start + Number(size) + 1;
  }
  return blobs;
}

const SHA1_DIGITS = 40;

/** The work tree's copy of a blob, if its hash shows it to be one. Most files have one, and it is far quicker to read. */
export function copyOnDisk(file: string, id: string, size: number): Buffer | undefined {
  try {
    const stat = fs.statSync(file);
    if (!stat.isFile() || stat.size !== size) return undefined;
    const bytes = fs.readFileSync(file);
    const hash = createHash(id.length === SHA1_DIGITS ? "sha1" : "sha256").update(`blob ${size}\0`);
    return hash.update(bytes).digest("hex") === id ? bytes : undefined;
  } catch {
    return undefined;
  }
}

/** Reads the blobs of one tree. Who asks about one file soon asks about its neighbours of the same extension. */
export class Blobs {
  static readonly #cache = new LRUCache<string, Buffer>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ length }) => length + TINY_BYTES,
  });

  constructor(
    private readonly folder: string,
    private readonly tree: GitTree,
    private readonly disk: DiskCache,
  ) {}

  /** Nothing if a partial clone lacks it. */
  sizeOf(name: string, id: string): number | undefined {
    const extension = extensionOf(name);
    return this.#kept(extension).get(id) ?? this.#sizes(extension).get(id);
  }

  read(file: string, name: string, id: string): Buffer | undefined {
    const size = this.sizeOf(name, id);
    if (size === undefined) return undefined;
    const known = Blobs.#cache.get(id) ?? copyOnDisk(file, id, size);
    if (known) return known;
    const read = readBlobs(this.folder, this.#batches(extensionOf(name)).get(id) ?? []);
    for (const [each, bytes] of read) Blobs.#cache.set(each, bytes);
    return read.get(id);
  }

  readonly #byExtension = lazy(() => groupBy(this.tree.leaves, ({ name }) => extensionOf(name)));

  #idsOf(extension: string): string[] {
    return (this.#byExtension().get(extension) ?? []).flatMap(({ id }) => id ?? []);
  }

  /** A blob's size never changes, and git takes a while to find thousands, so they are kept between runs. */
  readonly #kept = memo(
    (extension: string) => new Map<string, number>(JSON.parse(this.disk.read(sizesKey(extension)) ?? "[]")),
  );

  readonly #sizes = memo((extension: string): Map<string, number> => {
    const [ids, sizes] = [this.#idsOf(extension), this.#kept(extension)];
    const lacking = ids.filter((id) => !sizes.has(id));
    if (lacking.length === 0) return sizes;
    const answers = askGit(this.folder, ["cat-file", "--batch-check", "--buffer"], linesOf(this.#present(lacking)));
    for (const [, id = "", size] of answers.matchAll(/^(\w+) blob (\d+)$/gm)) sizes.set(id, Number(size));
    if (isWorthSaving(lacking.length, ids.length))
      this.disk.write(sizesKey(extension), JSON.stringify(this.#sized(extension, sizes)));
    return sizes;
  });

  #sized(extension: string, sizes: ReadonlyMap<string, number>): [id: string, size: number][] {
    return [...new Set(this.#idsOf(extension))].filter((id) => sizes.has(id)).map((id) => [id, sizes.get(id) ?? 0]);
  }

  /** For each blob, those that are read with it. */
  readonly #batches = memo((extension: string): Map<string, string[]> => {
    const batches = new Map<string, string[]>();
    const sized = this.#sized(extension, this.#sizes(extension));
    for (const group of groupBy(sized, ([, size]) => size <= TINY_BYTES).values()) {
      let [batch, bytes]: [string[], number] = [[], 0];
      for (const [id, size] of group) {
        if ((bytes += size) > READ_AHEAD_BYTES) [batch, bytes] = [[], size];
        batch.push(id);
        batches.set(id, batch);
      }
    }
    return batches;
  });

  /** Asked about a blob that a partial clone lacks, `cat-file` gives up on all. `rev-list` can pass over it. */
  #present(ids: string[]): string[] {
    if (!this.#isPartial()) return ids;
    const args = ["rev-list", "--objects", "--no-object-names", "--missing=allow-any", "--ignore-missing", "--stdin"];
    return askGit(this.folder, args, linesOf(ids)).split("\n").filter(Boolean);
  }

  readonly #isPartial = lazy(
    () =>
      gitSync(this.folder, [
        "config",
        "--get-regexp",
        String.raw`^(extensions\.partialclone|remote\..*\.promisor)$`,
      ]) !== undefined,
  );
}

const sizesKey = (extension: string): string => `sizes of ${extension}`;

/** `.gitignore` is all extension. */
function extensionOf(name: string): string {
  const dot = name.lastIndexOf(".");
  return dot < 0 ? "" : name.slice(dot);
}

function linesOf(ids: readonly string[]): string {
  return ids.map((id) => `${id}\n`).join("");
}
