import type { Label, Range, Span } from "../../../../core/index.js";
import { blank, hasWords } from "../../../notation/blanking.js";
import { blanked } from "../markup.js";
import { type Line, rangeIn } from "../preprocessor/line.js";
import type { Declaration } from "./declaration.js";

type About = Omit<Label, "text" | "range">;

/** An id as it is written at one place. */
export interface WrittenId {
  line: Line;
  span: Span;
}

/** Gathers the texts that a diagram shows. */
export class Texts {
  readonly #labels: Label[] = [];

  /** Those of included files come first. A macro may draw one argument twice, and it is written once. */
  get labels(): Label[] {
    const fileOf = ({ range }: Label): string => range.path ?? "\uFFFF";
    const order = (a: Label, b: Label): number =>
      a.range.path === b.range.path ? a.range.start - b.range.start : fileOf(a) < fileOf(b) ? -1 : 1;
    return this.#labels.sort(order).filter((label, index, all) => {
      const last = all[index - 1];
      return !last || order(last, label) !== 0 || last.text !== label.text;
    });
  }

  at(line: Line, span: Span | undefined, about: About): void {
    if (!span) return;
    const raw = line.text.slice(span.start, span.end);
    const part = raw.trim();
    const start = span.end - raw.trimStart().length;
    let text = blanked(part);
    const add = (shown: string, range: Range): void => {
      if (hasWords(shown)) this.#labels.push({ ...about, text: shown, range });
    };
    for (const piece of literalPieces(line, { start, end: start + part.length })) {
      const [from, to] = [piece.start - start, piece.end - start];
      const shown = text.slice(from, to);
      add(shown, { ...line.range, start: piece.at, end: piece.at + shown.length, line: lineAt(line, piece.at) });
      text = text.slice(0, from) + blank(shown) + text.slice(to);
    }
    add(text, { ...line.range, end: line.range.start });
  }

  /** From an offset to the end of the line. */
  from(line: Line, start: number, about: About): void {
    this.at(line, { start, end: line.text.length }, about);
  }

  lines(lines: readonly Line[] | undefined, about: About): void {
    for (const line of lines ?? []) this.from(line, 0, about);
  }

  /** An id that is shown for want of a label. */
  id({ line, span }: WrittenId, of: string, uses: Range[], role: Label["role"] = "name"): void {
    this.at(line, span, { role, of, isId: true, uses });
  }
}

/** Adds what a declaration shows, members aside. Tells whether that hides its id. */
export function addName(
  texts: Texts,
  { line, body, last }: { line: Line; body?: Line[]; last?: Line },
  declaration: Declaration,
  of: string,
): boolean {
  const { label, opens, descriptionSpan } = declaration;
  const about = { role: "name", of } as const;
  const isLong = body !== undefined && opens !== "{";
  const isBracketed = descriptionSpan !== undefined && line.text[descriptionSpan.start - 1] === "[";
  texts.at(line, label, about);
  texts.at(line, descriptionSpan, isBracketed ? about : { role: "detail", of });
  if (isLong && !opens) texts.from(line, line.text.lastIndexOf('"') + 1, about);
  if (isLong) texts.lines(body, about);
  if (isLong && last) texts.at(last, { start: 0, end: last.text.length - 1 }, about);
  return label !== undefined || isLong || isBracketed;
}

/** Of two places of an id, the one to show: the first that is in the diagram's own text. */
export function betterPlace(known: WrittenId | undefined, next: WrittenId): WrittenId {
  const isOwn = ({ line }: WrittenId): boolean => line.range.path === undefined;
  return known && (isOwn(known) || !isOwn(next)) ? known : next;
}

/** A statement may be continued over several lines. */
function lineAt({ range, written }: Line, offset: number): number {
  return range.line + (written.slice(0, offset - range.start).match(/\r\n?|\n/g)?.length ?? 0);
}

/** The stretches of a span that the author wrote out, each with its offset in the file. Macros made the rest. */
function literalPieces(line: Line, span: Span): (Span & { at: number })[] {
  const { text, written, range } = line;
  const part = text.slice(span.start, span.end);
  const whole = rangeIn(line, span);
  if (written.slice(whole.start - range.start, whole.end - range.start) === part) return [{ ...span, at: whole.start }];
  const shift = written.length - text.length;
  const same = sameEnds(text, written);
  const ends = [
    { start: span.start, end: Math.min(span.end, same.head), shift: 0 },
    { start: Math.max(span.start, text.length - same.tail), end: span.end, shift },
  ].flatMap(({ start, end, shift: by }) => (start < end ? { start, end, at: range.start + start + by } : []));
  const quoted = [...written.slice(0, written.length - same.tail).matchAll(/"([^"\r\n]+)"/g)];
  const strings = quoted.flatMap(({ 1: value = "", index }) => {
    const at = index < same.head ? -1 : part.indexOf(value);
    const isWhole = at >= 0 && !/[\p{L}\p{N}_]/u.test(part.slice(0, at).replace(/\\n$/, " ").slice(-1));
    const isEnded = !/[\p{L}\p{N}_]/u.test(part.charAt(at + value.length));
    const start = span.start + at;
    return isWhole && isEnded ? { start, end: start + value.length, at: range.start + index + 1 } : [];
  });
  return [...ends, ...strings];
}

/** How much two texts share at their start and at their end, in whole words. */
function sameEnds(a: string, b: string): { head: number; tail: number } {
  const most = Math.min(a.length, b.length);
  const isInWord = (sign: string): boolean => /[\p{L}\p{N}_$]/u.test(sign);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head += 1;
  while (head > 0 && isInWord(a.charAt(head - 1))) head -= 1;
  while (tail < most - head && a.at(-1 - tail) === b.at(-1 - tail)) tail += 1;
  while (tail > 0 && isInWord(a.charAt(a.length - tail))) tail -= 1;
  return { head, tail };
}
