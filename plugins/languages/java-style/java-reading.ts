import type { SourceFile, SourceReading, SourceValue, VariableValue } from "../../../core/index.js";
import { parse, type SyntaxNode } from "../tree-sitter/index.js";
import { alike, type Reader, type ReadingRules, readSource, through } from "../tree-sitter/reading.js";

const ANNOTATIONS = ["annotation", "marker_annotation"];

function headOf(node: SyntaxNode, read: Reader): Pick<VariableValue, "name" | "annotations" | "modifiers"> {
  const parts = node.child("modifiers")?.parts ?? [];
  return {
    name: node.get("name")?.text ?? "",
    annotations: read.annotations(parts.filter(({ type }) => ANNOTATIONS.includes(type))),
    modifiers: parts.filter(({ text, isNamed }) => !isNamed && /^[a-z]/.test(text)).map(({ text }) => text),
  };
}

const arrayOf = (node: SyntaxNode, read: Reader, element: SyntaxNode | undefined): SourceValue | undefined =>
  read.generic(read.name(node, "[]"), [element]);

const RULES: ReadingRules = {
  ...alike("block constructor_body class_body interface_body enum_body enum_body_declarations type_list", through),
  ...alike("expression_statement parenthesized_expression class_literal super_interfaces extends_interfaces", through),
  ...alike("package_declaration import_declaration", () => []),
  ...alike("decimal_integer_literal decimal_floating_point_literal", (node, read) => read.number(node)),
  ...alike("true false", (node, read) => read.literal(node, node.type === "true")),
  null_literal: (node, read) => read.literal(node, null),
  string_literal: (node, read) =>
    read.string(node, node.children, ["string_fragment", "multiline_string_fragment", "escape_sequence"]),
  ...alike("identifier scoped_identifier type_identifier scoped_type_identifier this super", (node, read) =>
    read.name(node),
  ),
  ...alike("integral_type floating_point_type boolean_type void_type", (node, read) => read.name(node)),
  ...alike("annotated_type wildcard", (node, read) => read.one(node.children.at(-1))),
  generic_type: (node, read) => read.generic(read.one(node.children[0]), node.child("type_arguments")?.children),
  array_type: (node, read) => arrayOf(node, read, node.get("element")),
  field_access: (node, read) => read.member(node.get("object"), node.get("field")),
  method_invocation: (node, read) =>
    read.call(read.member(node.get("object"), node.get("name")), node.get("arguments")?.children),
  object_creation_expression: (node, read) => read.call(read.one(node.get("type")), node.get("arguments")?.children),
  ...alike(ANNOTATIONS.join(" "), (node, read) =>
    read.call(read.one(node.get("name")), node.get("arguments")?.children),
  ),
  element_value_pair: (node, read) => read.pair(node, node.get("key")?.text, node.get("value")),
  ...alike("element_value_array_initializer array_initializer", (node, read) => read.list(node)),
  binary_expression: (node, read) => read.operation(node, node.get("operator")?.text ?? ""),
  return_statement: (node, read) => read.operation(node, "return"),
  if_statement: (node, read) =>
    read.branch(node, node.get("condition"), [node.get("consequence")], [node.get("alternative")]),
  ...alike("field_declaration constant_declaration local_variable_declaration", (node, read) =>
    node.all("declarator").map((each) =>
      read.variable(each, {
        ...headOf(node, read),
        name: each.get("name")?.text ?? "",
        type: each.get("dimensions") ? arrayOf(each, read, node.get("type")) : read.one(node.get("type")),
        value: read.one(each.get("value")),
      }),
    ),
  ),
  ...alike("formal_parameter enum_constant", (node, read) =>
    read.variable(node.get("name") ?? node, { ...headOf(node, read), type: read.one(node.get("type")) }),
  ),
  ...alike("method_declaration constructor_declaration", (node, read) =>
    read.function(node.get("name") ?? node, {
      ...headOf(node, read),
      parameters: read.parameters(node.get("parameters")?.children),
      type: read.one(node.get("type")),
      body: read.all([node.get("body")]),
    }),
  ),
  // As Kotlin writes it, so that it stands apart from the interfaces.
  superclass: (node, read) => read.call(read.one(node.children[0])),
  ...alike("class_declaration record_declaration interface_declaration enum_declaration", (node, read) => {
    const head = headOf(node, read);
    return read.type(node.get("name") ?? node, {
      ...head,
      modifiers: [...head.modifiers, node.type.replace("_declaration", "")],
      bases: read.all(node.childrenOfType("superclass", "super_interfaces", "extends_interfaces")),
      body: read.all([...(node.get("parameters")?.children ?? []), node.get("body")]),
    });
  }),
};

export async function read({ text }: SourceFile): Promise<SourceReading> {
  return readSource(await parse("java", text), RULES);
}
