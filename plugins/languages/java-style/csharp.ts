import type {
  FileFacts,
  ImportRequest,
  ImportTarget,
  MemberFacts,
  SourceFile,
  TypeFacts,
} from "../../../core/index.js";
import {
  type CallRules,
  type DeclarationRules,
  extensionOf,
  flag,
  ifBlock,
  type Local,
  loopBlock,
  memberAt,
  namesAfter,
  parse,
  plainName,
  readCalls,
  readDeclarations,
  switchBlock,
  type SyntaxNode,
  visibilityIn,
  without,
  words,
  resolveQualified,
} from "../tree-sitter/index.js";
import { readerWith } from "./csharp-reading.js";

const KINDS: Readonly<Record<string, TypeFacts["kind"]>> = {
  class_declaration: "class",
  struct_declaration: "class",
  record_declaration: "class",
  interface_declaration: "interface",
  enum_declaration: "enum",
  delegate_declaration: "alias",
};

const typeName = (node: SyntaxNode | undefined): string | undefined =>
  node && plainName(node.text.replace(/^global::/, ""));
const modifiersOf = (node: SyntaxNode): string[] => node.childrenOfType("modifier").map(({ text }) => text);

function variablesIn(node: SyntaxNode): Local[] {
  const type = typeName(node.get("type"));
  const inferred = (each: SyntaxNode): string | undefined =>
    typeName(each.child("object_creation_expression", "cast_expression")?.get("type"));
  return node
    .childrenOfType("variable_declarator")
    .map((each) => ({ name: each.get("name")?.text, type: type === "var" ? inferred(each) : type }));
}

/** `a.B` and `a?.B`. */
function stepOf(node: SyntaxNode): { object: SyntaxNode | undefined; name?: string } {
  return {
    object: node.get("expression") ?? node.get("condition"),
    name: typeName((node.child("member_binding_expression") ?? node).get("name")),
  };
}

const CALLS: CallRules = {
  names: ["identifier", "this", "base"],
  selves: { base: "super" },
  steps: {
    member_access_expression: stepOf,
    conditional_access_expression: stepOf,
    parenthesized_expression: (node) => ({ object: node.children[0] }),
    postfix_unary_expression: (node) => ({ object: node.children[0] }),
  },
  typed: {
    object_creation_expression: (node) => typeName(node.get("type")),
    cast_expression: (node) => typeName(node.get("type")),
  },
  calls: {
    invocation_expression(node) {
      const callee = node.get("function");
      if (!callee?.type.endsWith("access_expression"))
        return { name: callee?.type.match(/^(?:identifier|generic_name)$/) ? (typeName(callee) ?? "") : "" };
      const { object, name = "" } = stepOf(callee);
      return { name, at: callee.parts.at(-1), receiver: object };
    },
    object_creation_expression: (node) => ({
      name: typeName(node.get("type"))?.replace(/.*\./, "") ?? "",
      isConstruction: true,
    }),
  },
  locals: {
    variable_declaration: variablesIn,
    foreach_statement: (node) => [
      { name: node.get("left")?.text, type: typeName(node.get("type"))?.replace(/^var$/, "") || undefined },
    ],
  },
  scopes: ["block", "lambda_expression", "for_statement", "foreach_statement"],
  blocks: {
    if_statement: ifBlock,
    conditional_expression: ifBlock,
    for_statement: loopBlock,
    foreach_statement: loopBlock,
    while_statement: loopBlock,
    do_statement: loopBlock,
    switch_body: (node) => switchBlock(node.children),
  },
  deferred: ["lambda_expression", "anonymous_method_expression", "local_function_statement"],
};

function parametersOf(node: SyntaxNode): NonNullable<MemberFacts["parameters"]> {
  const list = node.child("parameter_list", "bracketed_parameter_list");
  // The grammar puts a `params` array straight into the list.
  return [...(list?.childrenOfType("parameter") ?? []), ...(list?.get("name") ? [list] : [])].map((each) => ({
    name: each.get("name")?.text,
    type: each.get("type")?.flatText,
    isOptional: flag(each.has("=")),
    isRest: flag(each === list),
  }));
}

