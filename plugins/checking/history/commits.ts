// Reads commits into the pages of the ledger, and keeps those between runs.

import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import { fold, memo, type Task } from "../../../core/index.js";
import { type DiskCache, git } from "../../../core/unstable.js";
import { PAGE, pageOf } from "./ledger.js";
import { patchesOf } from "./patch.js";
import type { Steps } from "./steps.js";
import type { Tip } from "./tip.js";

/** More than nearly any application has. Reading them takes under a minute, once. */
export const MAX_COMMITS = 50_000;
/** Few enough to share out among the cores, and enough to make starting git cheap. */
const COMMITS_PER_PROCESS = 1250;
/** Each commit that git cannot read costs a process, and in a partial clone that is all of them. */
const MAX_UNREADABLE = 12;
const FORMAT = 2;
/** The pages up to some head are many megabytes, so those of the few commits since are kept apart. */
const KEYS = { old: "history", recent: "recent history" };

export interface Repository {
  root: string;
  /** What counts as code, for git. */
  pathspecs: readonly string[];
  cache: DiskCache;
}

export interface Committed {
  /** Newest first. */
  pages: Buffer[];
  /** How many commits there are, or some number past the limit. */
  depth: number;
  /** Git lacks some of their files. */
  isPartial: boolean;
}

interface Kept {
  /** Empty if too much was unread to go on from. */
  head: string;
  depth: number;
  /** The commits that git could not read. A fetch may bring what they lack. */
  unread: string[];
  pages: Buffer;
}

interface Reading {
  repository: Repository;
  version: string;
  task: Task;
}

/** The pages of all commits up to a head. Only those that are new to the cache are read. */
export async function readCommits(repository: Repository, tip: Tip, task: Task): Promise<Committed> {
  const version = JSON.stringify([FORMAT, repository.pathspecs, tip.ancestry]);
  const reading = { repository, version, task };
  const kept = keptIn(repository.cache.readBytes(KEYS.old, version) ?? Buffer.of());
  const steps = await tip.stepsFrom(kept.head);
  return (steps && (await readOn(reading, kept, steps))) ?? readAll(reading, kept, tip.head);
}

function keptIn(bytes: Buffer): Kept {
  const end = Math.max(bytes.indexOf("\n"), 0);
  const [head = "", depth, ...unread] = bytes.toString("latin1", 0, end).split(" ");
  return { head, depth: Number(depth), unread, pages: bytes.subarray(end + 1) };
}

/** Nothing if a commit that was unread has gone, or can be read now. */
async function readOn(reading: Reading, kept: Kept, { added, gone }: Steps): Promise<Committed | undefined> {
  const { repository, version } = reading;
  if (gone.some((commit) => kept.unread.includes(commit))) return undefined;
  const known = repository.cache.read(KEYS.recent, version) ?? "";
  const pages = byCommit(known);
  const unread = await readInto(pages, [...added, ...kept.unread], reading);
  if (kept.unread.some((commit) => pages.has(commit))) return undefined;
  const recent = added.map((commit) => pages.get(commit) ?? "").join("");
  if (recent !== known) repository.cache.write(KEYS.recent, recent, version);
  const start = gone.reduce((at) => (at < 0 ? at : kept.pages.indexOf(PAGE, at + 1)), 0);
  return {
    pages: [Buffer.from(recent), start < 0 ? Buffer.of() : kept.pages.subarray(start)],
    depth: kept.depth > MAX_COMMITS ? kept.depth : kept.depth + added.length - gone.length,
    isPartial: unread.length > 0,
  };
}

async function readAll(reading: Reading, kept: Kept, head: string): Promise<Committed> {
  const { repository, version, task } = reading;
  const question = ["rev-list", "--no-merges", `--max-count=${MAX_COMMITS + 1}`, head, "--"];
  const list = await git(repository.root, question, task);
  const listed = list?.split("\n").filter(Boolean) ?? [];
  const commits = listed.slice(0, MAX_COMMITS);
  const pages = byCommit(kept.pages.toString());
  const unread = await readInto(pages, commits, reading);
  const text = commits.map((commit) => pages.get(commit) ?? "").join("");
  const isSound = list !== undefined && unread.length < MAX_UNREADABLE;
  const header = isSound ? [head, listed.length, ...unread].join(" ") : "";
  repository.cache.write(KEYS.old, `${header}\n${text}`, version);
  return { pages: [Buffer.from(text)], depth: listed.length, isPartial: unread.length > 0 || list === undefined };
}

function byCommit(text: string): Map<string, string> {
  const pages = text.split(PAGE).slice(1);
  return new Map(pages.map((page) => [page.slice(0, page.indexOf("\n")), PAGE + page]));
}

/** Adds the pages that are lacking. Gives the commits that are still without one. */
async function readInto(pages: Map<string, string>, commits: readonly string[], reading: Reading): Promise<string[]> {
  const { repository, task } = reading;
  const wanted = commits.filter((commit) => !pages.has(commit));
  const progress = { done: 0, total: wanted.length, message: "Reading history" };
  const folded = memo(fold);
  const touched = wanted.length > COMMITS_PER_PROCESS ? await narrowed(repository, wanted, task) : repository;
  let unreadable = 0;

  async function read(batch: string[]): Promise<void> {
    while (batch.length > 0 && unreadable < MAX_UNREADABLE) {
      for await (const { commit, files } of patchesOf(touched, [...batch], task, ["--diff-filter=DMR"])) {
        pages.set(commit, pageOf(commit, files, folded));
        batch.shift();
        if (++progress.done % 100 === 0) task.progress?.({ ...progress });
      }
      if (batch.shift()) unreadable += 1;
    }
  }
  const batches = Array.from({ length: Math.ceil(wanted.length / COMMITS_PER_PROCESS) }, (_, index) =>
    wanted.slice(index * COMMITS_PER_PROCESS, (index + 1) * COMMITS_PER_PROCESS),
  );
  await pLimit(availableParallelism()).map(batches, read);
  return wanted.filter((commit) => !pages.has(commit));
}

/**
 * Without the pathspecs that match nothing in these commits. Git tries each on every entry of every folder that changed,
 * which is half of its work, and listing what changed with none is a twentieth.
 */
async function narrowed(repository: Repository, commits: readonly string[], { signal }: Task): Promise<Repository> {
  const command = ["diff-tree", "--stdin", "-r", "--no-commit-id", "--no-renames", "--name-only", "-z"];
  const paths = await git(repository.root, command, { input: `${commits.join("\n")}\n`, signal });
  const partsOf = (pathspec: string): string[] => `${pathspec}\0`.replace(/^:\(.*?\)/, "").split(/\*+\/?/);
  const pathspecs = repository.pathspecs.filter((each) => partsOf(each).every((part) => paths?.includes(part)));
  // Exclusions alone would select every other file.
  return pathspecs.some((each) => !each.startsWith(":")) ? { ...repository, pathspecs } : repository;
}
