import { blank, blankEscape, lineBreak, URL_IN_TEXT, withoutBrokenNames } from "../../notation/blanking.js";

const ESCAPE = String.raw`<U\+[\dA-Fa-f]{4,5}>|&#\d{1,6};|~[_*"/<\[#~-](?<!^~.)|\\[\\nlrt]`;
const STYLES = "b|i|u|s|w|del|strike|plain|sub|sup|color|back|size|font|text|code|img";
// Straight after a name, `<B>` is a type argument.
const TAG = String.raw`</(?:${STYLES})>|(?<![\p{L}\p{N}])<(?:${STYLES})>|<(?:${STYLES})[: ][^<>]*>|<[&$:#][^<>]+>`;
const LINK = String.raw`\[\[\[(?:(?!\[\[)[^\]])*\]\]\]|\[\[(?:(?!\[\[)[^\s\]{])*(?:\{[^{}]*\})? ?(?=[^\[\]]*\]\])|(?<=\[\[[^\[\]]{0,500})\]\]`;
const TOKEN = new RegExp(`(${ESCAPE})|${TAG}|${LINK}|(\\*\\*|""|(?<!:)//|~~)`, "giu");
const NOT_SHOWN = new RegExp(`${URL_IN_TEXT}|["“”\x60]`, "g");
const HAS_MARKUP = /[<&~\\[*"“`/]/;

interface PlainText {
  plain: string;
  /** Where a stretch of `plain` starts and ends in the text as written. */
  startOf(offset: number): number;
  endOf(offset: number): number;
}

/** Drops Creole and HTML formatting and decodes escapes, remembering where each character was written. */
export function withoutMarkup(text: string): PlainText {
  if (!HAS_MARKUP.test(text)) return { plain: text, startOf: (offset) => offset, endOf: (offset) => offset };
  let plain = "";
  const starts: number[] = [];
  const ends: number[] = [];
  let done = 0;
  const keepUpTo = (end: number): void => {
    plain += text.slice(done, end);
    for (; done < end; done += 1) [starts[starts.length], ends[ends.length]] = [done, done + 1];
  };
  const opened = new Set<string>();
  for (const { 0: token, 1: escape, 2: pair, index } of text.matchAll(TOKEN)) {
    // Without its partner it is text: `char **argv`.
    if (pair && !opened.delete(pair)) {
      if (!text.includes(pair, index + 3)) continue;
      opened.add(pair);
    }
    keepUpTo(index);
    done = index + token.length;
    plain += escape ? decoded(escape) : "";
    while (starts.length < plain.length) [starts[starts.length], ends[ends.length]] = [index, done];
  }
  keepUpTo(text.length);
  return { plain, startOf: (offset) => starts[offset] ?? text.length, endOf: (offset) => ends[offset - 1] ?? 0 };
}

function decoded(escape: string): string {
  if (escape.startsWith("~")) return escape.slice(1);
  if (escape.startsWith("\\"))
    return /^\\[NLRT]/.test(escape) ? escape : ({ "\\": "\\", t: " " }[escape[1] ?? ""] ?? "\n");
  return String.fromCodePoint(escape.startsWith("<") ? parseInt(escape.slice(3), 16) : parseInt(escape.slice(2), 10));
}

/** The text with its markup overwritten, so that offsets hold. */
export function blanked(text: string): string {
  if (!HAS_MARKUP.test(text)) return text;
  const opened = new Set<string>();
  const shown = text.replace(
    TOKEN,
    (token: string, escape?: string, ...[pair, index]: [string | undefined, number]) => {
      if (pair && !opened.delete(pair)) {
        // The stars of `src/**` have no partner, or are followed by a path.
        if (!text.includes(pair, index + 3) || (pair === "**" && text[index - 1] === "/")) return token;
        opened.add(pair);
      }
      if (!escape) return blank(token);
      const sign = decoded(escape);
      if (sign === "\n") return lineBreak(token);
      if (sign === escape) return token;
      const startsName = escape === "~_" && !/[\p{L}\p{N}_~/.]/u.test(text.charAt(index - 1));
      return startsName ? " _" : blankEscape(escape, sign);
    },
  );
  return withoutBrokenNames(shown).replace(NOT_SHOWN, blank);
}

/** The text that a label draws. */
export function drawn(label: string): string {
  const lines = withoutMarkup(label.replace(/(^|\\n|\n)[ \t]*=+[ \t]*/g, "$1")).plain.split("\n");
  return lines
    .map((line) => line.trim())
    .join("\n")
    .trim();
}
