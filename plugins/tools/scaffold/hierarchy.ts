import { type DiagramModel, type Entity, nameOf, splitOutsideBrackets } from "../../../core/index.js";
import { isReferable } from "./names.js";

/** A type to be written. */
export interface Shape {
  name: string;
  kind: "class" | "abstract" | "interface" | "enum";
  entities: readonly Entity[];
  typeParameters: string[];
  parents: Shape[];
  /** Something implements it, which TypeScript allows only where all its members are public. */
  isContract: boolean;
}

/** The class that a class extends. It only implements its other parents. */
export function superclassOf({ kind, parents }: Shape): Shape | undefined {
  return kind === "interface" ? undefined : parents.find((parent) => parent.kind !== "interface");
}

/** The types by their entities, in an order with parents first, and a count of the arrows that TypeScript cannot say. */
export function hierarchyOf(
  model: DiagramModel,
  emitted: ReadonlyMap<string, readonly Entity[]>,
): { shapes: Shape[]; shapeAt: Map<string, Shape>; skipped: number } {
  const shapes = Array.from(emitted, ([name, entities]): Shape => {
    const [{ kind = "class", typeParameters = "", isDeclared = true, qualified = "" } = {}] = entities;
    const isFace =
      kind === "interface" ||
      kind === "protocol" ||
      (!isDeclared && model.relations.some((each) => each.kind === "implements" && each.to === qualified));
    const names = splitOutsideBrackets(typeParameters, ",").map((each) => /^\w+/.exec(each)?.[0] ?? "");
    return {
      name,
      // Some words are operators before the name of an interface.
      kind: isFace && isReferable(name) ? "interface" : kind === "enum" || kind === "abstract" ? kind : "class",
      entities,
      typeParameters:
        kind === "enum"
          ? []
          : [...new Set(names)].filter((each) => isReferable(each) && !emitted.has(each) && each !== "out"),
      parents: [],
      isContract: false,
    };
  });
  const byName = new Map(shapes.map((shape) => [shape.name, shape]));
  const shapeAt = new Map(
    model.entities.flatMap((entity) =>
      byName.has(nameOf(entity)) ? [[entity.qualified, byName.get(nameOf(entity)) as Shape] as const] : [],
    ),
  );
  let skipped = 0;
  for (const { from, to } of model.relations.filter(({ kind }) => kind === "extends" || kind === "implements")) {
    const [child, parent] = [shapeAt.get(from), shapeAt.get(to)];
    const isLegal =
      child &&
      parent &&
      child.kind !== "enum" &&
      parent.kind !== "enum" &&
      isReferable(parent.name) &&
      !lineOf(parent).has(child);
    if (!isLegal) skipped += 1;
    else if (!child.parents.includes(parent)) child.parents.push(parent);
  }
  for (const shape of shapes) {
    for (const parent of shape.parents.filter((each) => each !== superclassOf(shape))) {
      // Whoever promises a member must keep it public, and so must those that it comes from.
      for (const each of [...lineOf(parent), ...lineOf(shape)]) each.isContract ||= parent.kind !== "interface";
    }
  }
  const ordered = new Set<Shape>();
  const place = (shape: Shape): void => {
    if (ordered.has(shape)) return;
    shape.parents.forEach(place);
    ordered.add(shape);
  };
  shapes.forEach(place);
  return { shapes: [...ordered], shapeAt, skipped };
}

/** A type and its ancestors. */
function lineOf(shape: Shape): Set<Shape> {
  const line = new Set([shape]);
  for (const each of line) for (const parent of each.parents) line.add(parent);
  return line;
}
