// Macros are not expanded, so whatever one is given may come out with more members.
import type { Heritage, TypeFacts } from "../../../core/index.js";
import { extensionOf, plainName, type SyntaxNode } from "../tree-sitter/index.js";

/** The compiler's own attributes, and those of common libraries that add no member. */
const INERT =
  /^#\[\s*(?:derive|cfg|cfg_attr|doc|allow|warn|deny|forbid|expect|repr|must_use|non_exhaustive|deprecated|inline|automatically_derived|(?:rustfmt|clippy|diagnostic)::\w+|serde|error|(?:\w+::)?async_trait)\b/;
const KINDS: Readonly<Record<string, TypeFacts["kind"]>> = { struct: "class", enum: "enum", trait: "interface" };

function attributesOf(node: SyntaxNode): SyntaxNode[] {
  const siblings = node.parent?.parts ?? [];
  const end = node.index;
  let start = end;
  while (/^attribute_item$|comment$/.test(siblings[start - 1]?.type ?? "")) start--;
  return siblings.slice(start, end).filter(({ isNamed }) => isNamed);
}

/** `#[derive(Clone)]` implements `Clone`. */
export function derivedBy(node: SyntaxNode): Heritage[] {
  return attributesOf(node).flatMap(({ text, line }) =>
    (/\bderive\(([^)]*)\)/.exec(text)?.[1]?.match(/[\w:]+/g) ?? []).map((name): Heritage => ({
      name: plainName(name),
      kind: "includes",
      line,
    })),
  );
}

/** Whether a macro stands on a type or an `impl`, or in its body. */
export function hasMacro(node: SyntaxNode): boolean {
  const items = node.get("body")?.children ?? [];
  return (
    items.some((each) => each.type === "macro_invocation" || each.has("macro_invocation")) ||
    attributesOf(node).some(({ text }) => !INERT.test(text))
  );
}

/** The types that macros at top level declare (`bitflags! { struct Mode … }`) or are given (`impl_ops!(Money)`). */
export function typesInMacros(root: SyntaxNode): TypeFacts[] {
  const found = new Map<string, TypeFacts>();
  for (const macro of root.descendants(
    ["macro_invocation", "macro_definition"],
    ["block", "impl_item", "trait_item", "const_item", "static_item"],
  )) {
    for (const { parts, parent } of macro.descendants(["token_tree"])) {
      parts.forEach(({ type, text: name, line }, index) => {
        if (type !== "identifier" || !/^\p{Lu}/u.test(name)) return;
        const before = parts[index - 1]?.text ?? "";
        const isGiven = before === "impl" || before === "for" || (parent === macro && /^[,;([{]$/.test(before));
        const kind = Object.hasOwn(KINDS, before) ? KINDS[before] : undefined;
        if (kind) found.set(name, { name, kind, line, members: [], isOpen: true });
        else if (isGiven && !found.has(name)) found.set(name, extensionOf(name, line, { isOpen: true }));
      });
    }
  }
  return [...found.values()];
}

/** A quick guess at the names that macros at top level are given. */
export function namesInMacros(text: string): string[] {
  const calls = text.match(/^(?: {4})?[\w:]+! ?[([{][^;]{0,2000}/gm) ?? [];
  return calls.flatMap((call) => call.match(/\b[A-Z]\w*/g) ?? []);
}
