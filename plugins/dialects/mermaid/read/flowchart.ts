import {
  type FlowChainStmt,
  type FlowEdge,
  type FlowModelEdge,
  type FlowNodeStmt,
  type FlowStatementNode,
  parseFlowchart,
} from "@mermaid-js/diagram-flowchart/language";
import {
  type Group,
  groupBy,
  newEntity,
  type Range,
  type Relation,
  type RelationKind,
} from "../../../../core/index.js";
import { drawn, labelled, withoutEmphasis } from "./labels.js";
import {
  byId,
  inSourceOrder,
  LIMITS,
  mentionsIn,
  nodesIn,
  ofType,
  type Reading,
  type Source,
  trimmed,
  unquoted,
} from "./reader.js";
import { Texts } from "./texts.js";

export function readFlowchart(source: Source): Reading {
  const { model, ast, symbols, diagnostics } = parseFlowchart(source.text, LIMITS);
  const nodes = nodesIn<FlowStatementNode | FlowNodeStmt | FlowEdge>(ast);
  const nodeAt = byId(nodes);
  const mentionsOf = mentionsIn(source, symbols, ["node", "subgraph"]);
  const texts = new Texts(source);
  const mentions = groupBy(ofType(nodes, "Node"), ({ name }) => name);
  const chains = ofType(nodes, "Chain");
  const alone = new Set(chains.flatMap(({ children }) => (children.length === 1 ? children : [])));
  const parents = new Map(model.subgraphs.flatMap(({ id, nodes: members }) => members.map((member) => [member, id])));

  const subgraphs = byId(model.subgraphs);
  const groups = [...subgraphs.values()].map(({ id, title, labelType, ast: at }): Group => ({
    id,
    qualified: id,
    label: drawn(plain(title, labelType)),
    kind: "subgraph",
    ...(parents.has(id) && { group: parents.get(id) }),
    range: source.rangeOf((nodeAt.get(at) ?? ast).range),
  }));
  // An arrow to a subgraph also makes a vertex of that name.
  const vertices = model.vertices.filter(({ id }) => !subgraphs.has(id));
  const entities = vertices.map(({ id, text, labelType }) => {
    const own = mentions.get(id) ?? [];
    const declaration = own.find((mention) => mention.shape ?? mention.dataRange ?? alone.has(mention));
    const labelNode = own.findLast((mention) => mention.label)?.label;
    const idRanges = mentionsOf(id);
    addName(texts, source, { id, text, idRanges }, own);
    return newEntity({
      id,
      label: drawn(plain(text, labelType)),
      kind: "node",
      isDeclared: declaration !== undefined,
      range: source.rangeOf((declaration ?? own[0])?.range ?? idRanges[0] ?? ast.range),
      idRanges,
      ...(parents.has(id) && { group: parents.get(id) }),
      ...(labelNode && { labelRange: unquoted(source, labelNode.range) }),
    });
  });
  const chainOf = new Map(chains.flatMap((chain) => chain.children.map(({ id }) => [id, chain])));
  const relations = model.edges
    .filter(({ stroke }) => stroke !== "invisible")
    .map((edge): Relation => ({
      from: edge.start,
      to: edge.end,
      kind: kindOf(edge),
      ...labelled(plain(edge.text, edge.labelType)),
      range: trimmed(source, (nodeAt.get(edge.ast) ?? ast).range),
      ...endsIn(source, chainOf.get(edge.ast)),
    }));
  // `a & b -- text --> c` is two arrows with one text.
  const captions = new Map(ofType(nodes, "Edge").map(({ label }) => [label?.range.start, label?.range]));
  for (const caption of captions.values()) texts.at(caption && unquoted(source, caption), { role: "arrow" });
  for (const { name, title } of ofType(nodes, "Subgraph")) {
    const uses = mentionsOf(name);
    const isId = !title || uses.some(({ start }) => start >= title.range.start && start < title.range.end);
    if (isId) texts.id(name, uses);
    else texts.at(unquoted(source, title.range), { role: "name", of: name });
  }
  return { kind: "flowchart", entities, groups: inSourceOrder(groups), relations, labels: texts.labels, diagnostics };
}

/** A label may be written at several mentions. The last one is drawn. */
function addName(
  texts: Texts,
  source: Source,
  { id, text, idRanges }: { id: string; text: string; idRanges: Range[] },
  mentions: readonly FlowNodeStmt[],
): void {
  const before = texts.labels.length;
  const about = { role: "name", of: id } as const;
  const last = mentions.findLast(({ label }) => label)?.label;
  for (const { label, dataRange } of mentions) {
    const key = dataRange ? source.text.slice(dataRange.start, dataRange.end).search(/(?<=\blabel"?\s?:)/) : -1;
    if (dataRange && key >= 0) texts.find(text, { ...dataRange, start: dataRange.start + key }, about);
    else if (label && label.text === last?.text) texts.at(unquoted(source, label.range), about);
  }
  if (!last && text === id && texts.labels.length === before) texts.id(id, idRanges);
}

function plain(text: string, labelType: string): string {
  return labelType === "markdown" ? withoutEmphasis(text) : text;
}

function kindOf({ type, stroke }: FlowModelEdge): RelationKind {
  if (type === "arrow_open" || type.startsWith("double_")) return "link";
  return stroke === "dotted" ? "dependency" : "association";
}

/** Only `A --> B` is a statement of its own: `A --> B --> C` holds two arrows. */
function endsIn({ rangeOf }: Source, chain: FlowChainStmt | undefined): Pick<Relation, "ends"> {
  const [from, to] = chain?.children.length === 3 ? ofType(chain.children, "Node") : [];
  return from && to ? { ends: { from: rangeOf(from.nameRange), to: rangeOf(to.nameRange) } } : {};
}
