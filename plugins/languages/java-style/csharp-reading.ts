import type { SourceFile, SourceReading, SourceValue, VariableValue } from "../../../core/index.js";
import { parse, type Respelling, type SyntaxNode } from "../tree-sitter/index.js";
import { alike, type Reader, type ReadingRules, readSource, through } from "../tree-sitter/reading.js";

function headOf(node: SyntaxNode, read: Reader): Pick<VariableValue, "name" | "annotations" | "modifiers"> {
  const attributes = node.childrenOfType("attribute_list").flatMap((list) => list.childrenOfType("attribute"));
  return {
    name: node.get("name")?.text.replace(/^@/, "") ?? "",
    annotations: read.annotations(attributes).map((each) => ({ ...each, name: each.name.replace(/Attribute$/, "") })),
    modifiers: node.childrenOfType("modifier").map(({ text }) => text),
  };
}

function member(owner: SyntaxNode | undefined, name: SyntaxNode | undefined, read: Reader): SourceValue | undefined {
  const plain = read.member(owner, name?.type === "generic_name" ? name.children[0] : name);
  return name?.type === "generic_name" ? read.generic(plain, name.child("type_argument_list")?.children) : plain;
}

/** `get`, `set` and `init` among its modifiers are the accessors of a property. */
function variable(node: SyntaxNode, read: Reader): SourceValue {
  const [head, type] = [headOf(node, read), node.get("type")];
  for (const accessor of node.get("accessors")?.children ?? [])
    head.modifiers.push(...["get", "set", "init"].filter((word) => accessor.has(word)));
  if (node.has("arrow_expression_clause")) head.modifiers.push("get");
  if (type?.type === "nullable_type") head.modifiers.push("?");
  // A positional record's parameters are its properties.
  if (node.parent?.parent?.type === "record_declaration" && node.type === "parameter")
    head.modifiers.push("public", "get", "init");
  const value = node.has("=") ? node.children.at(-1) : node.get("value");
  return read.variable(node.get("name") ?? node, { ...head, type: read.one(type), value: read.one(value) });
}

function bodyOf(node: SyntaxNode, read: Reader): SourceValue[] {
  const body = node.get("body");
  return !body || body.type === "block" ? read.all([body]) : [read.operation(body, "return", [body])];
}

