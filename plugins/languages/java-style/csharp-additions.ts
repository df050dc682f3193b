// The members that a C# type is given from outside its declaration.
import type { FileFacts, SourceFile, TypeFacts } from "../../../core/index.js";
import {
  extensionOf,
  find,
  flag,
  lastName,
  type NodeReader,
  plainName,
  type SyntaxNode,
  textsOf,
} from "../tree-sitter/index.js";

/** Attributes that the runtime or a well-known library reads, and that ask for no code. */
const INERT =
  /^(?:Obsolete|Serializable|NonSerialized|Flags|Debugger\w+|SuppressMessage|ExcludeFromCodeCoverage|MethodImpl|DllImport|Conditional|Description|Display\w*|Browsable|Key|Required|Table|Column|ForeignKey|InverseProperty|NotMapped|(?:String|Max|Min)Length|Range|Json(?:Property\w*|Ignore|Converter)|Data(?:Contract|Member)|Fact|Theory|InlineData|Test\w*)$/;

/** An attribute on a partial type or on one of its members is how a source generator is asked for more members. */
export function isGenerated(node: SyntaxNode): boolean {
  return node
    .descendants(["attribute"], ["block", "parameter_list"])
    .some((each) => !INERT.test(each.get("name")?.text.replace(/.*\.|Attribute$/g, "") ?? ""));
}

/** The other part of a page's class is generated from its markup. */
export function openPages({ types }: FileFacts, { path }: SourceFile): void {
  if (/\.(?:razor|a?xaml|cshtml|as[pc]x)\.cs$/i.test(path))
    for (const type of types) type.isOpen ||= flag(type.part === "partial");
}

/** An extension method is drawn on the type that it extends as often as on its own class. */
export function extensionIn(node: SyntaxNode, reader: NodeReader): TypeFacts | undefined {
  const first = find(node, "parameters: parameter");
  // The grammar reads a block, `extension(Cart cart) {…}`, as a constructor, and its members as local ones.
  const isBlock = node.type === "constructor_declaration" && node.get("name")?.text === "extension";
  if (!first || !(isBlock || textsOf(first, "modifier").includes("this"))) return undefined;
  // `this T item` adds to what `T` must be.
  const bound = node
    .childrenOfType("type_parameter_constraints_clause")
    .find((each) => each.children[0]?.text === first.get("type")?.text);
  const name = lastName(plainName((find(bound, "* type:") ?? first.get("type"))?.text ?? ""));
  if (!/^\p{Lu}[\p{L}\p{N}_]*$/u.test(name)) return undefined;
  if (isBlock) return extensionOf(name, first.line, { isOpen: true });
  const members = reader.membersIn(node).map((member) => ({
    ...member,
    parameters: member.parameters?.slice(1),
    isStatic: undefined,
    isOptional: true,
    calls: undefined,
  }));
  return extensionOf(name, first.line, { members });
}
