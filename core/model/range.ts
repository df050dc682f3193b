/** A stretch of a text, in UTF-16 code units. `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** Where something is written. Offsets count from the start of the diagram's text; `line` is the file's own. */
export interface Range extends Span {
  line: number;
  /** Set only for text from an included file. Offsets and line are then that file's. */
  path?: string;
}

/** The range of a node that was built, not read: part of a draft, say. */
export const NOWHERE: Range = Object.freeze({ start: 0, end: 0, line: 0 });

export interface TextEdit extends Span {
  text: string;
}

/** Makes the function that turns offsets in a text into ranges. */
export function rangesIn({ text, firstLine = 1 }: { text: string; firstLine?: number }): (span: Span) => Range {
  const lineStarts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
  return ({ start, end }) => {
    let [low, high] = [0, lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((lineStarts[middle] ?? 0) <= start) low = middle;
      else high = middle;
    }
    return { start, end, line: firstLine + low };
  };
}

/** Applies edits that do not overlap. Insertions at one offset keep their order. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = "";
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (edit.start < done) throw new RangeError("Edits overlap");
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}

/** Gives `text` the line endings that `model` uses. */
export function withLineEndingsOf(model: string, text: string): string {
  return text.replace(/\r\n?|\n/g, /\r\n?|\n/.exec(model)?.[0] ?? "\n");
}