const RULES: ReadingRules = {
  ...alike("block declaration_list enum_member_declaration_list expression_statement global_statement", through),
  ...alike("parenthesized_expression arrow_expression_clause await_expression typeof_expression", through),
  ...alike("local_declaration_statement implicit_array_creation_expression interpolation", through),
  ...alike("using_directive file_scoped_namespace_declaration global_attribute interpolation_brace", () => []),
  ...alike("preproc_pragma preproc_region preproc_endregion preproc_nullable empty_statement", () => []),
  namespace_declaration: (node, read) => read.all([node.get("body")]),
  ...alike("integer_literal real_literal", (node, read) => read.number(node)),
  boolean_literal: (node, read) => read.literal(node, node.text === "true"),
  null_literal: (node, read) => read.literal(node, null),
  verbatim_string_literal: (node, read) => read.literal(node, node.text.slice(2, -1).replaceAll('""', '"')),
  ...alike("string_literal raw_string_literal interpolated_string_expression", (node, read) => {
    const plain = ["string_literal_content", "raw_string_content", "string_content", "escape_sequence"];
    return read.string(node, node.childrenOfType(...plain, "interpolation"), plain);
  }),
  ...alike("identifier predefined_type implicit_parameter this base", (node, read) =>
    read.name(node, node.text.replace(/^@/, "")),
  ),
  // Elsewhere the `?` is a modifier of what is declared.
  nullable_type: (node, read) =>
    node.parent?.type === "type_argument_list"
      ? read.generic(read.name(node, "Nullable"), node.children)
      : through(node, read),
  generic_name: (node, read) => member(undefined, node, read),
  qualified_name: (node, read) => member(node.get("qualifier"), node.get("name"), read),
  member_access_expression: (node, read) => member(node.get("expression"), node.get("name"), read),
  conditional_access_expression: (node, read) => member(node.get("condition"), node.children[1]?.get("name"), read),
  array_type: (node, read) => read.generic(read.name(node, "[]"), [node.get("type")]),
  cast_expression: (node, read) => read.one(node.get("value")),
  postfix_unary_expression: (node, read) => (node.has("!") ? through(node, read) : undefined),
  invocation_expression(node, read) {
    const given = node.get("arguments")?.children;
    return node.get("function")?.text === "nameof"
      ? read.literal(node, given?.[0]?.text.replace(/^[^]*\./, "") ?? "")
      : read.call(read.one(node.get("function")), given);
  },
  object_creation_expression: (node, read) => read.call(read.one(node.get("type")), node.get("arguments")?.children),
  attribute: (node, read) => read.call(read.one(node.get("name")), node.child("attribute_argument_list")?.children),
  ...alike("argument attribute_argument", (node, read) => {
    const [first, value] = [node.children[0], node.children.at(-1)];
    if (node.type === "attribute_argument" && value?.type === "assignment_expression")
      return read.pair(node, value.get("left")?.text, value.get("right"));
    return first === value ? read.one(value ?? node.parts[0]) : read.pair(node, first?.text, value);
  }),
  array_creation_expression: (node, read) => read.one(node.child("initializer_expression")),
  ...alike(
    "anonymous_object_creation_expression initializer_expression element_binding_expression collection_expression",
    (node, read) => read.list(node),
  ),
  binary_expression: (node, read) => read.operation(node, node.get("operator")?.text ?? ""),
  return_statement: (node, read) => read.operation(node, "return"),
  if_statement: (node, read) =>
    read.branch(node, node.get("condition"), [node.get("consequence")], [node.get("alternative")]),
  assignment_expression: (node, read) =>
    read.variable(node, { name: node.get("left")?.flatText ?? "", value: read.one(node.get("right")) }),
  field_declaration: (node, read) =>
    read.parameters([node.child("variable_declaration")]).map((each) => {
      const { annotations, modifiers } = headOf(node, read);
      return { ...each, annotations, modifiers: [...each.modifiers, ...modifiers] };
    }),
  variable_declaration: (node, read) =>
    read.parameters(node.childrenOfType("variable_declarator")).map((each) => ({
      ...each,
      type: read.one(node.get("type")),
      modifiers: node.has("nullable_type") ? ["?"] : [],
    })),
  ...alike("property_declaration parameter variable_declarator enum_member_declaration", variable),
  ...alike("method_declaration constructor_declaration local_function_statement lambda_expression", (node, read) => {
    const parameters = node.get("parameters");
    return read.function(node.get("name") ?? node, {
      ...headOf(node, read),
      parameters: read.parameters(parameters?.type === "parameter_list" ? parameters.children : [parameters]),
      type: read.one(node.get("returns")),
      body: bodyOf(node, read),
    });
  }),
  primary_constructor_base_type: (node, read) => read.one(node.children[0]),
  ...alike(
    "class_declaration record_declaration struct_declaration interface_declaration enum_declaration",
    (node, read) => {
      const head = headOf(node, read);
      const properties = node.type === "record_declaration" ? node.child("parameter_list")?.children : undefined;
      return read.type(node.get("name") ?? node, {
        ...head,
        modifiers: [...head.modifiers, node.has("struct") ? "struct" : node.type.replace("_declaration", "")],
        bases: read.all(node.child("base_list")?.children.filter(({ type }) => type !== "argument_list")),
        body: read.all([...(properties ?? []), node.get("body")]),
      });
    },
  ),
};

export const readerWith =
  (respellings: readonly Respelling[]) =>
  async ({ text }: SourceFile): Promise<SourceReading> =>
    readSource(await parse("c-sharp", text, respellings), RULES);
