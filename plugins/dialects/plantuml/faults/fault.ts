import type { Line } from "../preprocessor/line.js";

/** Something that the engine refuses to draw. */
export interface Fault {
  line: Line;
  message: string;
}

/** What carries on or closes a block of an activity, and means nothing in any other diagram. */
export const FLOW_WORD = /^(?:end(?:if|while|switch)|(?:fork|split) again|repeat\s?while\s*\(.*\))$/i;

export const NOTE_ON_LINK = /^note\s+(?:\w+\s+)?o[nf]\s+link\s*(?:[:#]|$)/i;

/** A line that carries on or closes a block, where none is open. */
export function stray(line: Line, word: string, opener: string): Fault {
  return { line, message: `"${word}" belongs to no open ${opener}. Remove it, or add the line that opens its block.` };
}

/** The last line of a block of text. Those that close one are gone before we look. */
const END_OF_TEXT = /^end\s?([hr]?note|ref|legend|title|caption|header|footer)$/i;

export function strayEndOfText(line: Line): Fault | undefined {
  const opener = END_OF_TEXT.exec(line.text)?.[1];
  return opener ? stray(line, line.text, `"${opener.toLowerCase()}" of several lines`) : undefined;
}
