import type { CallValue, SourceFile, SourceReading, SourceValue } from "../../../core/index.js";
import { parse, type SyntaxNode } from "../tree-sitter/index.js";
import { alike, type Reader, type ReadingRules, readSource, through } from "../tree-sitter/reading.js";
import { annotationsIn } from "./doc-annotations.js";

const TEXT = ["string_content", "escape_sequence", "nowdoc_string"];

/** A declaration's keywords, its attributes, and the annotations of its doc comment. */
function marksOf(node: SyntaxNode, read: Reader): { modifiers: string[]; annotations: CallValue[] } {
  const siblings = node.parent?.parts ?? [];
  const comments = node.parts.filter(({ type }) => type === "comment");
  for (let place = siblings.indexOf(node) - 1; siblings[place]?.type === "comment"; place--)
    comments.unshift(...siblings.slice(place, place + 1));
  const doc = comments.findLast(({ text }) => text.startsWith("/**"));
  return {
    modifiers: node.children.filter(({ type }) => type.endsWith("_modifier")).map(({ text }) => text.toLowerCase()),
    annotations: [...(doc ? annotationsIn(doc.text, doc.line) : []), ...read.annotations([node.get("attributes")])],
  };
}

function member(node: SyntaxNode, read: Reader): SourceValue | undefined {
  const name = node.get("name");
  const isStatic = node.type === "scoped_property_access_expression";
  // In `$a->$b`, only running the code would tell the member.
  const word = isStatic ? name?.children[0] : name?.type === "name" ? name : undefined;
  return read.member(node.get("object") ?? node.get("scope"), word);
}

/** The line ends between its pieces belong to none of them. */
function heredoc(node: SyntaxNode, read: Reader): SourceValue {
  const pieces = node.get("value")?.children ?? [];
  const operands = pieces.flatMap((piece, place) => [
    read.literal(
      piece,
      node.text.slice((pieces[place - 1]?.end ?? piece.start) - node.start, piece.start - node.start),
    ),
    TEXT.includes(piece.type) ? read.literal(piece, piece.text) : read.one(piece),
  ]);
  return { kind: "operation", line: node.line, operator: "+", operands: [read.literal(node, ""), ...operands] };
}

