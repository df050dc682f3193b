import path from "node:path";
import { LRUCache } from "lru-cache";
import { groupBy, lazy, memo } from "../collections.js";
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

interface Kin {
  sizes: Map<string, number>;
  /** For each blob, those that are read with it. */
  batches: Map<string, string[]>;
}

/** Reads the blobs of one tree. Who asks about one file soon asks about its neighbours of the same extension. */
export class Blobs {
  static readonly #cache = new LRUCache<string, Buffer>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ length }) => length + TINY_BYTES,
  });

  /** `ids` is by path, in the tree's order. */
  constructor(
    private readonly folder: string,
    private readonly ids: ReadonlyMap<string, string>,
  ) {}

  /** Nothing if a partial clone lacks it. */
  sizeOf(file: string): number | undefined {
    return this.#kin(extensionOf(file)).sizes.get(this.ids.get(file) ?? "");
  }

  read(file: string): Buffer | undefined {
    const id = this.ids.get(file) ?? "";
    const known = Blobs.#cache.get(id);
    if (known) return known;
    const read = readBlobs(this.folder, this.#kin(extensionOf(file)).batches.get(id) ?? []);
    for (const [each, bytes] of read) Blobs.#cache.set(each, bytes);
    return read.get(id);
  }

  readonly #byExtension = lazy(() => groupBy(this.ids, ([file]) => extensionOf(file)));

  readonly #kin = memo((extension: string): Kin => {
    const ids = this.#present((this.#byExtension().get(extension) ?? []).map(([, id]) => id));
    const answers = askGit(this.folder, ["cat-file", "--batch-check", "--buffer"], linesOf(ids));
    const sizes = new Map(
      Array.from(answers.matchAll(/^(\w+) blob (\d+)$/gm), ([, id = "", size]) => [id, Number(size)]),
    );
    const batches: Kin["batches"] = new Map();
    for (const group of groupBy(sizes, ([, size]) => size <= TINY_BYTES).values()) {
      let [batch, bytes]: [string[], number] = [[], 0];
      for (const [id, size] of group) {
        if ((bytes += size) > READ_AHEAD_BYTES) [batch, bytes] = [[], size];
        batch.push(id);
        batches.set(id, batch);
      }
    }
    return { sizes, batches };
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

/** `.gitignore` is all extension. */
function extensionOf(file: string): string {
  return path.extname(`_${path.basename(file)}`);
}

function linesOf(ids: readonly string[]): string {
  return ids.map((id) => `${id}\n`).join("");
}
