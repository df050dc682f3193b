import MarkdownIt, { type StateBlock } from "markdown-it";

/** More than any quoted paragraph has lines without their `>`. */
const MAX_LAZY_LINES = 100;

const [quote] = new MarkdownIt("zero").enable("blockquote").block.ruler.getRules("");

/** A quote first claims every line up to a blank one, so a long run of short quotes would cost its square. */
export function boundedQuote(state: StateBlock, first: number, end: number): boolean {
  const isMarked = (line: number): boolean => state.src[(state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0)] === ">";
  if (!isMarked(first)) return false;
  let last = first;
  for (let lazy = 0; last < end && lazy < MAX_LAZY_LINES && !state.isEmpty(last); last++) if (!isMarked(last)) lazy++;
  return quote?.(state, first, last, false) ?? false;
}
