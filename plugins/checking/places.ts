import { type Codebase, type DiagramSource, type Finding, memo, type Range } from "../../core/index.js";

const LINE_BREAK = /\r\n?|\n/;

/** Makes the function that gives a range its place in its file. An empty range stands for its whole line. */
export function placesIn(source: DiagramSource, code: Codebase): (at: Range) => Finding["diagram"] {
  const { firstLine = 1, path: own = "" } = source;
  const textOf = memo((path?: string) => (path === undefined ? source.text : (code.readText(path) ?? "")));
  const linesOf = memo((path?: string) =>
    textOf(path)
      .replace(/^\uFEFF/, "")
      .split(LINE_BREAK),
  );

  return ({ start, end, line, path }) => {
    const shown = linesOf(path)[path === undefined ? line - firstLine : line - 1] ?? "";
    // A document may put an indent or quote marks before each line of a diagram.
    const written = path === undefined && firstLine > 1 ? (linesOf(own)[line - 1] ?? "") : shown;
    const margin = written.endsWith(shown) ? written.length - shown.length : 0;
    const text = textOf(path);
    const lineStart = Math.max(
      text.lastIndexOf("\n", start - 1) + 1,
      text.lastIndexOf("\r", start - 1) + 1,
      Number(text.startsWith("\uFEFF")),
    );
    const isPlaced = end > start && start >= lineStart && start - lineStart < shown.length;
    const from = isPlaced ? start - lineStart : shown.length - shown.trimStart().length;
    const to = Math.max(from + 1, Math.min(isPlaced ? end - lineStart : Infinity, shown.trimEnd().length));
    return { path: path ?? own, line, column: margin + from + 1, endColumn: margin + to + 1 };
  };
}
