import {
  type CheckResult,
  type DiagramSource,
  emptyModel,
  type Entity,
  type Host,
  type Range,
  type Span,
  type TextEdit,
} from "../../../core/index.js";

/** The edits that put one thing right. They are applied together or not at all. */
export interface Fix {
  subject: string;
  reason: string;
  edits: TextEdit[];
}

export interface Job {
  host: Host;
  source: DiagramSource;
  result: CheckResult;
  removeEntities?: boolean;
}

/** What an included file or a macro wrote is not ours to edit. */
export function isEditable({ start, end, path }: Range): boolean {
  return end > start && path === undefined;
}

/** The whole lines that a span touches, with the line break after them. */
export function linesAround(text: string, { start, end }: Span): Span {
  const before = Math.max(text.lastIndexOf("\n", start - 1), text.lastIndexOf("\r", start - 1));
  const rest = /[^\r\n]*(?:\r\n?|\n)?/y;
  rest.lastIndex = end;
  return { start: before + 1, end: end + (rest.exec(text)?.[0].length ?? 0) };
}

/** Takes out a statement: with its lines if it is alone on them, else with the comma or space beside it. */
export function removal(text: string, span: Span): TextEdit {
  const lines = linesAround(text, span);
  const [before, after] = [text.slice(lines.start, span.start), text.slice(span.end, lines.end)];
  if (/^[\s;,]*$/.test(before + after)) return { ...lines, text: "" };
  const following = /^\s*[,;][ \t]*/.exec(after)?.[0];
  if (following) return { start: span.start, end: span.end + following.length, text: "" };
  return { start: lines.start + before.replace(/,?[ \t]*$/, "").length, end: span.end, text: "" };
}

/** An entity in the diagram's dialect, and what that text reads as, so that its parts can be cut out by their ranges. */
export async function spelt(
  { host, source, result }: Job,
  entity: Entity,
): Promise<{ entity?: Entity; cut(span: Span): string }> {
  const text = await host.print(
    { ...emptyModel(result.diagram.kind), entities: [{ ...entity, group: undefined, prose: [] }] },
    source.dialect,
  );
  const { entities } = await host.parse({ text, dialect: source.dialect });
  return { entity: entities[0], cut: ({ start, end }) => text.slice(start, end) };
}
