import { fold } from "../../../core/index.js";
import type { FileChange } from "./patch.js";
import { tokensOf, wordPattern } from "./source-text.js";

/** A removed line that held a name. `to` is set if a line that differs by that name alone took its place. */
export interface Swap {
  path: string;
  line: number;
  to?: string;
  /** No other line that went or came there fits as well. */
  isAlone?: boolean;
}

/** Comparing every line of a rewritten file with every other would take long and show nothing. */
const MAX_HUNK_LINES = 400;

/** What took the place of a name, wherever a change removed it. Git pairs no lines, so this does. */
export function swapsOf(files: readonly FileChange[], name: string): Swap[] {
  const pattern = wordPattern(name);
  const holds = (line: string): boolean => line.includes(name) && pattern.test(line);
  return files.flatMap(({ before: path = "", hunks }) =>
    hunks.flatMap(({ before, removed, added }) => {
      if (!removed.some(holds)) return [];
      const isSmall = removed.length + added.length <= MAX_HUNK_LINES;
      const [old, now] = [removed.map(tokensOf), isSmall ? added.map(tokensOf) : []];
      return old.flatMap((tokens, index): Swap | [] => {
        if (!holds(removed[index] ?? "")) return [];
        const at = { path, line: before + index };
        const fits = now.flatMap((other, place) => {
          const to = swapBetween(tokens, other, name);
          return to ? [{ to, place, other }] : [];
        });
        const [fit] = fits.length > 1 ? fits.filter(({ place }) => place === index && old.length === now.length) : fits;
        if (!fit) return at;
        const hasRival = old.some((rival) => rival !== tokens && isOneApart(rival, fit.other));
        return { ...at, to: fit.to, isAlone: fits.length === 1 && !hasRival };
      });
    }),
  );
}

/** A variable or an accessor that is named after it changes with it: `Cart cart`, `getTotal() { return total; }`. */
function swapBetween(old: readonly string[], now: readonly string[], name: string): string | undefined {
  const to = now[old.indexOf(name)];
  if (old.length !== now.length || !to || to === name || !/^[\p{L}_$]/u.test(to)) return undefined;
  const key = fold(name);
  const isKin = (token: string): boolean =>
    fold(token).includes(key) || (token.length > 2 && key.includes(fold(token)));
  return old.every((token, at) => (token === name ? now[at] === to : token === now[at] || isKin(token)))
    ? to
    : undefined;
}

function isOneApart(ours: readonly string[], theirs: readonly string[]): boolean {
  return ours.length === theirs.length && ours.filter((token, at) => token !== theirs[at]).length === 1;
}
