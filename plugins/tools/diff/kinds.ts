import type { DiagramKind, Entity } from "../../../core/index.js";

type Side = readonly [Entity, DiagramKind];

/** In these a box has the kind of its diagram, which says nothing against a box of another sort of diagram. */
const UNIFORM: ReadonlySet<DiagramKind> = new Set(["er", "flowchart"]);
/** A class may say its kind in a stereotype. */
const KIND_BY_STEREOTYPE = new Map([
  ["interface", "interface"],
  ["abstract", "abstract"],
  ["enum", "enum"],
  ["enumeration", "enum"],
]);

/** How a box's kind changed. Another way to write the same kind is no change. */
export function kindChange(before: Side, after: Side): { from: string; to: string } | undefined {
  const [[old, oldDiagram], [next, nextDiagram]] = [before, after];
  if (oldDiagram !== nextDiagram && (UNIFORM.has(oldDiagram) || UNIFORM.has(nextDiagram))) return undefined;
  const [from, to] = [kindOf(before), kindOf(after)];
  const standsFor = (entity: Entity, kind: string): boolean =>
    entity.kind === "class" && wordsOf(entity).includes(kind);
  return from === to || standsFor(old, to) || standsFor(next, from) ? undefined : { from, to };
}

function kindOf([entity, diagram]: Side): string {
  if (entity.kind !== "class") return entity.kind;
  const stated = wordsOf(entity).flatMap((word) => KIND_BY_STEREOTYPE.get(word) ?? []);
  return stated[0] ?? (diagram === "er" ? "entity" : "class");
}

function wordsOf({ stereotypes }: Entity): string[] {
  return stereotypes.map((word) => word.toLowerCase());
}
