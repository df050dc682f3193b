import path from "node:path";
import pLimit from "p-limit";
import { type Codebase, type Host, lazy, memo } from "../../../core/index.js";
import { DiskCache, git, gitSync, textAt } from "../../../core/unstable.js";
import { type Change, committed, uncommitted } from "./change.js";
import { MAX_COMMITS, readCommits, type Repository } from "./commits.js";
import { type Edit, editsIn } from "./edits.js";
import { Ledger, pageOf } from "./ledger.js";
import { type HistoryTask, recall } from "./memory.js";
import { PATCH } from "./patch.js";
import { OTHER_CODE } from "./source-text.js";
import { tipAt } from "./tip.js";

/** No diagram is about these, and they are most of many a history. */
const NOT_MAIN = ["**/node_modules/**", "**/vendor/**", "**/__tests__/**", "**/src/test/**", "**/*.min.js"];
/** Those that are studied together share their processes of git's. */
const CHANGES_AT_ONCE = 64;
const COMMIT_ID = /^[\da-f]{40,}$/;

/** Why history says less than it could. */
export type Gap = "no-git" | "shallow" | "partial" | "too-long";

/** The repository behind one version of the code, opened for questions. */
export interface Past {
  ledger(): Promise<{ ledger: Ledger; depth: number; gap?: Gap }>;
  pending: ReturnType<typeof uncommitted>;
  /** Works something out from one change. For a commit, the result is kept on disk under `key`. */
  study<Result>(commit: string | undefined, key: unknown, work: (change: Change) => Promise<Result>): Promise<Result>;
  /** The same for what follows from a `state`, which names the commits that it rests on. Only a key's latest result is kept. */
  recall<Result>(key: unknown, state: unknown, work: () => Promise<Result>): Promise<Result>;
  /** The commits that changed a file, newest first. */
  editsOf(path: string): Promise<Edit[]>;
  /** Whether some diagram or page held this word at a commit, or at the last one. */
  wasDrawn(word: string, commit?: string): Promise<boolean>;
  /** What a file held at a commit, or at the last one. Nothing if it was not there. */
  textAt(file: string, commit?: string): Promise<string | undefined>;
  /** Whether `base` lacks a commit of this history. */
  isSince(commit: string, base: string): boolean;
}

/** Nothing if there is no git, or no commit yet. */
export function openPast(
  { settings, languages, dialects, documents, workspace }: Host,
  code: Codebase,
  { memory = new Map(), ...task }: HistoryTask,
): Past | undefined {
  const { projectRoot: root, cacheDir } = settings;
  const revision = typeof code.at === "object" ? code.at.commit : "HEAD";
  const tip = tipAt(root, revision, memory, task);
  if (!tip) return undefined;
  const { head, boundary, ancestry } = tip;

  const endings = new Set([...languages.all.flatMap(({ extensions }) => extensions), ...OTHER_CODE]);
  const pathspecs = [...Array.from(endings, (each) => `*${each}`), ...NOT_MAIN.map((each) => `:(exclude,glob)${each}`)];
  const pages = lazy(() => {
    const endingsOf = (types: readonly { extensions: readonly string[] }[]): string[] =>
      types.flatMap((each) => each.extensions);
    const own = endingsOf([...dialects.all, ...documents.all.filter(({ isBulky }) => !isBulky)]);
    // A generated page has every name of the code, so of such files only those with diagrams count.
    const bulky = endingsOf(documents.all.filter(({ isBulky }) => isBulky));
    const isBulky = (file: string): boolean => bulky.some((each) => file.toLowerCase().endsWith(each));
    const found = code
      .paths()
      .filter(isBulky)
      .map((file) => workspace.addressOf(file));
    const drawing = workspace.withoutEmpty(found).map((address) => `:(literal)${workspace.pathOf(address)}`);
    return [...own.map((each) => `:(icase)*${each}`), ...drawing];
  });
  const repository: Repository = { root, pathspecs, cache: new DiskCache(cacheDir, root) };
  // A bundled file is named for a hash of its content, so no other build's conclusions are taken over.
  const build = path.basename(import.meta.url);
  const readers = languages.all.map((each) => [each.name, each.version]);
  const version = JSON.stringify([build, readers, ancestry, tip.fetches]);
  const pending = uncommitted(repository, code, head, memory);
  const changeAt = committed(repository, code, task);
  const limit = pLimit(CHANGES_AT_ONCE);
  // Many diagrams ask the same question before the disk has its answer.
  const studies = new Map<string, Promise<unknown>>();

  const textsAt = memo((commit: string) => memo((file: string) => textAt(root, commit, file)));

  const commitsSince = memo((base: string) => {
    const list = gitSync(root, ["rev-list", `${base}..${head}`, "--"]);
    return list && new Set(list.toString().split("\n"));
  });

  async function studyCommit(
    commit: string,
    entry: string,
    work: (change: Change) => Promise<unknown>,
  ): Promise<unknown> {
    const kept = repository.cache.read(entry, version);
    if (kept !== undefined) return (JSON.parse(kept) as { result: unknown }).result;
    const result = await limit(work, changeAt(commit));
    repository.cache.write(entry, JSON.stringify({ result }), version);
    return result;
  }

  return {
    pending,
    ledger: lazy(async () => {
      const { pages, depth, isPartial } = await recall(memory, ["commits"], () => readCommits(repository, tip, task));
      const gap: Gap | undefined = boundary
        ? "shallow"
        : isPartial
          ? "partial"
          : depth > MAX_COMMITS
            ? "too-long"
            : undefined;
      return { ledger: new Ledger([Buffer.from(pageOf("", pending.tracked())), ...pages]), depth, gap };
    }),
    study(commit, key, work) {
      const entry = JSON.stringify([commit, key]);
      const result = studies.get(entry) ?? (commit ? studyCommit(commit, entry, work) : limit(work, pending));
      studies.set(entry, result);
      return result as ReturnType<typeof work>;
    },
    async recall(key, state, work) {
      const [entry, stamp] = [JSON.stringify(key), JSON.stringify([version, state])];
      const kept = repository.cache.read(entry, stamp);
      if (kept !== undefined) return (JSON.parse(kept) as { result: Awaited<ReturnType<typeof work>> }).result;
      const result = await work();
      repository.cache.write(entry, JSON.stringify({ result }), stamp);
      return result;
    },
    editsOf: editsIn(repository, tip, task),
    async wasDrawn(word, commit = head) {
      const search = async (): Promise<boolean> =>
        Boolean(await git(root, [...PATCH.settings, "grep", "-lwF", "-e", word, commit, "--", ...pages()], task));
      return this.study(commit, ["drawn", word], search);
    },
    textAt: (file, commit = head) => textsAt(commit)(file),
    isSince(commit, base) {
      const entry = JSON.stringify(["since", commit, base]);
      const kept = repository.cache.read(entry, ancestry);
      if (kept !== undefined) return kept === "true";
      const isSince = commitsSince(base)?.has(commit);
      // Between two commits the answer never changes, but a ref moves.
      if (isSince !== undefined && COMMIT_ID.test(base)) repository.cache.write(entry, String(isSince), ancestry);
      return isSince === true;
    },
  };
}
