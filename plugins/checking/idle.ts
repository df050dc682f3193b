import type { CheckResult, RuleContext } from "../../core/index.js";
import type { Instructions } from "./intent/instructions.js";

/** Why a diagram verified nothing, and what would change that. */
export function idleReason(
  { diagram, directives, unrelated, code }: RuleContext,
  { intent }: Instructions,
  isValid: boolean,
): CheckResult["idle"] {
  if (!isValid) return { reason: "invalid", advice: "Fix the syntax first." };
  if (directives.isOff) return { reason: "off", advice: 'Remove "diagrams: off" to check it.' };
  if (intent === "plan" || ((intent === "dated" || intent === "design") && !["class", "er"].includes(diagram.kind)))
    return { reason: "history", advice: 'Add the comment "diagrams: on" to check one all the same.' };
  if (diagram.entities.length === 0 || diagram.kind === "state")
    return { reason: "no-claims", advice: "No label names code, so only the syntax is checked." };
  if (code.files.length === 0)
    return { reason: "no-code", advice: "Check the project root and the scope, or add a plugin for the language." };
  if (unrelated)
    return {
      reason: "unrelated",
      advice: `If it is about this code, say where: "diagrams: scope <folder>", in a comment or the config's overrides.`,
    };
  const target = diagram.kind === "sequence" || diagram.kind === "class" ? "<Type>" : "<folder>";
  const advice =
    diagram.kind === "er"
      ? "No schema file, migration or model class has these tables."
      : `Tie an element to code with the comment "diagrams: bind <id> ${target}".`;
  return { reason: "unbound", advice };
}
