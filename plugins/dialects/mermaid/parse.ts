import {
  conflictAt,
  type Diagnostic,
  type DiagramModel,
  type DiagramSource,
  DiagramsError,
  emptyModel,
  explain,
  isConflictMarker,
  type Label,
  parseInTime,
  rangesIn,
  type Remark,
  TOO_SLOW,
} from "../../../core/index.js";
import { headerOf, titleOf } from "./preamble.js";
import type { EngineDiagnostic, Reader, Source } from "./read/reader.js";
import { Texts } from "./read/texts.js";
import { refusalsOf } from "./viewers/refusals.js";

/** After this many, a parser is only stumbling over its first error. */
const MAX_DIAGNOSTICS = 50;
/** The parser looks ahead from each blank line, so a run of them costs its square. */
const MAX_BLANK_LINES = 1000;
/** Less than this is read sooner than a limit of time is set. */
const SHORT_CHARS = 10_000;

/** Each type has a parser of its own, and only the one that is needed loads. */
async function readerFor(header = ""): Promise<Reader> {
  if (header === "classDiagram") return (await import("./read/class.js")).readClasses;
  if (header === "sequenceDiagram") return (await import("./read/sequence.js")).readSequence;
  if (header === "erDiagram") return (await import("./read/er.js")).readEr;
  if (header === "stateDiagram") return (await import("./read/state.js")).readStates;
  if (["flowchart", "graph", "swimlane"].includes(header)) return (await import("./read/flowchart.js")).readFlowchart;
  if (header.startsWith("C4")) return (await import("./read/c4.js")).readC4;
  if (header === "architecture") return (await import("./read/architecture.js")).readArchitecture;
  if (header === "mindmap") return (await import("./read/mindmap.js")).readMindmap;
  if (header === "block") return (await import("./read/block.js")).readBlocks;
  return (await import("./read/other.js")).readOther;
}

export async function parse(source: DiagramSource, target: string): Promise<DiagramModel> {
  const model = await modelOf(source);
  const warnings = refusalsOf(source, model, target).map(({ message, range }): Diagnostic => ({
    severity: "warning",
    message,
    line: range.line,
  }));
  return { ...model, diagnostics: [...model.diagnostics, ...warnings] };
}

async function modelOf({ text, firstLine }: DiagramSource): Promise<DiagramModel> {
  const source: Source = { text, rangeOf: rangesIn({ text, firstLine }) };
  refuseLongGaps(source);
  const read = await readerFor(headerOf(text));
  const { kind, diagnostics, labels = [], ...found } = await readInTime(read, source);
  const title = titleOf(text);
  return {
    ...emptyModel(kind),
    ...found,
    ...(title && { title }),
    labels: [...titleIn(source, title), ...labels].sort((a, b) => a.range.start - b.range.start),
    comments: commentsIn(source),
    diagnostics:
      conflictIn(source, diagnostics) ?? mostSerious(diagnostics).map((diagnostic) => placed(diagnostic, source)),
  };
}

/** The parser reads the rest again after each unclosed brace, so thousands of them would hold it for hours. */
function readInTime(read: Reader, source: Source): ReturnType<Reader> {
  try {
    return source.text.length < SHORT_CHARS ? read(source) : parseInTime(() => read(source));
  } catch (error) {
    if (explain(error) !== TOO_SLOW) throw error;
    throw new DiagramsError("TOO_LARGE", `The diagram was not read: ${TOO_SLOW}.`, {
      nextStep: "Look for braces that are not closed, or split it.",
    });
  }
}

function refuseLongGaps({ text, rangeOf }: Source): void {
  for (const { 0: gap, index } of text.matchAll(/[\r\n]\s+/g)) {
    if (gap.length < MAX_BLANK_LINES) continue;
    const { line } = rangeOf({ start: index, end: index });
    if (rangeOf({ start: index + gap.length, end: index + gap.length }).line - line - 1 <= MAX_BLANK_LINES) continue;
    throw new DiagramsError(
      "TOO_LARGE",
      `Over ${MAX_BLANK_LINES} blank lines follow line ${line} of the diagram's file.`,
      {
        nextStep: "Remove them.",
      },
    );
  }
}

/** In the front matter or in a statement. One in a comment is not drawn. */
function titleIn(source: Source, title: string | undefined): Label[] {
  const texts = new Texts(source);
  const lines = title ? source.text.matchAll(/^([ \t]*(?:pie (?:showData )?)?title[: \t])(.*)/gm) : [];
  for (const { 0: line, 1: lead = "", index } of lines) {
    texts.find(title, { start: index + lead.length, end: index + line.length }, { role: "title" });
    if (texts.labels.length > 0) break;
  }
  return texts.labels;
}

/** The parser would blame a sign in the marker, or take the marker for a label and draw it. */
function conflictIn({ text, rangeOf }: Source, found: readonly EngineDiagnostic[]): Diagnostic[] | undefined {
  const start = [...text.matchAll(/(?<=^\uFEFF?)[<>]{7}.*/gm)].find(([line]) => isConflictMarker(line))?.index;
  if (start === undefined) return undefined;
  const isRefused = found.some(({ severity }) => severity === "error");
  return [conflictAt(rangeOf({ start, end: start }).line, isRefused ? "error" : "warning")];
}

function mostSerious(diagnostics: readonly EngineDiagnostic[]): EngineDiagnostic[] {
  const rank = ({ severity }: EngineDiagnostic): number => (severity === "error" ? 0 : 1);
  return diagnostics.toSorted((a, b) => rank(a) - rank(b)).slice(0, MAX_DIAGNOSTICS);
}

function placed({ severity, message, range }: EngineDiagnostic, { text, rangeOf }: Source): Diagnostic {
  // An error at the very end belongs on the last line that has text.
  const start = Math.min(range.start, text.trimEnd().length);
  const before = text.slice(0, start);
  const lineStart =
    Math.max(before.lastIndexOf("\n"), before.lastIndexOf("\r"), text.startsWith("\uFEFF") ? 0 : -1) + 1;
  return { severity, message, line: rangeOf({ start, end: start }).line, column: start - lineStart + 1 };
}

/** Mermaid drops every line that starts with `%%`, wherever it stands. `%%{` starts configuration. */
function commentsIn({ text, rangeOf }: Source): Remark[] {
  return Array.from(
    text.matchAll(/^([ \t\uFEFF]*)%%(?!\{)(.*)/gm),
    ({ 0: line, 1: indent = "", 2: comment = "", index }) => ({
      text: comment.trim(),
      range: rangeOf({ start: index + indent.length, end: index + line.length }),
    }),
  );
}
