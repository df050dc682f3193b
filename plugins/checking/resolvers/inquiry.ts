import { type Answer, type Entity, type Inquiry, simpleName, type Target } from "../../../core/index.js";
import type { History } from "../history/history.js";

/** What the built-in resolvers are given. */
export interface Search extends Inquiry {
  history: History;
}

export type Answers = Map<Entity, Answer<Target>>;

/** The names that an element may have in the code, the likeliest first: its label, then its id. */
export function namesOf({ typeNames }: Pick<Inquiry, "typeNames">, entity: Entity): string[] {
  const bound = typeNames.get(entity);
  const lines = entity.label.split("\n").filter((line) => !/^\s*(?:<<|«)/.test(line));
  // `cart : Cart` is an instance, and `Cart (shared)` has a remark.
  const label = (lines[0] ?? "").replace(/^[^:]*:(?!:)/, "").replace(/\s*[(（].*/, "");
  const names = bound ? [bound] : [entity.label, label, entity.id];
  return [
    ...new Set(names.map((name) => simpleName(name) ?? simpleName(name.replace(/\s*<.*/s, "")) ?? name.trim())),
  ].filter(Boolean);
}

/** The declarations that an answer has found, if it has found any. */
export function typesIn(answer: Answer<Target> | undefined): Extract<Target, { is: "types" }>["types"] | [] {
  return answer?.is === "found" && answer.value.is === "types" ? answer.value.types : [];
}
