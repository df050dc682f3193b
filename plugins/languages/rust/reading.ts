import type { CallValue, SourceFile, SourceReading, SourceValue } from "../../../core/index.js";
import { parse, type SyntaxNode } from "../tree-sitter/index.js";
import { alike, type Reader, type ReadingRules, readSource, through } from "../tree-sitter/reading.js";

/** What a macro is given. A sign is an operation with no operands, and a group is one named by its opening bracket. */
function tokensOf({ parts }: SyntaxNode, read: Reader): SourceValue[] {
  return parts.slice(1, -1).flatMap((part) => {
    if (part.type.endsWith("comment")) return [];
    if (part.type === "token_tree" || part.type.endsWith("_literal")) return read.one(part);
    return /^[\p{L}_]/u.test(part.text)
      ? read.name(part, part.text.replace(/^r#/, ""))
      : read.operation(part, part.text, []);
  });
}

/** The grammar puts attributes before their item, not in it. */
function attributesOf(node: SyntaxNode, read: Reader): CallValue[] {
  const before = node.parent?.children.filter(({ end }) => end <= node.start) ?? [];
  const own = before.slice(before.findLastIndex(({ type }) => type !== "attribute_item") + 1);
  return read.annotations(own.map((each) => each.child("attribute")));
}

/** A macro or an attribute, with its tokens as arguments. */
function withTokens(node: SyntaxNode, read: Reader): SourceValue | undefined {
  const [call, tokens] = [read.call(read.one(node.children[0])), node.child("token_tree")];
  return call && { ...call, args: tokens ? tokensOf(tokens, read) : read.all([node.get("value")]) };
}

const RULES: ReadingRules = {
  ...alike("block declaration_list field_declaration_list expression_statement parenthesized_expression", through),
  ...alike("use_declaration extern_crate_declaration empty_statement attribute_item", () => []),
  mod_item: (node, read) => read.all([node.get("body")]),
  ...alike("integer_literal float_literal", (node, read) => read.number(node)),
  boolean_literal: (node, read) => read.literal(node, node.text === "true"),
  ...alike("string_literal raw_string_literal", (node, read) =>
    read.string(node, node.children, ["string_content", "escape_sequence"]),
  ),
  ...alike("identifier scoped_identifier type_identifier scoped_type_identifier primitive_type self", (node, read) =>
    read.name(node),
  ),
  generic_type: (node, read) => read.generic(read.one(node.get("type")), node.get("type_arguments")?.children),
  field_expression: (node, read) => read.member(node.get("value"), node.get("field")),
  call_expression: (node, read) => read.call(read.one(node.get("function")), node.get("arguments")?.children),
  token_tree: (node, read) => ({
    kind: "operation",
    line: node.line,
    operator: node.text.charAt(0),
    operands: tokensOf(node, read),
  }),
  ...alike("macro_invocation attribute", withTokens),
  ...alike("const_item static_item field_declaration", (node, read) =>
    read.variable(node, {
      name: node.get("name")?.text ?? "",
      type: read.one(node.get("type")),
      value: read.one(node.get("value")),
    }),
  ),
  struct_item: (node, read) =>
    read.type(node, {
      name: node.get("name")?.text ?? "",
      annotations: attributesOf(node, read),
      body: read.all([node.get("body")]),
    }),
  function_item: (node, read) =>
    read.function(node, { name: node.get("name")?.text ?? "", body: read.all([node.get("body")]) }),
};

export async function read({ text }: SourceFile): Promise<SourceReading> {
  return readSource(await parse("rust", text), RULES);
}
