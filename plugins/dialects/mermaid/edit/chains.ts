// One statement of a flowchart may draw many boxes and arrows, and give the boxes their labels.
import {
  type FlowChainStmt,
  type FlowEdge,
  type FlowNodeStmt,
  type FlowStatementNode,
  parseFlowchart,
} from "@mermaid-js/diagram-flowchart/language";
import {
  type DiagramModel,
  type Cutting,
  type Span,
  type TextEdit,
  withLineEndingsOf,
} from "../../../../core/index.js";
import { dropping, indentAt, isInside, removal } from "../../../notation/editing/index.js";
import { LIMITS, nodesIn, ofType } from "../read/reader.js";

export function dropFromFlowchart(text: string, diagram: DiagramModel, dropped: Cutting): TextEdit[] | undefined {
  const { model, ast } = parseFlowchart(text, LIMITS);
  const nodes = nodesIn<FlowStatementNode | FlowNodeStmt | FlowEdge>(ast);
  const name = dropped.entity?.id;
  const isGone = ({ from, to, range }: FlowEdge): boolean =>
    from === name ||
    to === name ||
    dropped.arrows.some((arrow) => arrow.from === from && arrow.to === to && arrow.range.start === range.start);
  const edges = ofType(nodes, "Edge").filter(isGone);
  const ids = new Set(edges.map(({ id }) => id));
  const edgeNames = new Set(edges.map(({ edgeId }) => edgeId));
  const goes = (node: FlowNodeStmt | FlowEdge): boolean =>
    node.type === "Edge" ? ids.has(node.id) : node.name === name || edgeNames.has(node.name);
  const chains = ofType(nodes, "Chain");
  const touched = chains.filter(({ children }) => children.some(goes));

  const subgraphs = ofType(nodes, "Subgraph");
  const placeOf = ({ name: own, range }: FlowNodeStmt): string =>
    `${own} ${subgraphs.findLast((each) => isInside(range, each.range))?.id ?? ""}`;
  const standing = new Set<string>();
  const stand = (node: FlowNodeStmt): void => void standing.add(placeOf(node)).add(`${node.name} `);
  for (const { name: own } of subgraphs) standing.add(`${own} `);
  for (const chain of chains) if (!touched.includes(chain)) ofType(chain.children, "Node").forEach(stand);
  // A box that loses its arrow stays, if this is where it gets its label, its style or its place.
  const isNeeded = (node: FlowNodeStmt): boolean => {
    const isNew = !standing.has(placeOf(node));
    stand(node);
    return isNew || text.slice(node.range.start, node.range.end) !== node.name;
  };

  const edits: TextEdit[] = [];
  for (const chain of touched) {
    const rest = remainsOf(text, chain, goes, isNeeded);
    const { start, end } = chain.range;
    if (!rest) return undefined;
    const joined = withLineEndingsOf(text, rest.join(`\n${indentAt(text, chain.range)}`));
    edits.push(joined ? { start, end, text: joined } : removal(text, chain.range));
  }
  const places = model.edges.flatMap(({ ast: id }, index) => (ids.has(id) ? index : []));
  for (const { range } of ofType(nodes, "LinkStyle")) edits.push(...renumbered(text, range, places));
  const mentions = dropping(text, diagram, dropped, { handled: touched.map(({ range }) => range) });
  return mentions && [...edits, ...mentions];
}

/** The statements that are left of a chain. Nothing if an arrow that goes shares its link with one that stays. */
function remainsOf(
  text: string,
  { children }: FlowChainStmt,
  goes: (node: FlowNodeStmt | FlowEdge) => boolean,
  isNeeded: (node: FlowNodeStmt) => boolean,
): string[] | undefined {
  const cut = ({ start, end }: Span): string => text.slice(start, end);
  const edges = ofType(children, "Edge");
  const steps: { boxes: FlowNodeStmt[]; link: string; arrows: FlowEdge[] }[] = [];
  let end: number | undefined;
  for (const box of ofType(children, "Node")) {
    const gap = { start: end ?? box.range.start, end: box.range.start };
    const arrows = edges.filter(({ linkRange }) => linkRange.start < gap.end && linkRange.end > gap.start);
    if (end === undefined || arrows.length > 0) steps.push({ boxes: [], link: cut(gap), arrows });
    if (!goes(box)) steps.at(-1)?.boxes.push(box);
    end = box.range.end;
  }
  const isLinked = steps.map(({ arrows }) => !arrows.every(goes));
  const statements: string[] = [];
  for (const [index, { boxes, link, arrows }] of steps.entries()) {
    const pairs = boxes.length * (steps[index - 1]?.boxes.length ?? 0);
    if (isLinked[index] && pairs !== arrows.filter((arrow) => !goes(arrow)).length) return undefined;
    const kept = isLinked[index] || isLinked[index + 1] ? boxes : boxes.filter(isNeeded);
    const written = kept.map(({ range }) => cut(range)).join(" & ");
    if (isLinked[index]) statements.push(`${statements.pop()}${link}${written}`);
    else if (written) statements.push(written);
  }
  return statements;
}

/** `linkStyle` names arrows by their place among all the arrows. */
function renumbered(text: string, statement: Span, gone: readonly number[]): TextEdit[] {
  const [, lead = "", list] =
    /^(linkStyle\s+)(\d+(?:\s*,\s*\d+)*)/.exec(text.slice(statement.start, statement.end)) ?? [];
  const places = list?.split(",").map(Number) ?? [];
  if (!list || places.every((place) => gone.every((each) => each > place))) return [];
  const kept = places.filter((place) => !gone.includes(place));
  const next = kept.map((place) => place - gone.filter((each) => each < place).length).join(",");
  const start = statement.start + lead.length;
  return [next ? { start, end: start + list.length, text: next } : removal(text, statement)];
}