/** A variable keeps its `$`, and a property has none: `$this.table`. A class's traits are the operands of a `use`. */
const RULES: ReadingRules = {
  ...alike("expression_statement parenthesized_expression compound_statement colon_block declaration_list", through),
  ...alike("enum_declaration_list else_clause named_type attribute_list attribute_group base_clause", through),
  // What is tried is meant to run, and what handles its failure is not.
  ...alike("try_statement finally_clause error_suppression_expression", through),
  ...alike(
    "php_tag text text_interpolation namespace_use_declaration declare_statement use_list catch_clause",
    () => [],
  ),
  namespace_definition: (node, read) => read.all([node.get("body")]),
  ...alike("integer float", (node, read) => read.number(node)),
  boolean: (node, read) => read.literal(node, node.text.toLowerCase() === "true"),
  null: (node, read) => read.literal(node, null),
  ...alike("string encapsed_string", (node, read) => read.string(node, node.children, TEXT)),
  ...alike("heredoc nowdoc", heredoc),
  ...alike("name qualified_name variable_name relative_scope primitive_type", (node, read) => read.name(node)),
  optional_type: (node, read) => read.operation(node, "?"),
  union_type: (node, read) => read.operation(node, "|"),
  ...alike("member_access_expression nullsafe_member_access_expression scoped_property_access_expression", member),
  class_constant_access_expression(node, read) {
    const [owner, name] = node.children;
    return name?.text === "class" ? read.all([owner]) : read.member(owner, name);
  },
  ...alike("member_call_expression nullsafe_member_call_expression scoped_call_expression", (node, read) =>
    read.call(member(node, read), node.get("arguments")?.children),
  ),
  function_call_expression: (node, read) => read.call(read.one(node.get("function")), node.get("arguments")?.children),
  ...alike("attribute object_creation_expression", (node, read) =>
    node.has("anonymous_class")
      ? through(node, read)
      : read.call(read.one(node.children[0]), node.child("arguments")?.children),
  ),
  argument: (node, read) =>
    node.get("name") ? read.pair(node, node.get("name")?.text, node.children.at(-1)) : through(node, read),
  array_creation_expression: (node, read) =>
    node.children.some((each) => each.has("=>")) ? read.record(node) : read.list(node),
  array_element_initializer: (node, read) =>
    node.has("=>") ? read.pair(node, node.children[0], node.children[1]) : through(node, read),
  variadic_unpacking: (node, read) => read.operation(node, "..."),
  subscript_expression: (node, read) => read.operation(node, "[]"),
  unary_op_expression: (node, read) => read.number(node) ?? read.operation(node, node.parts[0]?.text ?? ""),
  binary_expression: (node, read) => read.operation(node, node.get("operator")?.text.replace(/^\.$/, "+") ?? ""),
  conditional_expression: (node, read) => read.operation(node, "?:"),
  ...alike("return_statement continue_statement break_statement throw_expression", (node, read) =>
    read.operation(node, node.type.replace(/_.*/, "")),
  ),
  if_statement(node, read) {
    let rest: SourceValue[] = [];
    for (const each of [node, ...node.all("alternative")].reverse()) {
      const [line, condition, body] = [each.line, read.one(each.get("condition")), read.all([each.get("body")])];
      rest = condition ? [{ kind: "branch", line, condition, body, otherwise: rest }] : body;
    }
    return rest;
  },
  // A loop is unknown, but its first part tells its target, with any key, and what it goes through.
  foreach_statement: (node, read) => ({
    kind: "unknown",
    line: node.line,
    parts: [read.operation(node, "for", [node.children[1], node.children[0]]), ...read.all(node.children.slice(2))],
  }),
  pair: (node, read) => read.list(node),
  // What is changed in part, as by `$a[] = 1`, is no longer known.
  ...alike("assignment_expression augmented_assignment_expression", (node, read) => {
    const [name = "", part] = node.get("left")?.flatText.split(/(?<=\w)\[/) ?? [];
    const isWhole = node.type === "assignment_expression" && part === undefined;
    const value = isWhole ? read.one(node.get("right")) : read.unknown(node);
    return read.variable(node, { name: read.name(node, name).name, value });
  }),
  use_declaration: (node, read) => read.operation(node, "use"),
  ...alike("property_declaration const_declaration", (node, read) =>
    node.childrenOfType("property_element", "const_element").map((each) =>
      read.variable(each, {
        ...marksOf(node, read),
        name: each.children[0]?.text.replace("$", "") ?? "",
        type: read.one(node.get("type")),
        value: read.one(each.children[1]),
      }),
    ),
  ),
  enum_case: (node, read) =>
    read.variable(node, {
      name: node.get("name")?.text ?? "",
      modifiers: ["case"],
      value: read.one(node.get("value")),
    }),
  ...alike("simple_parameter variadic_parameter property_promotion_parameter", (node, read) =>
    read.variable(node.get("name") ?? node, {
      ...marksOf(node, read),
      name: node.get("name")?.text ?? "",
      type: read.one(node.get("type")),
      value: read.one(node.get("default_value")),
    }),
  ),
  ...alike("function_definition method_declaration anonymous_function arrow_function", (node, read) =>
    read.function(node.get("name") ?? node, {
      ...marksOf(node, read),
      name: node.get("name")?.text ?? "",
      parameters: read.parameters(node.get("parameters")?.children),
      type: read.one(node.get("return_type")),
      body:
        node.type === "arrow_function"
          ? [read.operation(node, "return", [node.get("body")])]
          : read.all([node.get("body")]),
    }),
  ),
  ...alike(
    "class_declaration trait_declaration interface_declaration enum_declaration anonymous_class",
    (node, read) => {
      const { modifiers, annotations } = marksOf(node, read);
      const interfaces = node.child("class_interface_clause");
      return read.type(node.get("name") ?? node, {
        name: node.get("name")?.text ?? "",
        annotations,
        modifiers: [...modifiers, node.type.replace(/^anonymous_|_declaration$/, "")],
        bases: read.all([node.child("base_clause")]),
        named: interfaces && { implements: read.list(interfaces) },
        body: read.all([node.get("body")]),
      });
    },
  ),
};

export async function read({ text }: SourceFile): Promise<SourceReading> {
  return readSource(await parse("php", text), RULES);
}
