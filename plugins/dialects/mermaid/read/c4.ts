import { type C4StatementNode, parseC4 } from "@mermaid-js/diagram-c4/language";
import { type Group, newEntity, type Relation } from "../../../../core/index.js";
import { drawn, labelled } from "./labels.js";
import { byId, LIMITS, mentionsIn, nodesIn, type Reading, type Source, unquoted } from "./reader.js";
import { Texts } from "./texts.js";

/** The words around the family in Mermaid's kinds, such as `external_container_db`. */
const VARIANTS = new Map([
  ["external", "external"],
  ["db", "database"],
  ["queue", "queue"],
]);

const TEXT_KEYWORDS = /^\$?(?:label|techn|descr|type)$/;

export function readC4(source: Source): Reading {
  const { model, ast, symbols, diagnostics } = parseC4(source.text, LIMITS);
  const nodeAt = byId(nodesIn<C4StatementNode>(ast));
  const mentionsOf = mentionsIn(source, symbols, ["element"]);
  const placeIn = (parent: number): { group?: string } => {
    const boundary = model.boundaries[parent];
    return boundary ? { group: boundary.alias } : {};
  };

  const groups = model.boundaries.map(({ alias, label, parent, nodeKind, ast: at }): Group => ({
    id: alias,
    qualified: alias,
    label: drawn(label),
    kind: nodeKind ? "node" : "boundary",
    ...placeIn(parent),
    range: source.rangeOf((nodeAt.get(at) ?? ast).range),
  }));
  const entities = model.elements.map(({ alias, kind, label, techn, descr, parent, ast: at }) => {
    const node = nodeAt.get(at);
    const words = kind.split("_");
    const labelArgument = node?.args[1];
    return newEntity({
      id: alias,
      label: drawn(label),
      kind: words.find((word) => !VARIANTS.has(word)) ?? kind,
      stereotypes: words.flatMap((word) => VARIANTS.get(word) ?? []),
      range: source.rangeOf((node ?? ast).range),
      idRanges: mentionsOf(alias),
      ...placeIn(parent),
      ...(techn && { technology: drawn(techn) }),
      ...(descr && { description: drawn(descr) }),
      ...(labelArgument && !labelArgument.name && { labelRange: unquoted(source, labelArgument.range) }),
    });
  });
  const relations = model.relations.map(({ from, to, kind, label, techn, ast: at }): Relation => {
    const node = nodeAt.get(at);
    const written = [from, to].map((name) => ({ name, at: node?.args.find(({ value }) => value === name)?.range }));
    const [tail, head] = kind === "rel_b" ? written.toReversed() : written;
    return {
      from: tail?.name ?? from,
      to: head?.name ?? to,
      kind: kind === "birel" ? "link" : "association",
      ...labelled(label),
      ...(techn && { technology: drawn(techn) }),
      range: source.rangeOf((node ?? ast).range),
      ...(tail?.at && head?.at && { ends: { from: source.rangeOf(tail.at), to: source.rangeOf(head.at) } }),
    };
  });
  const texts = new Texts(source);
  const addArguments = (at: string, skipped: number, values: (string | undefined)[], of?: string): void => {
    const shown = nodeAt.get(at)?.args.filter(({ name, value }, index) => {
      return values.includes(value) && (name ? TEXT_KEYWORDS.test(name) : index >= skipped);
    });
    for (const [index, { range }] of shown?.entries() ?? []) {
      const role = of === undefined ? "arrow" : index === 0 ? "name" : "detail";
      texts.at(unquoted(source, texts.after(/^(?:\$\w+\s*=)?/, range)), { role, ...(of && { of }) });
    }
  };
  for (const { ast: at, alias, label, techn, descr } of model.elements)
    addArguments(at, 1, [label, techn, descr], alias);
  for (const { ast: at, alias, label, type, descr } of model.boundaries)
    addArguments(at, 1, [label, type, descr], alias);
  for (const { ast: at, label, techn, descr } of model.relations) addArguments(at, 2, [label, techn, descr]);
  return { kind: "c4", entities, groups, relations, labels: texts.labels, diagnostics };
}
