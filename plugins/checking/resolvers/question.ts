import {
  type Codebase,
  type CodeFile,
  type DiagramModel,
  type Directives,
  type Entity,
  simpleName,
} from "../../../core/index.js";

export interface Subject {
  diagram: DiagramModel;
  directives: Directives;
  /** The diagram's file. Empty for a draft. */
  path: string;
  projectRoot: string;
  code: Codebase;
}

/** The entities to find in the code, and what `bind` directives say about them. */
export interface Question extends Subject {
  entities: Entity[];
  typeNames: Map<Entity, string>;
  places: Map<Entity, readonly CodeFile[]>;
}

/** The names that an element may have in the code, the likeliest first: its label, then its id. */
export function namesOf({ typeNames }: Pick<Question, "typeNames">, entity: Entity): string[] {
  const bound = typeNames.get(entity);
  const lines = entity.label.split("\n").filter((line) => !/^\s*(?:<<|«)/.test(line));
  // `cart : Cart` is an instance, and `Cart (shared)` has a remark.
  const label = (lines[0] ?? "").replace(/^[^:]*:(?!:)/, "").replace(/\s*[(（].*/, "");
  const names = bound ? [bound] : [entity.label, label, entity.id];
  return [
    ...new Set(names.map((name) => simpleName(name) ?? simpleName(name.replace(/\s*<.*/s, "")) ?? name.trim())),
  ].filter(Boolean);
}
