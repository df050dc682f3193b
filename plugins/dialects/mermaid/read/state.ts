import { parseState, type StateRegionNode, type StateStatementNode } from "@mermaid-js/diagram-state/language";
import { type Group, groupBy, newEntity, type Relation, TERMINAL } from "../../../../core/index.js";
import { drawn, labelled } from "./labels.js";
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
} from "./reader.js";
import { Texts } from "./texts.js";

export function readStates(source: Source): Reading {
  const { model, ast, symbols, diagnostics } = parseState(source.text, LIMITS);
  const nodes = nodesIn<StateStatementNode | StateRegionNode>(ast);
  const nodeAt = byId(nodes);
  const mentionsOf = mentionsIn(source, symbols, ["state"]);
  const mentions = groupBy(ofType(nodes, "State"), ({ name }) => name);
  const arrows = byId(ofType(nodes, "Transition"));
  const arrowEnds = new Set([...arrows.values()].flatMap(({ children }) => children));
  const regions = byId(model.regions);
  const placeIn = (parent?: string): { group?: string } =>
    parent ? { group: regions.get(parent)?.parent ?? parent } : {};
  const markers = new Set(model.states.filter(({ kind }) => kind === "start" || kind === "end").map(({ id }) => id));

  const groups = model.states
    .filter(({ kind }) => kind === "composite")
    .map(({ id, descriptions, parent, ast: at }): Group => ({
      id,
      qualified: id,
      label: drawn(descriptions[0] ?? id),
      kind: "state",
      ...placeIn(parent),
      range: source.rangeOf((nodeAt.get(at) ?? ast).range),
    }));
  const entities = model.states
    .filter(({ id, kind }) => kind !== "composite" && !markers.has(id))
    .map(({ id, kind, descriptions: [label = id, ...description], parent }) => {
      const own = mentions.get(id) ?? [];
      const declaration = own.find((mention) => !arrowEnds.has(mention));
      const idRanges = mentionsOf(id);
      return newEntity({
        id,
        label: drawn(label),
        kind: "state",
        stereotypes: ["choice", "fork", "join"].includes(kind) ? [kind] : [],
        isDeclared: declaration !== undefined,
        range: trimmed(source, (declaration ?? own[0])?.range ?? idRanges[0] ?? ast.range),
        idRanges,
        ...placeIn(parent),
        ...(description.length > 0 && { description: description.map(drawn).join("\n") }),
      });
    });
  const relations = model.transitions.map(({ from, to, label, ast: at }): Relation => {
    const arrow = arrows.get(at);
    const [left, right] = arrow?.children ?? [];
    return {
      from: markers.has(from) ? TERMINAL : from,
      to: markers.has(to) ? TERMINAL : to,
      kind: "association",
      ...labelled(label),
      range: trimmed(source, (arrow ?? ast).range),
      ...(left && right && { ends: { from: source.rangeOf(left.nameRange), to: source.rangeOf(right.nameRange) } }),
    };
  });
  const texts = new Texts(source);
  addTexts(texts, nodes);
  for (const { id, kind, descriptions } of model.states) {
    const isBox = !markers.has(id) && !["choice", "fork", "join"].includes(kind);
    if (isBox && descriptions.length === 0) texts.id(id, mentionsOf(id));
  }
  return {
    kind: "state",
    entities: inSourceOrder(entities),
    groups,
    relations: inSourceOrder(relations),
    labels: texts.labels,
    diagnostics,
  };
}

function addTexts(texts: Texts, nodes: readonly (StateStatementNode | StateRegionNode)[]): void {
  const described = new Set<string>();
  for (const node of nodes) {
    const { range } = node;
    if (node.type === "Transition") {
      texts.find(node.label, { ...range, start: node.children[1].range.end }, { role: "arrow" });
    } else if (node.type === "Note") {
      texts.find(node.text, texts.after(/^\s*note\s+(?:(?:left|right)\s+of\s+[^\s:]+)?/i, range), { role: "note" });
    } else if ((node.type === "State" || node.type === "Composite") && node.description) {
      // It is `id : text`, or `state "text" as id`.
      const within =
        node.nameRange.start > range.start ? texts.afterKeyword(range) : { ...range, start: node.nameRange.end };
      texts.find(node.description, within, { role: described.has(node.name) ? "detail" : "name", of: node.name });
      described.add(node.name);
    }
  }
}