function membersIn(node: SyntaxNode, owner: TypeFacts["kind"]): MemberFacts[] {
  const modifiers = modifiersOf(node);
  const isPublic = owner !== "class" || node.has("explicit_interface_specifier");
  const traits = {
    visibility: visibilityIn(modifiers, isPublic ? undefined : "private"),
    isStatic: flag(modifiers.includes("static") || modifiers.includes("const")),
    isAbstract: flag(modifiers.includes("abstract")),
    isConstant: flag(
      owner === "enum" ||
        modifiers.includes("const") ||
        (node.type === "field_declaration" && modifiers.includes("static") && modifiers.includes("readonly")),
    ),
  };
  const type = (node.get("returns") ?? node.get("type"))?.flatText;
  if (node.type.startsWith("preproc_")) return node.children.flatMap((each) => membersIn(each, owner));
  if (node.type.endsWith("field_declaration")) {
    const declaration = node.child("variable_declaration");
    return (declaration?.childrenOfType("variable_declarator") ?? []).flatMap((each) =>
      memberAt(each.get("name"), "field", {
        ...traits,
        type: declaration?.get("type")?.flatText,
        calls: readCalls(each.children.slice(1), CALLS),
      }),
    );
  }
  if (/^(?:property|event|enum_member)_declaration$/.test(node.type)) {
    return memberAt(node.get("name"), "field", {
      ...traits,
      type,
      calls: readCalls([node.get("accessors"), node.get("value")], CALLS),
    });
  }
  if (node.type.endsWith("operator_declaration"))
    return [{ name: "operator", kind: "method", line: node.line, ...traits }];
  if (node.type === "indexer_declaration") return [{ name: "this", kind: "field", line: node.line, ...traits }];
  if (node.type !== "method_declaration" && node.type !== "constructor_declaration") return [];
  const parameters = parametersOf(node);
  const calls = readCalls(
    [node.child("constructor_initializer"), node.get("body")],
    CALLS,
    parameters.map((each) => ({ name: each.name, type: each.type && plainName(each.type) })),
  );
  return memberAt(node.get("name"), type ? "method" : "constructor", { ...traits, type, parameters, calls });
}

/** Attributes that the runtime or a well-known library reads, and that ask for no code. */
const INERT =
  /^(?:Obsolete|Serializable|NonSerialized|Flags|Debugger\w+|SuppressMessage|ExcludeFromCodeCoverage|MethodImpl|DllImport|Conditional|Description|Display\w*|Browsable|Key|Required|Table|Column|ForeignKey|InverseProperty|NotMapped|(?:String|Max|Min)Length|Range|Json(?:Property\w*|Ignore|Converter)|Data(?:Contract|Member)|Fact|Theory|InlineData|Test\w*)$/;

/** An attribute on a partial type or on one of its members is how a source generator is asked for more members. */
function isGenerated(node: SyntaxNode): boolean {
  return node
    .descendants(["attribute"], ["block", "parameter_list"])
    .some((each) => !INERT.test(each.get("name")?.text.replace(/.*\.|Attribute$/g, "") ?? ""));
}

function typeIn(node: SyntaxNode): TypeFacts | undefined {
  const [name, kind = "class", modifiers] = [node.get("name"), KINDS[node.type], modifiersOf(node)];
  if (!name) return undefined;
  const isRecord = node.type === "record_declaration";
  const bases =
    kind === "enum"
      ? []
      : (node
          .child("base_list")
          ?.children.filter(({ type }) => type !== "argument_list" && !type.startsWith("preproc_")) ?? []);
  const primary = kind === "class" ? (node.child("parameter_list")?.childrenOfType("parameter") ?? []) : [];
  const members = [
    ...primary.flatMap((each) =>
      memberAt(each.get("name"), "field", {
        type: each.get("type")?.flatText,
        visibility: isRecord ? undefined : "private",
      }),
    ),
    ...(node.get("body")?.children ?? []).flatMap((each) => membersIn(each, kind)),
  ];
  const isPartial = modifiers.includes("partial");
  return {
    name: name.text,
    kind,
    line: name.line,
    isAbstract: flag(modifiers.includes("abstract")),
    alsoKinds: modifiers.includes("static") ? ["abstract"] : undefined,
    isExported: flag(modifiers.includes("public")),
    part: isPartial ? "partial" : undefined,
    typeParameters: node.child("type_parameter_list")?.children.flatMap((each) => each.get("name")?.text ?? []),
    heritage: bases.map((base) => {
      const written = typeName(base.type === "primary_constructor_base_type" ? base.get("type") : base) ?? "?";
      // Only the convention of the leading I tells an interface from a base class.
      return {
        name: written,
        kind: kind === "class" && /(?:^|\.)I\p{Lu}[^.]*$/u.test(written) ? "implements" : "extends",
        line: base.line,
      };
    }),
    members,
    supplied: isRecord
      ? words("Deconstruct PrintMembers EqualityContract")
      : kind === "alias"
        ? words("Invoke BeginInvoke EndInvoke")
        : kind === "enum"
          ? words("HasFlag CompareTo")
          : undefined,
    possible: node.has("parameter_list") ? ["constructor"] : undefined,
    isOpen: flag(isPartial && isGenerated(node)),
  };
}

