import fs from "node:fs";
import path from "node:path";
import { LRUCache } from "lru-cache";
import { DiskCache } from "../code-index/disk-cache.js";
import { lazy, weakMemo } from "../collections.js";
import type { Settings } from "../config/settings.js";
import type { Codebase } from "../contracts/codebase.js";
import type { At } from "../model/diagram.js";
import { disk } from "./disk-source.js";
import type { FileSource, ReadOptions } from "./file-source.js";
import { GitSource } from "./git-source.js";
import { GitTree } from "../git/git-tree.js";
import { askGit, commitAt, git, gitSync, noRepository } from "../git/git.js";
import { OverlaySource } from "./overlay-source.js";
import { isInside, realRoot, relativeTo } from "../files/paths.js";
import { WatchedDisk } from "./watched-disk.js";

/** Both sides of a comparison, and one more. */
const MAX_KEPT_SOURCES = 3;
/** Long enough for an operation. A partial clone may have fetched more since, and a listing is not small. */
const KEPT_MS = 60_000;

/** By SHA-1 and by SHA-256. */
const EMPTY_BLOBS = [
  "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391",
  "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813",
];
const EMPTY_FILE = new RegExp(String.raw`(?:${EMPTY_BLOBS.join("|")}) 0\t([^\0]*)`, "g");
/** So many paths fit into a command line on Windows. */
const MAX_NAMED = 100;

/** Where to read the project's files. Git lists a commit, or one state of the index, once for many calls. */
export function sourceAt(settings: Settings, { at, unsaved }: ReadOptions, base: FileSource = disk): FileSource {
  const source = at === undefined ? base : gitSourcesOf(settings)(at);
  return unsaved?.size ? new OverlaySource(settings, source, unsaved) : source;
}

/** The code index starts it, and has it catch up each time that the code is opened. */
export const watchedDiskOf = weakMemo(({ projectRoot }: Settings) => new WatchedDisk(projectRoot));

/** Where to read the files beside code that is open. They are no older than the code. */
export function sourceBeside(settings: Settings, code: Codebase): FileSource {
  return sourceAt(settings, code, watchedDiskOf(settings));
}

/** Whether no commit could hold the file, since it is ignored or lies in a submodule. The disk has the only copy. */
export async function isKeptOutOfGit(root: string, source: FileSource, file: string): Promise<boolean> {
  if (isInAbsentSubmodule(root, source, file)) return true;
  const args = ["ls-files", "--others", "--ignored", "--exclude-standard", "--", relativeTo(root, file)];
  return Boolean(await git(root, args));
}

/** The same for a file that is not there: a fresh clone lacks it, and a build or a download brings it. */
export async function wouldBeKeptOutOfGit(root: string, source: FileSource, file: string): Promise<boolean> {
  if (isInAbsentSubmodule(root, source, file)) return true;
  return Boolean(await git(root, ["--no-literal-pathspecs", "check-ignore", "--", relativeTo(root, file)]));
}

function isInAbsentSubmodule(root: string, source: FileSource, file: string): boolean {
  return source.absentSubmodules(root, []).some((folder) => isInside(path.join(root, folder), file));
}

const gitSourcesOf = weakMemo(({ projectRoot: root, diagramsRoot, cacheDir }: Settings): ((at: At) => FileSource) => {
  const kept = new LRUCache<string, FileSource>({ max: MAX_KEPT_SOURCES, ttl: KEPT_MS, ttlAutopurge: true });
  const repository = lazy(() => {
    const answer = gitSync(root, ["rev-parse", "--show-cdup", "--git-path", "index"])?.toString();
    if (answer === undefined) throw noRepository();
    const [top = "", index = ""] = answer.split("\n").map((line) => path.resolve(root, line));
    const diagrams = realRoot(diagramsRoot);
    const isBeside = isInside(top, diagrams) && !isInside(root, diagrams);
    return { top: path.join(top, path.sep), index, folders: isBeside ? [".", relativeTo(root, diagrams)] : ["."] };
  });
  const listed = (args: readonly string[], paths = repository().folders): string =>
    askGit(root, [...args, "--", ...paths]);
  const inCommit = (commit: string): string => listed(["ls-tree", "-r", "-z", "--full-name", commit]);

  function inIndex(): string {
    const listing = listed(["ls-files", "--stage", "-z", "--full-name"]);
    // What `git add -N` has only announced stands in the index as an empty file, and would not be committed.
    const empty = Array.from(listing.matchAll(EMPTY_FILE), ([, file = ""]) => file);
    if (empty.length === 0) return listing;
    // Git looks at each file that it is asked about.
    const asked =
      empty.length <= MAX_NAMED ? empty.map((file) => relativeTo(root, repository().top + file)) : undefined;
    const announced = listed(["diff-files", "--name-only", "--diff-filter=A", "--ignore-submodules", "-z"], asked);
    if (!announced) return listing;
    const unstaged = new Set(announced.split("\0"));
    return listing.replace(/[^\t]*\t([^\0]*)\0/gy, (line, file: string) => (unstaged.has(file) ? "" : line));
  }

  function keep(key: string, at: At, list: () => string): FileSource {
    const source =
      kept.get(key) ??
      new GitSource(at, root, new GitTree(repository().top, list()), new DiskCache(cacheDir, `git${root}`));
    if (!kept.has(key)) kept.set(key, source);
    return source;
  }

  return (at) => {
    if (at === "index") {
      // Git replaces the index whole at each change.
      const stat = fs.statSync(repository().index, { bigint: true, throwIfNoEntry: false });
      return keep(`index ${stat?.ino} ${stat?.size} ${stat?.ctimeNs}`, at, inIndex);
    }
    const commit = kept.has(at.commit) ? at.commit : commitAt(root, at.commit);
    return keep(commit, { commit }, () => inCommit(commit));
  };
});
