// The marks that people put beside a column: `PK`, `PK, FK`, `<<PK>> <<FK>>`, `[PK]`, `(PK)`.
import type { Member, Span, TextEdit } from "../../core/index.js";
import { removal } from "./editing/lines.js";

type Keys = NonNullable<Member["keys"]>;

const KEYS = ["PK", "FK", "UK"] as const;
const LIST = String.raw`[PFU]K(?:\s?[,/]\s?[PFU]K){0,2}`;
const MARK = String.raw`(?:<<\s?${LIST}\s?>>|\[${LIST}\]|\(${LIST}\)|\{${LIST}\}|(?<![\w.])${LIST}(?![\w.]))`;
const RUN = String.raw`${MARK}(?: ?${MARK}){0,2}`;
const TRAILING = new RegExp(String.raw`(?<=\s)${RUN}(?=\s*$)`);

function keysIn(marks: string): Keys {
  return KEYS.filter((key) => marks.includes(key));
}

/** A line of a class with the marks at its end blanked. In `String PK` the last word is the field's name. */
export function withoutKeys(line: string): { rest: string; keys?: Keys } {
  const { 0: marks, index } = TRAILING.exec(line) ?? { index: 0 };
  const head = line.slice(0, index);
  if (!marks || (/^\w/.test(marks) && !/\w[\s:]+[^\s:]/.test(head))) return { rest: line };
  return { rest: head.padEnd(line.length), keys: keysIn(marks) };
}

/** The marks in a statement, outside the column's name and its quoted comment. */
export function marksIn(text: string, { range, nameRange }: Member): Span[] {
  const found = text.slice(range.start, range.end).matchAll(new RegExp(`"[^"]*"|(${RUN})`, "g"));
  return [...found]
    .flatMap(({ 1: marks, index }) =>
      marks ? { start: range.start + index, end: range.start + index + marks.length } : [],
    )
    .filter(({ start, end }) => end <= nameRange.start || start >= nameRange.end);
}

/** Keys written like `model`. */
export function marksLike(model: string, keys: Keys): string {
  const [, open = "", close = ""] = /^(\W*)[PFUK,/ ]*K\s?(>>|[\])}])?/.exec(model) ?? [];
  const separator = /K(\s?[,/]\s?)/.exec(model)?.[1];
  if (open && !separator) return keys.map((key) => open.trim() + key + close).join(" ");
  return keys.length > 0 ? open.trim() + keys.join(separator ?? ", ") + close : "";
}

/** Rewrites the marks of a column. If it has none, they go to `at`, written like `model`. */
export function rekeyed(text: string, column: Member, keys: Keys, at: number, model: string): TextEdit[] | undefined {
  const marks = marksIn(text, column);
  if (marks.length === 0) return keys.length > 0 ? [{ start: at, end: at, text: ` ${marksLike(model, keys)}` }] : [];
  const written = marks.map(({ start, end }) => text.slice(start, end));
  let added = keys.filter((key) => !keysIn(written.join()).includes(key));
  const edits: TextEdit[] = [];
  for (const [index, { start, end }] of marks.entries()) {
    const old = written[index] ?? "";
    const [before, after] = [text.slice(column.range.start, start), text.slice(end, column.range.end)];
    // `FK -> users.id` and `<<FK users>>` say more than the key, and would be left saying half of it.
    const isListed = /(?:<<|[[({,])\s*$/.test(before) && /^\s*(?:,|>>|[\])}])/.test(after);
    const isPhrase =
      /^\w/.test(old) && !isListed && (/[<[({,]\s*$/.test(before) || /^\s*(?:->|→|\(|to\b|ref)/i.test(after));
    const kept = keysIn(old).filter((key) => keys.includes(key));
    if (kept.length === keysIn(old).length && (isPhrase || added.length === 0)) continue;
    if (isPhrase) return undefined;
    const next = marksLike(old, keysIn([...kept, ...added].join()));
    added = [];
    if (next) edits.push({ start, end, text: next });
    else if (isListed && /^\w/.test(old)) edits.push(removal(text, { start, end }));
    else if (start < column.nameRange.start) edits.push({ start, end: end + after.search(/[^\s,:]|$/), text: "" });
    else edits.push({ start: start - (before.length - before.trimEnd().length), end, text: "" });
  }
  return added.length > 0 ? [...edits, { start: at, end: at, text: ` ${marksLike(model, added)}` }] : edits;
}