/** An extension method is drawn on the type that it extends as often as on its own class. */
function extensionIn(node: SyntaxNode): TypeFacts | undefined {
  const first = node.get("parameters")?.child("parameter");
  // The grammar reads a block, `extension(Cart cart) {…}`, as a constructor, and its members as local ones.
  const isBlock = node.type === "constructor_declaration" && node.get("name")?.text === "extension";
  if (!first || !(isBlock || modifiersOf(first).includes("this"))) return undefined;
  // `this T item` adds to what `T` must be.
  const bound = node
    .childrenOfType("type_parameter_constraints_clause")
    .find((each) => each.children[0]?.text === first.get("type")?.text);
  const name = typeName(bound?.children.find((each) => each.get("type"))?.get("type") ?? first.get("type"))?.replace(
    /.*\./,
    "",
  );
  if (!name || !/^\p{Lu}[\p{L}\p{N}_]*$/u.test(name)) return undefined;
  if (isBlock) return extensionOf(name, first.line, { isOpen: true });
  const members = membersIn(node, "class").map((member) => ({
    ...member,
    parameters: member.parameters?.slice(1),
    isStatic: undefined,
    isOptional: true,
    calls: undefined,
  }));
  return extensionOf(name, first.line, { members });
}

const DECLARATIONS: DeclarationRules = {
  identifiers: ["identifier"],
  types: {
    ...Object.fromEntries(Object.keys(KINDS).map((type) => [type, typeIn])),
    method_declaration: extensionIn,
    constructor_declaration: extensionIn,
  },
  namespaces: {
    namespace_declaration: (node) => ({ name: typeName(node.get("name")) ?? "", isBlock: true }),
    file_scoped_namespace_declaration: (node) => ({ name: typeName(node.get("name")) ?? "" }),
  },
  imports: {
    using_directive(node) {
      const [local, specifier = ""] = [node.get("name")?.text, typeName(node.children.at(-1))];
      return [
        {
          specifier,
          line: node.line,
          ...(local ? { names: [{ imported: specifier.replace(/.*\./, ""), local }] } : { isWildcard: true }),
        },
      ];
    },
  },
};

const RESPELLINGS = [
  // The grammar follows `#if` only around whole declarations. Without the directives, both branches often read on.
  without(/^[ \t]*#(?:if|el|endif).*/gm),
  // Generic extension blocks and `a?.b = c` are newer than it.
  without(/(?<=^[ \t]*extension)<[^()]*>|\?(?=\.\w+ [-+]?= )/gm),
];

export async function extract({ path, text }: SourceFile): Promise<FileFacts> {
  let tree = await parse("c-sharp", text, RESPELLINGS);
  if (tree.hasErrors && text.includes("#el")) {
    // Two branches that each open a brace cannot both be read. What the second declares is then unknown.
    const first = await parse("c-sharp", without(/^[ \t]*#el[^]*?^[ \t]*#endif.*|^[ \t]*#(?:if|endif).*/gm)(text));
    if (!first.hasErrors) tree = { ...first, hasErrors: true };
  }
  const facts = readDeclarations(tree, DECLARATIONS);
  // The other part of a page's class is generated from its markup.
  if (/\.(?:razor|a?xaml|cshtml|as[pc]x)\.cs$/i.test(path))
    for (const type of facts.types) type.isOpen ||= flag(type.part === "partial");
  return { ...facts, namespace: facts.namespace ?? "" };
}

export const mayDeclare = namesAfter(
  /\b(?:class|struct|interface|enum|record)\s+|\(\s*(?:\[[^\]]*\]\s*)?this\s+(?:(?:ref|in)\s+)?(?:\w+\.)*|\bextension\s*(?:<[^()]*>)?\(\s*(?:\w+\.)*|\bthis\s+T\w*\s[^{;]*?\bwhere\s+\w+\s*:\s*(?:class\s*,\s*)?|\bdelegate\s[^(;{]*?\s(?=\w+\s*(?:<[^<>(]*>\s*)?\()/,
  /\bnamespace\s+/,
);

/** Projects put their extension methods in the platform's namespaces, so using one of those says nothing of whose. */
export function resolveImport(request: ImportRequest): ImportTarget | Promise<ImportTarget> {
  const root = /^(?:Microsoft|System)(?=\.|$)/.exec(request.import.specifier)?.[0];
  return root && !request.from.facts.namespace?.startsWith(root) ? { kind: "external" } : resolveQualified(request);
}

export { isBuiltIn, knownBases, universalMembers } from "./csharp-library.js";
export const read = readerWith(RESPELLINGS);
