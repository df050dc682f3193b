import type { FileFacts, Heritage, MemberFacts, SourceFile, TypeFacts } from "../../../core/index.js";
import {
  type CallRules,
  type DeclarationRules,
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
} from "../tree-sitter/index.js";
import { builderNames, generatedBy, withBuilders } from "./lombok.js";

export { resolveQualified as resolveImport } from "../tree-sitter/index.js";

const KINDS: Readonly<Record<string, TypeFacts["kind"]>> = {
  class_declaration: "class",
  record_declaration: "class",
  interface_declaration: "interface",
  annotation_type_declaration: "interface",
  enum_declaration: "enum",
};

const typeName = (node: SyntaxNode | undefined): string | undefined =>
  node && plainName(node.text.replace(/@[\w.]+(?:\([^()]*\))?/g, ""));
const modifiersOf = (node: SyntaxNode): string[] =>
  node
    .child("modifiers")
    ?.parts.map((part) => part.get("name")?.text.replace(/.*\./, "@").replace(/^@?/, "@") ?? part.type) ?? [];

function variablesIn(node: SyntaxNode): Local[] {
  const type = typeName(node.get("type"));
  const declarators = node.has("variable_declarator") ? node.all("declarator") : [node];
  return declarators.map((each) => ({
    name: each.get("name")?.text,
    type: type === "var" ? typeName(each.get("value")?.get("type")) : type,
  }));
}

const CALLS: CallRules = {
  names: ["identifier", "this", "super"],
  steps: {
    field_access: (node) => ({ object: node.get("object"), name: node.get("field")?.text }),
    parenthesized_expression: (node) => ({ object: node.children[0] }),
  },
  typed: {
    object_creation_expression: (node) => typeName(node.get("type")),
    cast_expression: (node) => typeName(node.get("type")),
  },
  calls: {
    method_invocation: (node) => ({
      name: node.get("name")?.text ?? "",
      at: node.get("name"),
      receiver: node.get("object"),
    }),
    object_creation_expression: (node) => ({
      name: typeName(node.get("type"))?.replace(/.*\./, "") ?? "",
      isConstruction: true,
    }),
  },
  locals: {
    local_variable_declaration: variablesIn,
    enhanced_for_statement: variablesIn,
    resource: variablesIn,
    formal_parameter: variablesIn,
  },
  scopes: ["block", "lambda_expression", "for_statement", "enhanced_for_statement"],
  blocks: {
    if_statement: ifBlock,
    ternary_expression: ifBlock,
    for_statement: loopBlock,
    enhanced_for_statement: loopBlock,
    while_statement: loopBlock,
    do_statement: loopBlock,
    switch_block: (node) => switchBlock(node.children),
  },
  deferred: ["lambda_expression", "class_body"],
  skipped: Object.keys(KINDS),
};

function parametersOf(node: SyntaxNode): NonNullable<MemberFacts["parameters"]> {
  return (node.get("parameters")?.childrenOfType("formal_parameter", "spread_parameter") ?? []).map((each) => ({
    name: (each.child("variable_declarator") ?? each).get("name")?.text,
    type: (each.get("type") ?? each.children.find(({ type }) => type !== "modifiers"))?.flatText,
    isRest: flag(each.type === "spread_parameter"),
  }));
}

function membersIn(node: SyntaxNode, isInterface: boolean): MemberFacts[] {
  const modifiers = modifiersOf(node);
  const traits = {
    visibility: visibilityIn(modifiers, isInterface ? undefined : "package"),
    isStatic: flag(modifiers.includes("static")),
    isAbstract: flag(modifiers.includes("abstract")),
  };
  const type = node.get("type")?.flatText;
  switch (node.type) {
    case "enum_body_declarations":
      return node.children.flatMap((each) => membersIn(each, false));
    case "enum_constant":
      return memberAt(node.get("name"), "field", {
        isStatic: true,
        isConstant: true,
        calls: readCalls([node.get("arguments"), node.get("body")], CALLS),
      });
    case "field_declaration":
    case "constant_declaration":
      return node.all("declarator").flatMap((each) =>
        memberAt(each.get("name"), "field", {
          ...traits,
          isConstant: flag(isInterface || (traits.isStatic && modifiers.includes("final"))),
          type: type && type + (each.get("dimensions")?.text ?? ""),
          calls: readCalls(each.get("value"), CALLS),
        }),
      );
    case "method_declaration":
    case "annotation_type_element_declaration":
    case "constructor_declaration": {
      const parameters = parametersOf(node);
      const calls = readCalls(
        node.get("body"),
        CALLS,
        parameters.map((each) => ({ name: each.name, type: each.type && plainName(each.type) })),
      );
      // It may be met without being written.
      const isOptional = flag(modifiers.includes("default"));
      return memberAt(node.get("name"), type ? "method" : "constructor", {
        ...traits,
        type,
        parameters,
        calls,
        isOptional,
      });
    }
    default:
      return [];
  }
}

