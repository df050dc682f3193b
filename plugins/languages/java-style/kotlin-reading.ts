import type { CallValue, SourceFile, SourceReading, SourceValue, VariableValue } from "../../../core/index.js";
import { parse, type Respelling, type SyntaxNode } from "../tree-sitter/index.js";
import { alike, type Reader, type ReadingRules, readSource, through } from "../tree-sitter/reading.js";

const TYPES = ["user_type", "nullable_type", "function_type", "parenthesized_type"];
const KEYWORDS: Readonly<Record<string, boolean | null>> = { true: true, false: false, null: null };

function headOf(node: SyntaxNode, read: Reader): Pick<VariableValue, "name" | "annotations" | "modifiers"> {
  const parts = node.child("modifiers")?.children ?? [];
  return {
    name: node.child("identifier")?.text.replaceAll("`", "") ?? "",
    annotations: read.annotations(parts.filter(({ type }) => type === "annotation")),
    modifiers: [
      ...parts.filter(({ type }) => type !== "annotation").map(({ text }) => text),
      ...["val", "var", "interface", "object"].filter((word) => node.has(word)),
    ],
  };
}

/** What follows `=`. */
const assigned = ({ parts }: SyntaxNode): SyntaxNode | undefined =>
  parts.find(({ isNamed }, index) => isNamed && parts.slice(0, index).some(({ type }) => type === "="));

/** `by` marks a delegated property, and `get` one that is computed and so has no field. */
function variable(node: SyntaxNode, read: Reader): SourceValue {
  const own = node.child("variable_declaration") ?? node;
  const [head, getter, value] = [headOf(node, read), node.child("getter"), assigned(node)];
  if (own.has("nullable_type")) head.modifiers.push("?");
  if (node.has("property_delegate")) head.modifiers.push("by");
  if (getter?.has("function_body") && !value) head.modifiers.push("get");
  return read.variable(own, {
    ...head,
    name: headOf(own, read).name,
    type: read.one(own.child(...TYPES)),
    value: read.one(value ?? (getter && assigned(getter.child("function_body") ?? getter))),
  });
}

/** The grammar puts a function's default value after its parameter, not in it. */
function parametersOf(list: SyntaxNode | undefined, read: Reader): VariableValue[] {
  const parts = list?.parts ?? [];
  return parts.flatMap((part, index) => {
    const value = parts[index + 1]?.type === "=" ? read.one(parts[index + 2]) : undefined;
    return part.type === "parameter" ? read.parameters([part]).map((each) => ({ ...each, value })) : [];
  });
}

function call(node: SyntaxNode, read: Reader): SourceValue | undefined {
  const [callee, lambda] = [read.one(node.children[0]), node.child("annotated_lambda")];
  if (callee?.kind === "call" && !node.has("value_arguments"))
    return { ...callee, args: [...callee.args, ...read.all([lambda])] };
  const typeArguments = node.child("type_arguments")?.children;
  const given = [...(node.child("value_arguments")?.children ?? []), lambda];
  return read.call(typeArguments ? read.generic(callee, typeArguments) : callee, given);
}

/** The grammar takes `json<Note>("note")` for two comparisons. */
function binary(node: SyntaxNode, read: Reader): SourceValue | undefined {
  const [left, right] = [node.get("left"), node.get("right")];
  if (!node.has(">") || !left?.has("<") || !right?.text.startsWith("("))
    return read.operation(node, node.get("operator")?.text ?? "");
  const generic = read.generic(read.one(left.get("left")), [left.get("right")]);
  let group = right;
  while (group.type !== "parenthesized_expression" && group.children[0]) group = group.children[0];
  const made = read.call(generic, group.children);
  return made && continued(made, right, group, read);
}

/** Reads the chain of calls in `node`, with `first` in the place of its innermost part. */
function continued(first: CallValue, node: SyntaxNode, innermost: SyntaxNode, read: Reader): SourceValue | undefined {
  const [inner, name] = node.children;
  if (node === innermost || !inner) return first;
  const on = continued(first, inner, innermost, read);
  if (node.type === "call_expression") return read.call(on, node.child("value_arguments")?.children);
  return node.type === "navigation_expression" && name ? { ...read.name(name), on } : undefined;
}

