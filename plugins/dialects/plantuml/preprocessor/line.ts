import { type Range, rangesIn, type Remark, type Span } from "../../../../core/index.js";

/** One statement, trimmed, with its macros expanded. */
export interface Line {
  text: string;
  /** The statement as the author wrote it, and where. For the body of a procedure, that is the call. */
  written: string;
  range: Range;
  /** A procedure made it, perhaps among others, so removing `range` would remove more than this. */
  isFromCall?: boolean;
}

/** A line of a file. `statement` is absent if it is blank, a comment, or carries on the line above. */
interface FileLine {
  raw: string;
  number: number;
  statement?: Line;
}

/** A word that a call repeats so often is not worth telling apart. */
const MAX_PLACES = 4;

/** Where a part of a line is written. What only a macro wrote has an empty range, and must not be edited. */
export function rangeIn({ text, written, range, isFromCall }: Line, { start, end }: Span): Range {
  if (text === written) return { ...range, start: range.start + start, end: range.start + end };
  const part = text.slice(start, end);
  if (part === text && !isFromCall) return range;
  const all = part ? wholeWordsIn(written, part) : [];
  // In `Table(users, "users")`, the quotes tell the id from the label.
  const isQuoted = (within: string, at: number): boolean => within.slice(0, at).split('"').length % 2 === 0;
  const places = all.length > 1 ? all.filter((at) => isQuoted(written, at) === isQuoted(text, start)) : all;
  const at = range.start + (places[0] ?? all[0] ?? 0);
  return { ...range, start: at, end: places.length === 1 && all.length < MAX_PLACES ? at + part.length : at };
}

export function rangeOfLine(line: Line): Range {
  return rangeIn(line, { start: 0, end: line.text.length });
}

function wholeWordsIn(text: string, word: string): number[] {
  const places: number[] = [];
  for (let at = text.indexOf(word); at >= 0 && places.length < MAX_PLACES; at = text.indexOf(word, at + 1)) {
    if (!/[\p{L}\p{N}_$]/u.test(text.charAt(at - 1) + text.charAt(at + word.length))) places.push(at);
  }
  return places;
}

export interface TextFile {
  text: string;
  firstLine?: number;
  /** Set for an included file. */
  path?: string;
}

/** Cuts a stretch of a file into lines, and sets its comments aside. */
export function linesIn(file: TextFile, within: Span): { lines: FileLine[]; comments: Remark[] } {
  const rangeOf = rangesIn(file);
  const placed = (start: number, text: string): Range => ({
    ...rangeOf({ start, end: start + text.length }),
    ...(file.path !== undefined && { path: file.path }),
  });
  const lines: FileLine[] = [];
  const comments: Remark[] = [];
  let isInComment = false;
  let continued: Line | undefined;
  for (const { 0: whole, 1: raw = "", index } of file.text
    .slice(within.start, within.end)
    .matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    if (whole === "") break;
    const start = within.start + index;
    const line: FileLine = { raw: raw.replace(/^\uFEFF/, ""), number: placed(start, "").line };
    lines.push(line);
    const trimmed = raw.trim();
    const code: string = isInComment ? "" : withoutInlineComments(raw);
    const text = code.trim();
    if (isInComment || text.startsWith("/'") || text.startsWith("'")) {
      isInComment = (isInComment || text.startsWith("/'")) && !trimmed.endsWith("'/");
      const remark = trimmed.replace(/^\/?'+|'\/$/g, "").trim();
      comments.push({ text: remark, range: placed(start + raw.indexOf(trimmed), trimmed) });
    } else if (continued) {
      continued.text = continued.text.slice(0, -1) + text;
      continued.range = { ...continued.range, end: start + code.trimEnd().length };
      continued.written = file.text.slice(continued.range.start, continued.range.end);
    } else if (text) {
      line.statement = { text, written: text, range: placed(start + code.indexOf(text), text) };
    } else if (trimmed) {
      comments.push({ text: trimmed.slice(2, -2).trim(), range: placed(start + raw.indexOf(trimmed), trimmed) });
    }
    continued = /(?<!\\)\\$/.test(text) && !text.startsWith("'") ? (continued ?? line.statement) : undefined;
  }
  return { lines, comments };
}

/** Blanks a `/' … '/` at either end of a line, which keeps every offset. */
function withoutInlineComments(raw: string): string {
  if (!raw.includes("/'")) return raw;
  const blank = (text: string): string => " ".repeat(text.length);
  const rest = raw.replace(/^\s*\/'.*?'\//, blank);
  const start = rest.trimEnd().endsWith("'/") ? rest.lastIndexOf("/'") : -1;
  return start < 0 ? rest : rest.slice(0, start);
}
