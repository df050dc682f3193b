import type { SourceFile, SourceReading, SourceValue } from "../../../core/index.js";
import { parse, type SyntaxNode } from "../tree-sitter/index.js";
import { alike, type Reader, type ReadingRules, readSource, through } from "../tree-sitter/reading.js";

/** A method gives its last value. */
function bodyOf(node: SyntaxNode, read: Reader): SourceValue[] {
  const body = read.all([node.get("body")]);
  const last = body.at(-1);
  if (!last || last.kind === "branch" || (last.kind === "operation" && last.operator === "return")) return body;
  return [...body.slice(0, -1), { kind: "operation", line: last.line, operator: "return", operands: [last] }];
}

const RULES: ReadingRules = {
  ...alike("body_statement block_body then else parenthesized_statements argument_list interpolation", through),
  ...alike("superclass begin", through),
  ...alike("heredoc_body empty_statement", () => []),
  ...alike("integer float", (node, read) => read.number(node)),
  ...alike("true false", (node, read) => read.literal(node, node.type === "true")),
  nil: (node, read) => read.literal(node, null),
  ...alike("simple_symbol hash_key_symbol", (node, read) => read.literal(node, node.text.replace(/^:/, ""))),
  ...alike("string delimited_symbol bare_string bare_symbol", (node, read) =>
    read.string(node, node.children, ["string_content", "escape_sequence"]),
  ),
  ...alike("identifier constant self instance_variable scope_resolution", (node, read) => read.name(node)),
  element_reference: (node, read) => read.generic(read.one(node.get("object")), node.children.slice(1)),
  call(node, read) {
    const [receiver, method] = [node.get("receiver"), node.get("method")];
    if (method?.text === "freeze") return read.all([receiver]);
    return read.call(read.member(receiver, method), [node.get("arguments"), node.get("block")]);
  },
  pair: (node, read) => read.pair(node, node.get("key"), node.get("value")),
  ...alike("array string_array symbol_array", (node, read) => read.list(node)),
  hash: (node, read) => read.record(node),
  ...alike("splat_argument hash_splat_argument", (node, read) => read.operation(node, "...")),
  unary: (node, read) => read.number(node) ?? read.operation(node, node.get("operator")?.text ?? ""),
  binary: (node, read) => read.operation(node, node.get("operator")?.text ?? ""),
  return: (node, read) => read.operation(node, "return"),
  ...alike("if elsif if_modifier", (node, read) =>
    read.branch(node, node.get("condition"), [node.get("consequence"), node.get("body")], [node.get("alternative")]),
  ),
  ...alike("unless unless_modifier", (node, read) =>
    read.branch(node, node.get("condition"), [node.get("alternative")], [node.get("consequence"), node.get("body")]),
  ),
  assignment: (node, read) =>
    read.variable(node, { name: node.get("left")?.flatText ?? "", value: read.one(node.get("right")) }),
  ...alike("optional_parameter keyword_parameter", (node, read) =>
    read.variable(node, { name: node.get("name")?.text ?? "", value: read.one(node.get("value")) }),
  ),
  lambda: (node, read) => read.all([node.get("body")]),
  ...alike("block do_block method singleton_method", (node, read) =>
    read.function(node, {
      name: node.get("name")?.text ?? "",
      modifiers: node.type === "singleton_method" || node.closest("singleton_class") ? ["static"] : [],
      parameters: read.parameters(node.get("parameters")?.children),
      body: node.get("name") ? bodyOf(node, read) : read.all([node.get("body")]),
    }),
  ),
  singleton_class: (node, read) => read.all([node.get("body")]),
  ...alike("class module", (node, read) =>
    read.type(node, {
      name: read.name(node.get("name") ?? node).name,
      modifiers: [node.type],
      bases: read.all([node.get("superclass")]),
      body: read.all([node.get("body")]),
    }),
  ),
};

export async function read({ text }: SourceFile): Promise<SourceReading> {
  return readSource(await parse("ruby", text), RULES);
}
