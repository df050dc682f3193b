import type { ImportFacts } from "../../../core/index.js";
import { flag, plainName, type SyntaxNode } from "../tree-sitter/index.js";

/** Each leaf of a `use` tree, with its whole path. */
function leavesOf(node: SyntaxNode | undefined, prefix: string[]): { path: string[]; alias?: string }[] {
  const partsOf = (each: SyntaxNode | undefined): string[] =>
    plainName(each?.text ?? "")
      .split(".")
      .filter(Boolean);
  if (node?.type === "use_list") return node.children.flatMap((each) => leavesOf(each, prefix));
  if (node?.type === "scoped_use_list") return leavesOf(node.get("list"), [...prefix, ...partsOf(node.get("path"))]);
  const own = partsOf(node?.type === "use_as_clause" ? node.get("path") : node);
  return [
    { path: [...prefix, ...(prefix.length > 0 && own[0] === "self" ? [] : own)], alias: node?.get("alias")?.text },
  ];
}

/** Tests stand in the file that they test, and what they import is no dependency of it. */
function isInTests(node: SyntaxNode): boolean {
  const module = node.closest("mod_item");
  return module?.parent?.children[module.parent.children.indexOf(module) - 1]?.text === "#[cfg(test)]";
}

export function importsIn(node: SyntaxNode): ImportFacts[] {
  if (isInTests(node)) return [];
  return leavesOf(node.get("argument"), []).flatMap(({ path, alias }) => {
    const last = path.at(-1) ?? "";
    // In a module inside the file, `super` is the file itself.
    const specifier = path
      .join("::")
      .replace(/::\*$/, "")
      .replace(/^super\b/, node.closest("mod_item") ? "self" : "super");
    const names = last === "*" ? { isWildcard: true } : { names: [{ imported: last, local: alias ?? last }] };
    return [{ specifier, line: node.line, isReExport: flag(node.has("visibility_modifier")), ...names }];
  });
}

/** A path from the crate's root needs no `use`. */
export function inlineImportsIn(root: SyntaxNode): ImportFacts[] {
  const paths = root
    .descendants(
      ["scoped_identifier", "scoped_type_identifier"],
      ["use_declaration", "scoped_identifier", "scoped_type_identifier"],
    )
    .filter((each) => each.text.startsWith("crate::") && !isInTests(each));
  const inline = new Map(paths.reverse().map((each) => [plainName(each.text).replaceAll(".", "::"), each.line]));
  return Array.from(inline, ([specifier, line]) => ({ specifier, line }));
}
