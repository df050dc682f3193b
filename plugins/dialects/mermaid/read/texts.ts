import { decodeEntities } from "@mermaid-js/core/text";
import type { Entity, Label, Range, Span } from "../../../../core/index.js";
import {
  blank,
  blankEscape,
  hasWords,
  lineBreak,
  URL_IN_TEXT,
  withoutBrokenNames,
} from "../../../notation/blanking.js";
import type { Source } from "./reader.js";

const TAGS =
  "a|b|big|center|code|del|div|em|font|h[1-6r]|i|img|ins|kbd|li|mark|ol|p|pre|s|small|span|strike|strong|su[bp]|table|tbody|t[dhrt]|thead|u|ul";
const MARKUP = new RegExp(
  [
    String.raw`(<\/?[bB][rR]\s*\/?>|\\n)`,
    String.raw`(&#?\w+;|#\w+;|\\_)`,
    // Straight after a name, `<B>` is a type argument.
    String.raw`<\/?(?:${TAGS})(?:\s[^<>]*)?\/?>|(?:<\/|(?<!\w)<)(?:${TAGS.toUpperCase()})>`,
    String.raw`\bfa[bklrs]?:fa-[\w-]+|\$\$[^$]+\$\$|(?<=\])\([^()\s]*[./#][^()\s]*\)|${URL_IN_TEXT}|["\x60]`,
  ].join("|"),
  "g",
);
const HAS_MARKUP = /[<\\&#:$\]"`*_]/;
/** Not the stars of `src/**`, nor the underscores of `__init__` and `_private`. */
const EMPHASIS = /(?<![\w/*.])(\*{1,3})(?![\s/.*])([^*\r\n]+)\1|(?<![\w/.])(_)(?!_)([^_\r\n]+)_(?![\w(.])/g;

type About = Omit<Label, "text" | "range">;

function blanked(written: string): string {
  if (!HAS_MARKUP.test(written)) return written;
  const text = written.replace(MARKUP, (markup, isBreak?: string, escape?: string) => {
    if (!escape) return isBreak ? lineBreak(markup) : blank(markup);
    const sign = escape === "\\_" ? "_" : decodeEntities(escape.replace(/^#(?=\d)/, "&#").replace(/^#/, "&"));
    return blankEscape(escape, sign.endsWith(";") ? " " : sign);
  });
  return withoutBrokenNames(text).replace(EMPHASIS, (all, stars?: string) => {
    const marks = stars?.length ?? 1;
    return all
      .slice(marks, -marks)
      .padStart(all.length - marks)
      .padEnd(all.length);
  });
}

/** Gathers the texts that a diagram shows. */
export class Texts {
  readonly labels: Label[] = [];

  constructor(private readonly source: Source) {}

  /** The text that is written in a span. */
  at(span: Span | undefined, about: About): void {
    if (!span) return;
    const written = this.source.text.slice(span.start, span.end);
    const shown = blanked(written);
    for (const { 0: line, index } of written.matchAll(/\S(?:[^\r\n]*\S)?/g)) {
      const text = shown.slice(index, index + line.length);
      if (!hasWords(text) || (index > 0 && line.startsWith("%%"))) continue;
      const start = span.start + index;
      this.labels.push({ ...about, text, range: this.source.rangeOf({ start, end: start + line.length }) });
    }
  }

  /** A text of which the parser keeps only the value. It is the first such in `within`. */
  find(value: string | undefined, within: Span, about: About): void {
    const written = this.source.text.slice(within.start, within.end);
    let done = 0;
    for (const [line] of value?.matchAll(/\S(?:[^\r\n]*\S)?/g) ?? []) {
      const at = written.indexOf(line, done);
      if (at < 0) continue;
      done = at + line.length;
      this.at({ start: within.start + at, end: within.start + done }, about);
    }
  }

  /** An id that is shown for want of a label. */
  id(of: string, uses: Range[]): void {
    this.at(uses[0], { role: "name", of, isId: true, uses });
  }

  name({ qualified, labelRange, idRanges }: Entity): void {
    if (labelRange) this.at(labelRange, { role: "name", of: qualified });
    else this.id(qualified, idRanges);
  }

  /** The part of a statement that follows what `lead` matches at its start. */
  after(lead: RegExp, { start, end }: Span): Span {
    return { start: start + (lead.exec(this.source.text.slice(start, end))?.[0].length ?? 0), end };
  }

  afterKeyword(statement: Span): Span {
    return this.after(/^\s*\w*/, statement);
  }
}
