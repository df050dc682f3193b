import type { AstNode, SymbolOccurrence } from "@mermaid-js/core/parser-kit";
import { type DiagramModel, groupBy, type Range, type Severity, type Span } from "../../../../core/index.js";

/**
 * Mermaid's own limits guard its layouts, and would refuse diagrams that are easy to read. These only stop a line such
 * as `A & B & … --> C & D & …` from multiplying without end.
 */
export const LIMITS = { maxNodes: 200_000, maxEdges: 200_000 };

export interface Source {
  text: string;
  rangeOf(span: Span): Range;
}

export interface EngineDiagnostic {
  severity: Severity;
  message: string;
  range: Span;
}

export type Reading = Pick<DiagramModel, "kind"> &
  Partial<Pick<DiagramModel, "entities" | "groups" | "relations" | "messages" | "marks" | "labels" | "unread">> & {
    diagnostics: readonly EngineDiagnostic[];
  };

/** Runs Mermaid's parser for one type of diagram, and translates its model and syntax tree. */
export type Reader = (source: Source) => Reading | Promise<Reading>;

/** Every node below this one, in source order. `Node` is the union of the tree's node types. */
export function nodesIn<Node extends AstNode>(root: AstNode): Node[] {
  const nodes: AstNode[] = [];
  const visit = (node: AstNode): void => {
    nodes.push(node);
    node.children?.forEach(visit);
  };
  root.children?.forEach(visit);
  return nodes as Node[];
}

export function ofType<Node extends AstNode, Type extends Node["type"]>(
  nodes: readonly Node[],
  type: Type,
): Extract<Node, { type: Type }>[] {
  return nodes.filter((node): node is Extract<Node, { type: Type }> => node.type === type);
}

export function byId<Node extends { id: string }>(nodes: readonly Node[]): Map<string, Node> {
  return new Map(nodes.map((node) => [node.id, node]));
}

/** Makes the function that tells where a name is written, without its quotes. */
export function mentionsIn(
  source: Source,
  symbols: readonly SymbolOccurrence[],
  kinds: readonly string[],
): (name: string) => Range[] {
  const wanted = symbols.filter(({ kind }) => kinds.includes(kind));
  const byName = groupBy(wanted, ({ name }) => name);
  return (name) => {
    const ranges = (byName.get(name) ?? []).flatMap(({ range }) => rangeWithin(source, range, name) ?? []);
    return [...new Map(ranges.map((range) => [range.start, range])).values()].sort((a, b) => a.start - b.start);
  };
}

function rangeWithin({ text, rangeOf }: Source, { start, end }: Span, name: string): Range | undefined {
  const at = text.slice(start, end).indexOf(name);
  return at < 0 ? undefined : rangeOf({ start: start + at, end: start + at + name.length });
}

/** The range of a label, without the quotes, backticks or `["…"]` around it. */
export function unquoted({ text, rangeOf }: Source, { start, end }: Span): Range {
  const written = text.slice(start, end);
  const first = written.indexOf('"');
  const last = written.lastIndexOf('"');
  const isQuoted =
    first < last && /^[[\s]*$/.test(written.slice(0, first)) && /^[\]\s]*$/.test(written.slice(last + 1));
  if (!isQuoted) return trimmed({ text, rangeOf }, { start, end });
  const marks = written[first + 1] === "`" && written[last - 1] === "`" && last - first > 2 ? 2 : 1;
  return rangeOf({ start: start + first + marks, end: start + last + 1 - marks });
}

export function trimmed({ text, rangeOf }: Source, { start, end }: Span): Range {
  const written = text.slice(start, end);
  const from = end - written.trimStart().length;
  return rangeOf({ start: from, end: from + written.trim().length });
}

/** Mermaid lists things in the order in which it made them, which is not always that of the text. */
export function inSourceOrder<Node extends { range: Range; idRanges?: Range[] }>(nodes: readonly Node[]): Node[] {
  const startOf = ({ range, idRanges }: Node): number => (idRanges?.[0] ?? range).start;
  return nodes.toSorted((a, b) => startOf(a) - startOf(b));
}
