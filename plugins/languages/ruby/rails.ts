import type { MemberFacts, TypeFacts } from "../../../core/index.js";
import { flag, type SyntaxNode } from "../tree-sitter/index.js";

const OPTION = /^_?(?:prefix|suffix|scopes|default|validate|instance_methods)$/;

const wordIn = (node: SyntaxNode | undefined): string => node?.text.replace(/^:|["']/g, "") ?? "";
const camelCased = (word: string): string => word.replace(/(?:^|_)(.)/g, (_, first: string) => first.toUpperCase());

/** The enums of a model, from `enum :size, { small: 0 }` or the older `enum size: [:small]`. */
export function enumsIn(root: SyntaxNode, types: readonly TypeFacts[]): TypeFacts[] {
  return root.descendants(["call"], ["method"]).flatMap((call) => {
    if (call.get("method")?.text !== "enum" || call.get("receiver")) return [];
    const line = call.closest("class", "module")?.get("name")?.line;
    const owner = types.findLast((type) => type.line === line && type.part === "partial");
    const given = (call.get("arguments")?.children ?? []).filter(
      (each, index) => index === 0 || !OPTION.test(wordIn(each.get("key"))),
    );
    const [first, ...rest] = given;
    if (!owner || !first) return [];
    const declared =
      first.type === "pair" ? given.map((pair) => [pair.get("key"), pair.get("value")]) : [[first, ...rest]];
    return declared.flatMap(([name, ...values]) =>
      name && /symbol|string/.test(name.type) ? [enumOf(owner, name, values)] : [],
    );
  });
}

function enumOf(owner: TypeFacts, attribute: SyntaxNode, lists: readonly (SyntaxNode | undefined)[]): TypeFacts {
  const values = lists.flatMap(valuesIn);
  const literals = values.filter(({ type }) => /symbol$|string$/.test(type));
  return {
    name: camelCased(wordIn(attribute)),
    kind: "enum",
    line: attribute.line,
    outer: [owner.outer, owner.name].filter(Boolean).join("."),
    isExported: true,
    members: literals.map((each): MemberFacts => ({
      name: wordIn(each),
      kind: "field",
      line: each.line,
      isConstant: true,
    })),
    mentions: [],
    isOpen: flag(literals.length === 0 || literals.length < values.length),
  };
}

function valuesIn(node: SyntaxNode | undefined): SyntaxNode[] {
  if (node?.type === "pair") return valuesIn(node.get("key"));
  if (/^(?:freeze|index_with|index_by)$/.test(node?.get("method")?.text ?? "")) return valuesIn(node?.get("receiver"));
  return !node ? [] : /^hash$|array$/.test(node.type) ? node.children.flatMap(valuesIn) : [node];
}

/** A quick guess at the names of a file's enums. The older form may list several, a line each. */
export function enumNames(text: string): string[] {
  const calls = text.match(/^[ \t]*enum[ (].*(?:[,(]\s*\n.*)*/gm) ?? [];
  return calls.flatMap((call) =>
    Array.from(call.matchAll(/enum[ (]\s*[:"']?(\w+)|(\w+):\s*[[{%]/g), ([, name, key = ""]) =>
      camelCased(name ?? key),
    ),
  );
}
