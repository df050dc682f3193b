// The members that a PHP class has without declaring them.
import type { TypeFacts } from "../../../core/index.js";
import { type Declaration, find, flag } from "../tree-sitter/index.js";

const MAGIC = /\bfunction\s+&?__(?:get|set|call|callStatic)\s*\(|#\[\\?AllowDynamicProperties\b/i;
const DOCUMENTED = /@property\S*\s[^$\n]*\$(\w+)|@method\s[^(\n]*?(\w+)\(/g;
/** Eloquent calls `scopeActive` as `active`. */
const QUERY_SCOPE = /\bfunction\s+scope([A-Z]\w*)/g;

export function undeclaredIn({ node }: Declaration, { supplied = [] }: TypeFacts): Partial<TypeFacts> {
  // A declaration beside `class_alias` is a stub for editors, and the name stands for another class.
  if (node.closest("if_statement")?.closest("program")?.text.includes("class_alias("))
    return { kind: "alias", isOpen: true };
  const above = find(node, "<");
  const comment = above?.type === "comment" ? above.text : "";
  const assigned = node.descendants(["assignment_expression", "reference_assignment_expression"]).flatMap((each) => {
    let target = each.get("left");
    while (target?.type === "subscript_expression") target = target.children[0];
    return target?.get("object")?.text === "$this" ? (target.get("name") ?? []) : [];
  });
  const aliases = node.descendants(["use_as_clause"]).flatMap((each) => each.children.at(-1) ?? []);
  return {
    isOpen: flag(MAGIC.test(node.text) || comment.includes("@mixin") || assigned.some(({ type }) => type !== "name")),
    possible: [...comment.matchAll(DOCUMENTED), ...node.text.matchAll(QUERY_SCOPE)].map(
      ([, first, second = ""]) => first ?? second,
    ),
    supplied: [...new Set([...assigned, ...aliases].map(({ text }) => text)), ...supplied],
  };
}
