import { posix } from "node:path";
import type {
  FileFacts,
  Heritage,
  ImportFacts,
  ImportRequest,
  ImportTarget,
  MemberFacts,
  SourceFile,
  TypeFacts,
} from "../../../core/index.js";
import {
  type Block,
  type CallRules,
  type CallSite,
  conditionOf,
  type DeclarationRules,
  flag,
  loopBlock,
  memberAt,
  namesAfter,
  parse,
  plainName,
  readCalls,
  readDeclarations,
  resolveQualified,
  switchBlock,
  type SyntaxNode,
  visibilityIn,
  words,
} from "../tree-sitter/index.js";
import { undeclaredIn } from "./magic.js";

const KINDS: Readonly<Record<string, TypeFacts["kind"]>> = {
  class_declaration: "class",
  interface_declaration: "interface",
  trait_declaration: "interface",
  enum_declaration: "enum",
};

const modifiersOf = (node: SyntaxNode): string[] =>
  node.children.filter(({ type }) => type.endsWith("_modifier")).map(({ text }) => text.toLowerCase());
const variableIn = (node: SyntaxNode): SyntaxNode | undefined =>
  node.descendants(["variable_name"], ["attribute_list"])[0]?.children[0];
const constructed = (node: SyntaxNode | undefined): string | undefined =>
  (node?.type === "object_creation_expression" && plainName(node.child("name", "qualified_name")?.text ?? "")) ||
  undefined;
const member = (node: SyntaxNode): { object: SyntaxNode | undefined; name?: string } => ({
  object: node.get("object"),
  name: node.get("name")?.text,
});

function methodCall(node: SyntaxNode): CallSite | undefined {
  const [name, scope] = [node.get("name"), node.get("scope")?.text];
  const receiver = scope
    ? plainName(scope)
        .replace(/^(?:self|static)$/, "this")
        .replace(/^parent$/, "super")
    : node.get("object");
  return name?.type === "name" ? { name: name.text, at: name, receiver } : undefined;
}

function ifBlock(node: SyntaxNode): Block {
  const branches = [node, ...node.all("alternative")].map((each) => ({
    label: conditionOf(each.get("condition")) || "else",
    nodes: [each === node ? node.get("body") : each],
  }));
  return { block: "alt", branches };
}

const CALLS: CallRules = {
  names: ["name"],
  steps: {
    member_access_expression: member,
    nullsafe_member_access_expression: member,
    variable_name: (node) => ({ object: node.children[0] }),
    parenthesized_expression: (node) => ({ object: node.children[0] }),
  },
  typed: { object_creation_expression: constructed },
  calls: {
    member_call_expression: methodCall,
    nullsafe_member_call_expression: methodCall,
    scoped_call_expression: methodCall,
    function_call_expression: (node) => ({
      name: /(?:^|\\)([\p{L}\p{N}_]+)$/u.exec(node.get("function")?.text ?? "")?.[1] ?? "",
    }),
    object_creation_expression: (node) => ({
      name: constructed(node)?.replace(/.*\./, "") ?? "",
      isConstruction: true,
    }),
  },
  locals: {
    assignment_expression: (node) => [{ name: node.get("left")?.text.slice(1), type: constructed(node.get("right")) }],
  },
  blocks: {
    if_statement: ifBlock,
    for_statement: loopBlock,
    foreach_statement: loopBlock,
    while_statement: loopBlock,
    do_statement: loopBlock,
    switch_block: (node) => switchBlock(node.children),
  },
  deferred: ["anonymous_function", "arrow_function", "anonymous_class"],
};

