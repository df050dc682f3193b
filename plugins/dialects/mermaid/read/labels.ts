import { decodeEntities } from "@mermaid-js/core/text";

const LINE_BREAK = /<\/?br\s*\/?>/gi;
const FORMATTING_TAG = /<\/?(?:b|i|u|s|em|strong|small|big|code|sub|sup|span|font|div|center)(?:\s[^<>]*)?>/g;

/** The text that a label draws: escapes decoded, `<br>` as a line break, and no formatting. */
export function drawn(label: string): string {
  const markdown = /^`([^]*)`$/.exec(label)?.[1];
  const text = markdown === undefined ? label : withoutEmphasis(markdown);
  const lines = text.replace(FORMATTING_TAG, "").replace(LINE_BREAK, "\n").trim().split("\n");
  return decodeEntities(lines.map((line) => line.trim()).join("\n"));
}

/** For a label that Mermaid's parser has already taken out of its backticks. */
export function withoutEmphasis(markdown: string): string {
  return markdown.replace(/\*{1,3}([^*\n]+)\*{1,3}/g, "$1");
}

/** `{ label }`, or nothing for an arrow that has none. */
export function labelled(label: string | undefined): { label?: string } {
  const text = drawn(label ?? "");
  return text ? { label: text } : {};
}

/**
 * Writes `List~T~` as `List<T>`, keeping every offset. A tilde opens where a type follows it and enough are left to
 * close it, which also gets the nested generics right that Mermaid draws wrongly.
 */
export function withAngleBrackets(text: string): string {
  let left = text.split("~").length - 1;
  let depth = 0;
  return text.replace(/~/g, (tilde, at: number) => {
    left -= 1;
    const startsType = depth === 0 || /[\p{L}_?*#&'(]/u.test(text.charAt(at + 1));
    if (startsType && left > depth) {
      depth += 1;
      return "<";
    }
    if (depth === 0) return tilde;
    depth -= 1;
    return ">";
  });
}
