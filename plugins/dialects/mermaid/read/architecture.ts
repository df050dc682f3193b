import { type ArchitectureEdgeNode, parseArchitecture } from "@mermaid-js/diagram-architecture/language";
import { type Entity, type Group, newEntity, type Relation } from "../../../../core/index.js";
import { drawn, labelled } from "./labels.js";
import { LIMITS, mentionsIn, ofType, type Reading, type Source } from "./reader.js";
import { Texts } from "./texts.js";

export function readArchitecture(source: Source): Reading {
  const { ast, symbols, diagnostics } = parseArchitecture(source.text, LIMITS);
  const mentionsOf = mentionsIn(source, symbols, ["service", "junction"]);
  const groups = ofType(ast.children, "Group").map(({ name, label, parent, range }): Group => ({
    id: name.value,
    qualified: name.value,
    label: drawn(label?.value ?? name.value),
    kind: "group",
    ...(parent && { group: parent.value }),
    range: source.rangeOf(range),
  }));
  const entities = ast.children.flatMap((node): Entity[] => {
    if (node.type !== "Service" && node.type !== "Junction") return [];
    const id = node.name.value;
    const service = node.type === "Service" ? node : undefined;
    const kind = service?.icon?.value === "database" ? "database" : "component";
    return [
      newEntity({
        id,
        label: drawn(service?.label?.value ?? id),
        kind: service ? kind : "junction",
        range: source.rangeOf(node.range),
        idRanges: mentionsOf(id),
        ...(node.parent && { group: node.parent.value }),
      }),
    ];
  });
  const relations = ofType(ast.children, "Edge").map((edge) => relationOf(source, edge));
  const texts = new Texts(source);
  for (const node of ast.children) {
    if (node.type === "Edge") texts.find(node.label?.value, node.label?.range ?? node.range, { role: "arrow" });
    else if ((node.type === "Group" || node.type === "Service") && node.label)
      texts.find(node.label.value, node.label.range, { role: "name", of: node.name.value });
  }
  return { kind: "component", entities, groups, relations, labels: texts.labels, diagnostics };
}

function relationOf({ rangeOf }: Source, { lhs, rhs, label, range }: ArchitectureEdgeNode): Relation {
  const [from, to] = lhs.into && !rhs.into ? [rhs, lhs] : [lhs, rhs];
  return {
    from: from.name.value,
    to: to.name.value,
    kind: lhs.into === rhs.into ? "link" : "association",
    ...labelled(label?.value),
    range: rangeOf(range),
    ends: { from: rangeOf(from.name.range), to: rangeOf(to.name.range) },
  };
}
