import type { CallValue, SourceFile, SourceReading, SourceValue } from "../../../core/index.js";
import type { SyntaxNode } from "../tree-sitter/index.js";
import { alike, type Reader, type ReadingRules, readSource, through } from "../tree-sitter/reading.js";
import { parseGo } from "./parse.js";

/** `gorm:"size:9"` reads as the call `gorm("size:9")`. */
function tagsOf(node: SyntaxNode, read: Reader): CallValue[] {
  const tag = read.one(node.get("tag"));
  const pairs = tag?.kind === "literal" ? [...String(tag.value).matchAll(/([\w-]+):"((?:\\.|[^"\\])*)"/g)] : [];
  return pairs.map(([, name = "", text = ""]) => {
    return { kind: "call", line: node.line, name, args: [read.literal(node, text.replace(/\\(.)/g, "$1"))], named: {} };
  });
}

/** A struct's fields are its body. One that is embedded is named after its type, and has the modifier `embedded`. */
function variables(node: SyntaxNode, read: Reader): SourceValue[] {
  const [names, written] = [node.all("name"), node.get("type")];
  const [type, values] = [read.one(written), read.all([node.get("value")])];
  const modifiers = written?.type === "pointer_type" || node.has("*") ? ["?"] : [];
  const shared = { type, modifiers, annotations: tagsOf(node, read) };
  if (names.length > 0)
    return names.map((name, index) => read.variable(name, { ...shared, name: name.text, value: values[index] }));
  const name = type?.kind === "name" ? type.name.replace(/.*\./, "") : "";
  return [read.variable(node, { ...shared, name, modifiers: [...modifiers, "embedded"] })];
}

const RULES: ReadingRules = {
  ...alike("block statement_list expression_statement expression_list parenthesized_expression type_elem", through),
  ...alike("const_declaration var_declaration var_spec_list type_declaration pointer_type literal_element", through),
  ...alike("package_clause import_declaration", () => []),
  ...alike("int_literal float_literal", (node, read) => read.number(node)),
  ...alike("true false", (node, read) => read.literal(node, node.type === "true")),
  nil: (node, read) => read.literal(node, null),
  raw_string_literal: (node, read) => read.literal(node, node.text.slice(1, -1).replaceAll("\r", "")),
  interpreted_string_literal: (node, read) =>
    read.string(node, node.children, ["interpreted_string_literal_content", "escape_sequence"]),
  ...alike("identifier type_identifier qualified_type", (node, read) => read.name(node)),
  selector_expression: (node, read) => read.member(node.get("operand"), node.get("field")),
  generic_type: (node, read) => read.generic(read.one(node.get("type")), node.get("type_arguments")?.children),
  ...alike("slice_type array_type", (node, read) => read.generic(read.name(node, "[]"), [node.get("element")])),
  call_expression: (node, read) => read.call(read.one(node.get("function")), node.get("arguments")?.children),
  variadic_argument: (node, read) => read.operation(node, "..."),
  // A struct's literal is a call of its type.
  composite_literal: (node, read) =>
    /^(?:slice|array|implicit_length_array)_type$/.test(node.get("type")?.type ?? "")
      ? read.list(node, node.get("body")?.children)
      : read.call(read.one(node.get("type")), node.get("body")?.children),
  literal_value: (node, read) => read.record(node),
  keyed_element: (node, read) => read.pair(node, node.get("key")?.text.replace(/^"|"$/g, ""), node.get("value")),
  unary_expression: (node, read) =>
    node.has("&") ? through(node, read) : read.operation(node, node.get("operator")?.text ?? ""),
  binary_expression: (node, read) => read.operation(node, node.get("operator")?.text ?? ""),
  return_statement: (node, read) => read.operation(node, "return"),
  if_statement(node, read) {
    const branch = read.branch(node, node.get("condition"), [node.get("consequence")], [node.get("alternative")]);
    return branch && [...read.all([node.get("initializer")]), branch];
  },
  ...alike("short_var_declaration assignment_statement", (node, read) => {
    const values = read.all([node.get("right")]);
    return node
      .get("left")
      ?.children.map((name, index) => read.variable(name, { name: name.text, value: values[index] }));
  }),
  ...alike("const_spec var_spec field_declaration parameter_declaration variadic_parameter_declaration", variables),
  // The base of a type that is no struct is what it is defined as.
  ...alike("type_spec type_alias", (node, read) => {
    const [name, type] = [node.get("name")?.text ?? "", node.get("type")];
    return type?.type === "struct_type"
      ? read.type(node, { name, modifiers: ["struct"], body: read.all(type.children[0]?.children) })
      : read.type(node, { name, bases: read.all([type]) });
  }),
  // A method is named `Hive.TableName`, and its receiver is its first parameter.
  ...alike("function_declaration method_declaration func_literal", (node, read) => {
    const receiver = read.parameters(node.get("receiver")?.children);
    const owner = receiver[0]?.type;
    return read.function(node, {
      name: (owner?.kind === "name" ? `${owner.name}.` : "") + (node.get("name")?.text ?? ""),
      parameters: [...receiver, ...read.parameters(node.get("parameters")?.children)],
      body: read.all([node.get("body")]),
    });
  }),
};

export async function read({ text }: SourceFile): Promise<SourceReading> {
  return readSource(await parseGo(text), RULES);
}
