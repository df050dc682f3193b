import {
  type FlowChainStmt,
  type FlowEdge,
  type FlowModelEdge,
  type FlowNodeStmt,
  type FlowStatementNode,
  parseFlowchart,
} from "@mermaid-js/diagram-flowchart/language";
import { type Group, groupBy, newEntity, type Relation, type RelationKind } from "../../../../core/index.js";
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

export function readFlowchart(source: Source): Reading {
  const { model, ast, symbols, diagnostics } = parseFlowchart(source.text, LIMITS);
  const nodes = nodesIn<FlowStatementNode | FlowNodeStmt | FlowEdge>(ast);
  const nodeAt = byId(nodes);
  const mentionsOf = mentionsIn(source, symbols, ["node"]);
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
  return { kind: "flowchart", entities, groups: inSourceOrder(groups), relations, diagnostics };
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