function typeIn(node: SyntaxNode): TypeFacts | undefined {
  const [name, kind = "class", modifiers] = [node.get("name"), KINDS[node.type], modifiersOf(node)];
  if (!name) return undefined;
  const basesIn = (clause: string, how: Heritage["kind"]): Heritage[] => {
    const list = node.child(clause);
    return ((list?.child("type_list") ?? list)?.children ?? []).map((base) => ({
      name: typeName(base) ?? "?",
      kind: how,
      line: base.line,
    }));
  };
  const body = node.get("body")?.children ?? [];
  const components = (node.get("parameters")?.children ?? []).flatMap((each) =>
    memberAt((each.child("variable_declarator") ?? each).get("name"), "field", { type: each.get("type")?.flatText }),
  );
  const members = [...components, ...body.flatMap((each) => membersIn(each, kind === "interface"))];
  const annotated = [node, ...body, ...(node.get("body")?.child("enum_body_declarations")?.children ?? [])];
  const { possible, isOpen } = generatedBy(annotated.map((each) => each.child("modifiers")?.text).join(" "), members);
  const isAbstract = flag(modifiers.includes("abstract"));
  return {
    name: name.text,
    kind,
    line: name.line,
    isAbstract,
    isExported: flag(modifiers.includes("public")),
    typeParameters: node.get("type_parameters")?.children.flatMap((each) => each.child("type_identifier")?.text ?? []),
    heritage: [
      ...basesIn("superclass", "extends"),
      ...basesIn("extends_interfaces", "extends"),
      ...basesIn("super_interfaces", "implements"),
    ],
    members,
    supplied:
      kind === "enum" ? words("values valueOf name ordinal compareTo getDeclaringClass describeConstable") : undefined,
    possible: node.type === "record_declaration" ? [...(possible ?? []), "constructor"] : possible,
    isOpen,
  };
}

const DECLARATIONS: DeclarationRules = {
  identifiers: ["identifier", "type_identifier"],
  types: Object.fromEntries(Object.keys(KINDS).map((type) => [type, typeIn])),
  namespaces: { package_declaration: (node) => ({ name: node.child("scoped_identifier", "identifier")?.text ?? "" }) },
  imports: {
    import_declaration(node) {
      const specifier = plainName(node.child("scoped_identifier", "identifier")?.text ?? "");
      const name = specifier.replace(/.*\./, "");
      return [
        {
          specifier,
          line: node.line,
          ...(node.has("asterisk") ? { isWildcard: true } : { names: [{ imported: name, local: name }] }),
        },
      ];
    },
  },
};

export async function extract({ text }: SourceFile): Promise<FileFacts> {
  const facts = readDeclarations(await parse("java", text, [without(/^import module [\w.]+;/gm)]), DECLARATIONS);
  return {
    ...facts,
    namespace: facts.namespace ?? "",
    types: withBuilders(facts.types, text),
  };
}

const declared = namesAfter(
  /(?:class|interface|enum|record)\s+(?=[^\s{<(/"]+\s*(?:[{<(/]|extends|implements|permits))/,
  /package(?<=^[ \t]*package)\s+/,
);

export function mayDeclare(file: SourceFile): string[] {
  const names = declared(file);
  return [
    ...names,
    ...builderNames(
      file.text,
      names.filter((name) => !name.includes(" ")),
    ),
  ];
}

export { isBuiltIn, knownBases, universalMembers } from "./java-library.js";
export { read } from "./java-reading.js";
