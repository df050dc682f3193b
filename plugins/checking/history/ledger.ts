import { fold, memo } from "../../../core/index.js";
import type { FileChange } from "./patch.js";

/** What stands before each change's commit. No path holds it. */
export const PAGE = "\n\0";
const LINE_FEED = 0x0a;
/** Nobody wrote a longer line by hand. */
const MAX_LINE_CHARS = 1000;

/** A loose pattern is twice as quick as Unicode's classes, and a stray word costs only space. */
const WORD = /[a-zA-Z_$\u00aa-\uffff][\w$\u00aa-\uffff]+/g;
const COMMENT = /^\s*(?:\/\/|\/?\*(?:[\s*/]|$)|#(?:\s|$)|--\s)/;

/** One file in one change. `age` orders them: 0 is the newest. */
export interface Entry {
  /** Absent while it is not committed. */
  commit?: string;
  before: string;
  after?: string;
  age: number;
}

/**
 * What each file lost in each change, newest first, as one text: its commit, and then for each file
 * `before⇥after⇥ word word `, with the folded words of which it has fewer. It is searched as bytes, which take no time
 * to load, and comes in parts of whole pages.
 */
export class Ledger {
  constructor(private readonly parts: readonly Buffer[]) {}

  losing(word: string): Entry[] {
    return [...this.#entriesWith(` ${fold(word)} `)];
  }

  /** The files that were moved or deleted, whose old or new path holds this text. */
  moves(part: string): Entry[] {
    return this.#entriesWith(part).filter(
      ({ before, after }) => before !== after && (before.includes(part) || after?.includes(part)),
    );
  }

  /** Several rules ask about one word, and each search reads all of history. */
  readonly #entriesWith = memo((needle: string): readonly Entry[] => {
    const entries: Entry[] = [];
    let passed = 0;
    for (const part of needle.trim() ? this.parts : []) {
      for (let at = part.indexOf(needle); at >= 0;) {
        const [start, end] = [part.lastIndexOf(LINE_FEED, at) + 1, part.indexOf(LINE_FEED, at)];
        const page = part.lastIndexOf(PAGE, start);
        const [before = "", after] = part.toString("utf8", start, end).split("\t", 2);
        const commit = part.toString("latin1", page + PAGE.length, part.indexOf(LINE_FEED, page + 1));
        if (after !== undefined)
          entries.push({ commit: commit || undefined, before, after: after || undefined, age: passed + page });
        at = end < 0 ? -1 : part.indexOf(needle, end);
      }
      passed += part.length;
    }
    return entries;
  });
}

/** One change, as the ledger has it. */
export function pageOf(commit: string, files: readonly FileChange[], folded = fold): string {
  let page = `${PAGE}${commit}\n`;
  for (const { before, after = "", hunks } of files) {
    if (before === undefined) continue;
    const counts = new Map<string, number>();
    for (const hunk of hunks) for (const word of wordsOn(hunk.removed)) counts.set(word, (counts.get(word) ?? 0) + 1);
    for (const hunk of counts.size > 0 ? hunks : []) {
      for (const word of wordsOn(hunk.added)) if (counts.has(word)) counts.set(word, (counts.get(word) ?? 0) - 1);
    }
    const lost = new Set<string>();
    for (const [word, count] of counts) if (count > 0) lost.add(folded(word));
    if (lost.size > 0 || before !== after) page += `${before}\t${after}\t ${[...lost].join(" ")} \n`;
  }
  return page;
}

function wordsOn(lines: readonly string[]): string[] {
  const code = lines.filter((line) => line.length <= MAX_LINE_CHARS && !COMMENT.test(line));
  return code.join("\n").match(WORD) ?? [];
}
