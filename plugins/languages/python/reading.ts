import type { SourceFile, SourceReading } from "../../../core/index.js";
import { parse } from "../tree-sitter/index.js";
import { alike, type ReadingRules, readSource, through } from "../tree-sitter/reading.js";

const RULES: ReadingRules = {
  ...alike("block expression_statement parenthesized_expression type decorator else_clause await", through),
  ...alike("keyword_separator positional_separator", () => []),
  ...alike("import_statement import_from_statement future_import_statement pass_statement line_continuation", () => []),
  ...alike("integer float", (node, read) => read.number(node)),
  ...alike("true false", (node, read) => read.literal(node, node.type === "true")),
  none: (node, read) => read.literal(node, null),
  string: (node, read) => read.string(node, node.childrenOfType("string_content", "interpolation"), ["string_content"]),
  interpolation: (node, read) => (node.children.length === 1 ? through(node, read) : undefined),
  concatenated_string: (node, read) => read.operation(node, "+"),
  identifier: (node, read) => read.name(node),
  attribute: (node, read) => read.member(node.get("object"), node.get("attribute")),
  member_type: (node, read) => read.member(node.children[0], node.children[1]),
  subscript: (node, read) => read.generic(read.one(node.get("value")), node.all("subscript")),
  generic_type: (node, read) => read.generic(read.one(node.children[0]), node.child("type_parameter")?.children),
  call: (node, read) => read.call(read.one(node.get("function")), node.get("arguments")?.children),
  keyword_argument: (node, read) => read.pair(node, node.get("name")?.text, node.get("value")),
  pair: (node, read) => read.pair(node, node.get("key"), node.get("value")),
  ...alike("list tuple set expression_list pattern_list tuple_pattern", (node, read) => read.list(node)),
  dictionary: (node, read) => read.record(node),
  ...alike("list_splat dictionary_splat", (node, read) => read.operation(node, "...")),
  union_type: (node, read) => read.operation(node, "|"),
  ...alike("binary_operator unary_operator", (node, read) => read.operation(node, node.get("operator")?.text ?? "")),
  not_operator: (node, read) => read.operation(node, "not"),
  return_statement: (node, read) => read.operation(node, "return"),
  continue_statement: (node, read) => read.operation(node, "continue"),
  ...alike("if_statement elif_clause", (node, read) =>
    read.branch(node, node.get("condition"), [node.get("consequence")], node.all("alternative")),
  ),
  ...alike("comparison_operator boolean_operator", (node, read) =>
    read.operation(node, (node.get("operators") ?? node.get("operator"))?.text ?? ""),
  ),
  // What is tried is meant to run. Its `except` clauses are unknown.
  ...alike("try_statement finally_clause", through),
  // A loop is unknown, but its first part tells what it goes through.
  for_statement: (node, read) => ({
    kind: "unknown",
    line: node.line,
    parts: [
      read.operation(node, "for", [node.get("left"), node.get("right")]),
      ...read.all([node.get("body"), node.get("alternative")]),
    ],
  }),
  augmented_assignment: (node, read) =>
    read.variable(node, { name: node.get("left")?.flatText ?? "", value: read.unknown(node) }),
  type_alias_statement: (node, read) =>
    read.variable(node, { name: node.get("left")?.flatText ?? "", value: read.one(node.get("right")) }),
  ...alike("list_splat_pattern dictionary_splat_pattern", (node, read) =>
    read.variable(node, { name: node.children[0]?.text ?? "", modifiers: [/^\*+/.exec(node.text)?.[0] ?? ""] }),
  ),
  // Its body runs once, so it is no more than an assignment and what follows.
  ...alike("with_statement with_clause with_item", through),
  as_pattern: (node, read) =>
    read.variable(node, { name: node.get("alias")?.text ?? "", value: read.one(node.children[0]) }),
  assignment: (node, read) =>
    read.variable(node, {
      name: node.get("left")?.flatText ?? "",
      type: read.one(node.get("type")),
      value: read.one(node.get("right")),
    }),
  ...alike("typed_parameter default_parameter typed_default_parameter", (node, read) =>
    read.variable(node, {
      name: node.children[0]?.text.replace(/^\*+/, "") ?? "",
      modifiers: /^\*+/.exec(node.text)?.slice() ?? [],
      type: read.one(node.get("type")),
      value: read.one(node.get("value")),
    }),
  ),
  lambda: (node, read) =>
    read.function(node, {
      parameters: read.parameters(node.get("parameters")?.children),
      body: [read.operation(node, "return", [node.get("body")])],
    }),
  function_definition: (node, read) =>
    read.function(node, {
      name: node.get("name")?.text ?? "",
      annotations: read.annotations(node.parent?.childrenOfType("decorator")),
      parameters: read.parameters(node.get("parameters")?.children),
      type: read.one(node.get("return_type")),
      body: read.all([node.get("body")]),
    }),
  class_definition(node, read) {
    const { named, others } = read.split(node.get("superclasses")?.children);
    return read.type(node, {
      name: node.get("name")?.text ?? "",
      annotations: read.annotations(node.parent?.childrenOfType("decorator")),
      bases: others,
      named,
      body: read.all([node.get("body")]),
    });
  },
  decorated_definition: (node, read) => read.all([node.get("definition")]),
};

export async function read({ text }: SourceFile): Promise<SourceReading> {
  return readSource(await parse("python", text), RULES);
}
