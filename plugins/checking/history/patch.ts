import { isDiagramsError, type Task } from "../../../core/index.js";
import { gitLines } from "../../../core/unstable.js";

/** The lines that one change replaced. `before` and `after` are where they start on each side. */
export interface Hunk {
  before: number;
  after: number;
  removed: string[];
  added: string[];
}

/** `before` is absent for a new file, and `after` for one that is gone. */
export interface FileChange {
  before?: string;
  after?: string;
  hunks: Hunk[];
}

/** Git's settings and options for a patch that `PatchReader` can read. A file past the threshold counts as binary. */
export const PATCH = {
  settings: ["--no-literal-pathspecs", "-c", "core.quotepath=off", "-c", "core.bigFileThreshold=1m"],
  options: ["-p", "--unified=0", "--find-renames", "--relative", "--no-ext-diff", "--no-textconv", "--no-color"],
};

/** Takes git's patch line by line. A whole history passes through here, so it is many times leaner than a general parser. */
class PatchReader {
  #files: FileChange[] = [];
  #file?: FileChange;
  #hunk?: Hunk;

  read(line: string): void {
    const [hunk, file] = [this.#hunk, this.#file];
    if (hunk && line[0] === "-") hunk.removed.push(line.slice(1));
    else if (hunk && line[0] === "+") hunk.added.push(line.slice(1));
    else if (line.startsWith("diff --git ")) this.#open(line.slice("diff --git ".length));
    else if (!file) return;
    else if (line.startsWith("@@")) {
      const [, before, after] = /^@@ -(\d+)\S* \+(\d+)/.exec(line) ?? [];
      this.#hunk = { before: Number(before), after: Number(after), removed: [], added: [] };
      file.hunks.push(this.#hunk);
    } else if (line.startsWith("rename from ")) file.before = line.slice("rename from ".length);
    else if (line.startsWith("rename to ")) file.after = line.slice("rename to ".length);
    else if (line.startsWith("new file")) file.before = undefined;
    else if (line.startsWith("deleted file")) file.after = undefined;
  }

  /** The files so far. Reading then starts afresh. */
  take(): FileChange[] {
    const files = this.#files;
    [this.#files, this.#file, this.#hunk] = [[], undefined, undefined];
    return files;
  }

  /** `a/x b/x` holds one path twice, spaces and all, unless a rename follows. One that git had to quote is left out. */
  #open(paths: string): void {
    const path = paths.slice("a/".length, (paths.length - 1) / 2);
    this.#hunk = undefined;
    this.#file = paths.includes('"') ? undefined : { before: path, after: path, hunks: [] };
    if (this.#file) this.#files.push(this.#file);
  }
}

export function filesInPatch(patch: string): FileChange[] {
  const reader = new PatchReader();
  for (const line of patch.split("\n")) reader.read(line);
  return reader.take();
}

/** What each commit changed, from one process. It ends early at a commit that git cannot read. */
export async function* patchesOf(
  { root, pathspecs }: { root: string; pathspecs: readonly string[] },
  commits: readonly string[],
  { signal }: Task,
  options: readonly string[] = [],
): AsyncIterable<{ commit: string; files: FileChange[] }> {
  const command = ["diff-tree", "--stdin", "-r", "--no-commit-id", ...options, ...PATCH.options];
  // Git echoes a line that names no commit, which shows that the patch before it is whole.
  const input = commits.map((commit) => `${commit}\n#${commit}\n`).join("");
  const reader = new PatchReader();
  try {
    for await (const lines of gitLines(root, [...PATCH.settings, ...command, "--", ...pathspecs], { input, signal })) {
      for (const line of lines) {
        if (line[0] === "#") yield { commit: line.slice(1), files: reader.take() };
        else reader.read(line);
      }
    }
  } catch (error) {
    if (!isDiagramsError(error)) throw error;
  }
}
