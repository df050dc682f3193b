import { type Name, nameIn, QUOTED } from "./scanner.js";

const NAME = new RegExp(String.raw`\s*(${QUOTED}|\[[^\[\]]+\]|\([^()]+\)|(?:[^\s,:#{<\[]|::)+)(\s*,)?`, "uy");
const LEAD =
  /^(?:[&/]\s*)?(?:(?:[hr]?note|ref)\s*(?:<<.*?>>\s*|#\S+\s+)*(?:over(?:\s+of\b)?|(?:left|right|top|bottom)(?:\s+of\b|(?!\s+on\b)))|hide|show|remove|restore|url\s+(?:of|for))\s/i;

/** The elements that a note is attached to, or that `hide` and its like name. */
export function namesAfter(text: string): Name[] {
  const names: Name[] = [];
  NAME.lastIndex = LEAD.exec(text)?.[0].length ?? text.length;
  for (let match = NAME.exec(text); match?.[1]; match = match[2] ? NAME.exec(text) : null) {
    const start = match.index + match[0].indexOf(match[1]);
    names.push(nameIn({ text: match[1], start, end: start + match[1].length }));
  }
  return names;
}
