import {
  type CheckOptions,
  type DiagramModel,
  type DiagramSource,
  type Host,
  type StoredDiagram,
} from "../../core/index.js";

export type Source = DiagramSource & Partial<Pick<StoredDiagram, "address" | "garbledLine">>;

/** A diagram as its author meant it, with the real engine's verdict where that is wanted or needed. */
export async function readDiagram(host: Host, source: Source, options: CheckOptions): Promise<DiagramModel> {
  const diagram = asMeant(await host.parse(source));
  const { garbledLine: line, dialect, text } = source;
  const isGarbled =
    line !== undefined &&
    [...diagram.entities, ...diagram.entities.flatMap(({ members }) => members)].some(({ range }) =>
      text.slice(range.start, range.end + 1).includes("\uFFFD"),
    );
  if (isGarbled || (line !== undefined && diagram.unread.length + diagram.diagnostics.length > 0)) {
    return {
      ...diagram,
      diagnostics: [{ severity: "error", message: "This line is not UTF-8. Save the file as UTF-8.", line }],
    };
  }
  // The real engine is slow to start, so unless it is wanted it is asked only about lines that we could not read. A
  // fragment that is only ever included may lean on macros that it does not define.
  const isAsked = options.draw
    ? diagram.diagnostics.every(({ severity }) => severity !== "error")
    : diagram.unread.length > 0 && diagram.diagnostics.length === 0;
  if (!isAsked || host.dialects.get(dialect)?.checkShape(text) !== undefined) return diagram;
  return { ...diagram, diagnostics: await host.validate(source, options) };
}

/** Tables are often drawn as classes with a mark. Traits may have the same mark, but they have methods. */
function asMeant(diagram: DiagramModel): DiagramModel {
  const tables = diagram.entities.filter(
    ({ isTable, members }) => isTable && members.every(({ kind }) => kind === "field"),
  );
  return diagram.kind === "class" && tables.length * 2 > diagram.entities.length ? { ...diagram, kind: "er" } : diagram;
}
