import { parsePatch } from "diff";
import { type Codebase, fold, groupBy, IDENTIFIER, lazy, type Location, memo, weakMemo } from "../../../core/index.js";
import { git } from "../../../core/unstable.js";
import type { Question } from "./question.js";

/** Far enough back for a rename that a diagram missed, and near enough that git answers at once. */
const COMMITS_SEARCHED = 30;
/** Each lookup is a process, and a repository with hundreds of missing names has no use for hints on all. */
const MAX_LOOKUPS = 40;
const DIFF = ["diff", "--unified=0", "--find-renames", "--no-ext-diff", "--no-textconv", "--no-color", "--relative"];
const WORD = new RegExp(`(${IDENTIFIER})`, "u");

/** The lines that one change replaced. `line` is where the new ones start. */
interface Hunk {
  line: number;
  removed: string[];
  added: string[];
}

interface History {
  /** The changes that mention a word, or those of one file: first the uncommitted ones, then all recent ones. */
  mentioning(word: string): Promise<Hunk[]>;
  of(file: string): Promise<Hunk[]>;
  /** A new file shows in no change until it is added. */
  isTracked(file: string): Promise<boolean>;
}

export const historyOf = weakMemo<Codebase, (root: string) => History>(() =>
  memo((root: string): History => {
    // A name may be younger than the oldest commit, and renamed since the last one.
    const bases = lazy(async (): Promise<string[]> => {
      const list = await git(root, ["rev-list", "--first-parent", `--max-count=${COMMITS_SEARCHED}`, "HEAD"]);
      const commits = list?.trim().split("\n") ?? [];
      return [...new Set([...commits.slice(0, 1), ...commits.slice(-1)])];
    });
    const diffs = async (...options: string[]): Promise<string[]> =>
      Promise.all((await bases()).map(async (base) => (await git(root, [...DIFF, base, ...options])) ?? ""));
    const changed = lazy(async () => new Set((await diffs("--name-only", "-z", "--")).join("").split("\0")));
    let lookups = 0;
    const hunks = async (...options: string[]): Promise<Hunk[]> =>
      ++lookups > MAX_LOOKUPS ? [] : (await diffs(...options)).flatMap(hunksIn);
    return {
      mentioning: memo(async (word: string) => (/^\w+$/.test(word) ? hunks(`-G${word}`, "--") : [])),
      isTracked: async (file) => Boolean(await git(root, ["ls-files", "--", file])),
      of: memo(async (file: string) => ((await changed()).has(file) ? hunks("--", file) : [])),
    };
  }),
);

function hunksIn(diff: string): Hunk[] {
  return parsePatch(diff)
    .flatMap(({ hunks }) => hunks)
    .map(({ newStart: line, lines }) => {
      const marked = (sign: string): string[] =>
        lines.flatMap((each) => (each[0] === sign ? [each.slice(1).trim()] : []));
      return { line, removed: marked("-"), added: marked("+") };
    });
}

/** If two lines differ by one word, wherever it stands, that word before and after. */
function swapBetween(before = "", after = ""): { from: string; to: string } | undefined {
  const [old, now] = [before.split(WORD), after.split(WORD)];
  const at = old.findIndex((word, index) => word !== now[index]);
  const [from, to] = [old[at], now[at]];
  const isSwap = old.length === now.length && old.every((word, index) => (word === from ? to : word) === now[index]);
  return isSwap && from && to ? { from, to } : undefined;
}

function declares(line: string, name: string): boolean {
  return new RegExp(String.raw`\b(?:class|interface|enum|type|struct|trait|record|object|module)\s+${name}\b`).test(
    line,
  );
}

/** Whether git saw a type go while this other was already there, which therefore is not its new name. */
export async function isOlder({ code, projectRoot }: Question, other: string, gone: string): Promise<boolean> {
  const { mentioning, isTracked } = historyOf(code)(projectRoot);
  const [type] = await code.typesNamed(other);
  return (
    (await mentioning(gone)).some(({ removed }) => removed.some((line) => declares(line, gone))) &&
    !(await mentioning(other)).some(({ added }) => added.some((line) => declares(line, other))) &&
    type !== undefined &&
    (await isTracked(type.location.path))
  );
}

/** The name that recent changes put in place of this type's. */
export async function renamedInGit({ code, projectRoot }: Question, name: string): Promise<string | undefined> {
  for (const { removed, added } of await historyOf(code)(projectRoot).mentioning(name)) {
    const declaration = removed.find((line) => declares(line, name));
    const swap = declaration && added.map((line) => swapBetween(declaration, line)).find((each) => each?.from === name);
    if (swap && (await code.typesNamed(swap.to)).length > 0) return swap.to;
  }
  return undefined;
}

/** The declaration whose line took the place of one that differs from it by this name alone. */
export async function renamedFrom<Declared extends Location & { name: string }>(
  history: History,
  name: string,
  candidates: readonly Declared[],
): Promise<Declared | undefined> {
  for (const [file, declared] of groupBy(candidates, ({ path }) => path)) {
    for (const { line, removed, added } of await history.of(file)) {
      // Where lines also came or went, which replaced which is a guess.
      if (removed.length !== added.length) continue;
      const found = declared.find((each) => {
        const swap = swapBetween(removed[each.line - line], added[each.line - line]);
        return swap?.to === each.name && fold(swap.from) === fold(name);
      });
      if (found) return found;
    }
  }
  return undefined;
}