const RULES: ReadingRules = {
  ...alike("block class_body enum_class_body parenthesized_expression anonymous_initializer", through),
  ...alike("delegation_specifiers delegation_specifier annotated_lambda type_projection annotation", through),
  ...alike("primary_constructor class_parameters", through),
  ...alike("package_header import file_annotation use_site_target variance_modifier type_modifiers", () => []),
  ...alike("number_literal float_literal", (node, read) => read.number(node)),
  identifier: (node, read) =>
    Object.hasOwn(KEYWORDS, node.text)
      ? read.literal(node, KEYWORDS[node.text] ?? null)
      : read.name(node, node.text.replaceAll("`", "")),
  ...alike("string_literal multiline_string_literal", (node, read) => {
    const whole = read.string(node, node.children, ["string_content", "escape_sequence"]);
    if (!/(?<!\\)\$[\p{L}_]/u.test(node.text)) return whole;
    if (whole.kind !== "literal") return undefined;
    // The grammar leaves `$name` in the text.
    const pieces = String(whole.value).split(/\$([\p{L}_][\p{L}\p{N}_]*)/u);
    const operands = pieces.map((piece, index) => (index % 2 ? read.name(node, piece) : read.literal(node, piece)));
    return { kind: "operation", line: node.line, operator: "+", operands };
  }),
  interpolation: through,
  ...alike("this_expression super_expression", (node, read) => read.name(node)),
  user_type(node, read) {
    const name = read.name(
      node,
      node
        .childrenOfType("identifier")
        .map(({ text }) => text)
        .join("."),
    );
    return node.has("type_arguments") ? read.generic(name, node.child("type_arguments")?.children) : name;
  },
  nullable_type: (node, read) => read.one(node.children.at(-1)),
  navigation_expression: (node, read) =>
    /::\s*class(?:\.java)?$/.test(node.text)
      ? read.one(node.children[0])
      : read.member(node.children[0], node.children[1]),
  ...alike("call_expression constructor_invocation", call),
  value_argument: (node, read) =>
    node.has("=") ? read.pair(node, node.children[0]?.text, node.children[1]) : read.one(node.children[0]),
  infix_expression: ({ children: [left, name, right] }, read) =>
    name && read.call({ ...read.name(name), on: read.one(left) }, [right]),
  binary_expression: binary,
  collection_literal: (node, read) => read.list(node),
  return_expression: (node, read) => read.operation(node, "return"),
  if_expression: (node, read) =>
    read.branch(node, node.get("condition"), node.children.slice(1, 2), node.children.slice(2)),
  ...alike("property_declaration class_parameter parameter enum_entry variable_declaration", variable),
  lambda_literal: (node, read) =>
    read.function(node, {
      parameters: read.parameters(node.child("lambda_parameters")?.children),
      body: read.all(node.children.filter(({ type }) => type !== "lambda_parameters")),
    }),
  function_body: (node, read) => (node.has("=") ? read.operation(node, "return") : through(node, read)),
  function_declaration: (node, read) =>
    read.function(node.get("name") ?? node, {
      ...headOf(node, read),
      parameters: parametersOf(node.child("function_value_parameters"), read),
      body: read.all([node.child("function_body")]),
    }),
  // Its members are reached through the class's own name. What it extends stays with a type of its own.
  companion_object: (node, read) => [
    ...read
      .all([node.child("class_body")])
      .map((each) => ("modifiers" in each ? { ...each, modifiers: [...each.modifiers, "static"] } : each)),
    ...node
      .childrenOfType("delegation_specifiers")
      .map((bases) => read.type(node, { name: "Companion", bases: read.all([bases]) })),
  ],
  // The parameters of the primary constructor come first. Those that are properties have `val` or `var`.
  ...alike("class_declaration object_declaration", (node, read) =>
    read.type(node.get("name") ?? node, {
      ...headOf(node, read),
      bases: read.all([node.child("delegation_specifiers")]),
      body: read
        .parameters([node.child("primary_constructor")?.child("class_parameters")])
        .map((each): SourceValue => ({ ...each, modifiers: [...each.modifiers, "parameter"] }))
        .concat(read.all([node.child("class_body", "enum_class_body")])),
    }),
  ),
};

export const readerWith =
  (respellings: readonly Respelling[]) =>
  async ({ text }: SourceFile): Promise<SourceReading> =>
    readSource(await parse("kotlin", text, respellings), RULES);
