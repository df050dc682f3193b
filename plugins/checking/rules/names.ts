import { posix } from "node:path";
import { type Entity, nameOf, type RuleContext } from "../../../core/index.js";

/** An element's name as it is drawn, for a finding's subject. */
export function drawnName({ diagram }: RuleContext, qualified: string): string {
  const element = diagram.entities.find((each) => each.qualified === qualified);
  return element ? nameOf(element) : qualified;
}

/** The code's own name for an element, for a message: the diagram may use an alias, or a file's name. */
export function codeName(context: RuleContext, element: string | Entity): string {
  const qualified = typeof element === "string" ? element : element.qualified;
  const answer = context.ask.entity(qualified);
  const target = answer.is === "found" ? answer.value : undefined;
  if (target?.is === "table") return target.table.name;
  if (target?.is !== "types") return typeof element === "string" ? drawnName(context, element) : nameOf(element);
  const [{ name, facts, file, parts }] = target.types;
  const isFile = facts.kind === "module" && !file.facts.types.includes(facts);
  return !isFile ? name : parts.length === 1 ? posix.basename(file.path) : drawnName(context, qualified);
}