function membersIn(node: SyntaxNode): MemberFacts[] {
  const modifiers = modifiersOf(node);
  const traits = {
    type: node.get("type")?.flatText,
    visibility: visibilityIn(modifiers),
    isStatic: flag(modifiers.includes("static")),
    isAbstract: flag(modifiers.includes("abstract")),
  };
  if (node.type === "enum_case") return memberAt(node.get("name"), "field", { isConstant: true });
  if (node.type === "const_declaration")
    return node
      .childrenOfType("const_element")
      .flatMap((each) => memberAt(each.child("name"), "field", { ...traits, isStatic: true, isConstant: true }));
  if (node.type === "property_declaration")
    return node.childrenOfType("property_element").flatMap((each) => memberAt(variableIn(each), "field", traits));
  if (node.type === "property_promotion_parameter") return memberAt(variableIn(node), "field", traits);
  if (node.type !== "method_declaration" && node.type !== "function_definition") return [];
  const list = node.get("parameters")?.children ?? [];
  const parameters = list.map((each) => ({
    name: variableIn(each)?.text,
    type: each.get("type")?.flatText,
    isOptional: flag(each.get("default_value")),
    isRest: flag(each.type === "variadic_parameter"),
  }));
  const calls = readCalls(
    node.get("body"),
    CALLS,
    parameters.map(({ name, type }) => ({ name, type: type && plainName(type) })),
  );
  const kind = node.get("name")?.text === "__construct" ? "constructor" : "method";
  return [
    ...memberAt(node.get("name"), kind, { ...traits, type: node.get("return_type")?.flatText, parameters, calls }),
    ...list.flatMap(membersIn),
  ];
}

function typeIn(node: SyntaxNode): TypeFacts | undefined {
  const [name, body, kind = "class"] = [node.get("name"), node.get("body"), KINDS[node.type]];
  if (!name || !body) return undefined;
  const basesIn = (clauses: SyntaxNode[], how: Heritage["kind"]): Heritage[] =>
    clauses
      .flatMap((clause) => clause.childrenOfType("name", "qualified_name"))
      .map((base) => ({ name: plainName(base.text), kind: how, line: base.line }));
  const members = body.children.flatMap(membersIn);
  const undeclared = undeclaredIn(node);
  return {
    name: name.text,
    kind,
    line: name.line,
    isAbstract: flag(node.has("abstract_modifier")),
    isExported: true,
    heritage: [
      ...basesIn(node.childrenOfType("base_clause"), "extends"),
      ...basesIn(node.childrenOfType("class_interface_clause"), "implements"),
      ...basesIn(body.childrenOfType("use_declaration"), "includes"),
    ],
    members,
    ...undeclared,
    supplied: [...undeclared.supplied, ...(kind === "enum" ? words("cases from tryFrom name value") : [])],
  };
}

function usesIn(node: SyntaxNode): ImportFacts[] {
  const prefix = node.child("namespace_name")?.text ?? "";
  return node.descendants(["namespace_use_clause"]).map((clause) => {
    const specifier = plainName(`${prefix}\\${clause.children[0]?.text}`);
    const imported = specifier.replace(/.*\./, "");
    return { specifier, line: clause.line, names: [{ imported, local: clause.get("alias")?.text ?? imported }] };
  });
}

function requiredBy(node: SyntaxNode): ImportFacts[] {
  const file = node.descendants(["string_content"]).at(-1);
  return file ? [{ specifier: `./${file.text}`, line: file.line }] : [];
}

const DECLARATIONS: DeclarationRules = {
  identifiers: ["name"],
  types: Object.fromEntries(Object.keys(KINDS).map((type) => [type, typeIn])),
  members: { function_definition: membersIn, const_declaration: membersIn },
  namespaces: {
    namespace_definition: (node) => ({
      name: plainName(node.get("name")?.text ?? ""),
      isBlock: node.get("body") !== undefined,
    }),
  },
  imports: {
    namespace_use_declaration: usesIn,
    ...Object.fromEntries(
      words("require require_once include include_once").map((word) => [`${word}_expression`, requiredBy]),
    ),
  },
};

export async function extract({ text }: SourceFile): Promise<FileFacts> {
  const facts = readDeclarations(await parse("php", text), DECLARATIONS);
  return { ...facts, namespace: facts.namespace ?? "" };
}

export function resolveImport(request: ImportRequest): ImportTarget | Promise<ImportTarget> {
  const { import: imported, from, code } = request;
  if (!imported.specifier.startsWith("./")) return resolveQualified(request);
  const path = posix.join(posix.dirname(from.path), imported.specifier);
  return code.fileAt(path) ? { kind: "files", paths: [path] } : { kind: "unknown" };
}

export const mayDeclare = namesAfter(/\b(?:[Cc]lass|[Ii]nterface|trait|enum)\s+/, /\bnamespace\s+/);

export { generatingBases, isBuiltIn, knownBases } from "./library.js";
