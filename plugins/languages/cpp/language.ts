import { posix } from "node:path";
import type {
  FileFacts,
  ImportRequest,
  ImportTarget,
  MemberFacts,
  SourceFile,
  TypeFacts,
  Visibility,
} from "../../../core/index.js";
import {
  type CallRules,
  type DeclarationRules,
  filesEndingIn,
  flag,
  ifBlock,
  loopBlock,
  memberAt,
  namesAfter,
  parse,
  plainName,
  readCalls,
  readDeclarations,
  switchBlock,
  type SyntaxNode,
  without,
} from "../tree-sitter/index.js";

/** Macros that stand where no grammar expects a word: export marks, and Qt's. */
const MACROS =
  /(?<=\b(?:class|struct)[ \t]+)[A-Z][A-Z\d_]+(?=[ \t]+(?!final\b)[A-Za-z_]\w*\s*(?:final\s*)?[:{])|\bQ_(?:OBJECT|GADGET|INVOKABLE|PROPERTY\(.*\))|\b(?:Q_SLOTS|slots)(?=\s*:)|\b(?:Q_SIGNALS|signals)\s*:/g;
const NAMES = /^(?:(?:field_|type_|qualified_)?identifier|destructor_name|operator_name|template_function)$/;

/** A declarator nests its name inside pointers, arrays and parameter lists. */
function unwrap(declarator: SyntaxNode | undefined): { name?: SyntaxNode; signature?: SyntaxNode; suffix: string } {
  let [node, signature, suffix] = [declarator, undefined as SyntaxNode | undefined, ""];
  for (
    ;
    node && !NAMES.test(node.type);
    node = node.get("declarator") ?? (node.get("size") ? undefined : node.children.at(-1))
  ) {
    if (node.type === "function_declarator") signature = node;
    // A pointer inside the parentheses makes it a field that holds a function.
    else if (node.type.endsWith("pointer_declarator")) [signature, suffix] = [undefined, `${suffix}*`];
    else if (node.type.endsWith("array_declarator")) suffix += "[]";
  }
  return { name: node, signature, suffix };
}

const typeName = (node: SyntaxNode): string | undefined =>
  plainName(node.get("type")?.text.replace(/^(?:std::)?(?:unique|shared)_ptr<(.*)>$/, "$1") ?? "") || undefined;

const CALLS: CallRules = {
  names: ["identifier", "this"],
  steps: {
    field_expression: (node) => ({ object: node.get("argument"), name: node.get("field")?.text }),
    parenthesized_expression: (node) => ({ object: node.children[0] }),
    pointer_expression: (node) => ({ object: node.get("argument") }),
  },
  calls: {
    call_expression(node) {
      const callee = node.get("function");
      if (callee?.type === "field_expression")
        return {
          name: plainName(callee.get("field")?.text ?? ""),
          at: callee.get("field"),
          receiver: callee.get("argument"),
        };
      const path = NAMES.test(callee?.type ?? "") ? plainName(callee?.text ?? "").split(".") : [];
      return { name: path.pop() ?? "", receiver: path.join(".") || undefined };
    },
    new_expression: (node) => ({ name: typeName(node)?.replace(/.*\./, "") ?? "", isConstruction: true }),
  },
  locals: {
    declaration: (node) =>
      node.all("declarator").map((each) => ({ name: unwrap(each).name?.text, type: typeName(node) })),
  },
  scopes: ["compound_statement"],
  blocks: {
    if_statement: ifBlock,
    for_statement: loopBlock,
    for_range_loop: loopBlock,
    while_statement: loopBlock,
    do_statement: loopBlock,
    switch_statement: (node) => switchBlock(node.get("body")?.childrenOfType("case_statement") ?? []),
  },
  deferred: ["lambda_expression"],
};

function membersIn(node: SyntaxNode, visibility?: Visibility): MemberFacts[] {
  if (node.type === "enumerator") return memberAt(node.get("name"), "field", { isConstant: true });
  if (/^(?:template_declaration|preproc_(?:if|el))/.test(node.type))
    return node.children.flatMap((each) => membersIn(each, visibility));
  if (node.type === "alias_declaration" || node.type === "using_declaration") {
    return memberAt(node.get("name") ?? node.children[0], "field", { visibility }).map((each) => ({
      ...each,
      name: each.name.replace(/.*::/s, ""),
    }));
  }
  // The fields of a nameless union belong to the type around it.
  if (node.type === "field_declaration" && !node.get("declarator") && !node.get("type")?.get("name"))
    return (node.get("type")?.get("body")?.children ?? []).flatMap((each) => membersIn(each, visibility));
  return node.all("declarator").flatMap((declarator) => {
    const { name, signature, suffix } = unwrap(declarator);
    const written = node.get("type");
    const type = written && !written.get("body") ? written.flatText + suffix : undefined;
    const list = signature?.get("parameters")?.children.filter(({ text }) => text !== "void");
    const parameters = list?.map((each) => ({
      name: unwrap(each.get("declarator")).name?.text,
      type: each.get("type")?.flatText.concat(unwrap(each.get("declarator")).suffix),
      isOptional: flag(each.get("default_value")),
      isRest: flag(each.type.startsWith("variadic")),
    }));
    const calls = readCalls(
      node.get("body"),
      CALLS,
      list?.map((each) => ({ name: unwrap(each.get("declarator")).name?.text, type: typeName(each) })),
    );
    const isAbstract = flag(signature && (node.has("pure_virtual_clause") || node.get("default_value")?.text === "0"));
    const isStatic = flag(node.child("storage_class_specifier")?.text === "static");
    const traits = {
      type,
      parameters,
      visibility,
      isAbstract,
      isStatic,
      isConstant: flag(
        !signature && isStatic && node.childrenOfType("type_qualifier").some(({ text }) => text.startsWith("const")),
      ),
      calls,
    };
    return memberAt(name, !signature ? "field" : written ? "method" : "constructor", traits).map((each) => ({
      ...each,
      name: each.name.replace(/^.*::/s, ""),
    }));
  });
}

function typeIn(node: SyntaxNode): TypeFacts | undefined {
  const body = node.get("body");
  // C names a struct by the typedef around it.
  const name =
    node.get("name") ??
    (node.parent?.type === "type_definition" ? unwrap(node.parent.get("declarator")).name : undefined);
  if (!body || !name) return undefined;
  let visibility: Visibility | undefined = node.type === "class_specifier" ? "private" : undefined;
  const members = body.children.flatMap((each) => {
    if (each.type === "access_specifier") visibility = each.text === "public" ? undefined : (each.text as Visibility);
    return membersIn(each, visibility);
  });
  const bases =
    node.child("base_class_clause")?.children.filter(({ type }) => /identifier|template_type/.test(type)) ?? [];
  return {
    name: plainName(name.text).replace(/.*\./, ""),
    kind: node.type === "enum_specifier" ? "enum" : "class",
    alsoKinds: /\bvirtual\b|\(\s*\*\s*\w+\s*\)\s*\(/.test(body.text) ? ["interface", "abstract"] : undefined,
    line: name.line,
    isAbstract: flag(members.some((member) => member.isAbstract)),
    isExported: true,
    // A macro in the body may declare anything.
    isOpen: flag(members.some((member) => member.kind === "constructor" && /^[A-Z_\d]+$/.test(member.name))),
    typeParameters: node.parent
      ?.get("parameters")
      ?.descendants(["type_identifier"])
      .map(({ text }) => text),
    heritage: bases.map((base) => ({ name: plainName(base.text), kind: "extends", line: base.line })),
    members,
  };
}

function aliasIn(node: SyntaxNode): TypeFacts | undefined {
  const name = node.get("name") ?? unwrap(node.get("declarator")).name;
  const target = node.get("type");
  if (!name || (target?.get("name")?.text ?? (target?.get("body") ? name.text : "")) === name.text) return undefined;
  return { name: name.text, kind: "alias", line: name.line, members: [], isOpen: true };
}

/** `void Cart::add() {…}` gives the body of a method that a header declares. */
function definitionIn(node: SyntaxNode): TypeFacts | undefined {
  const { name } = unwrap(node.get("declarator"));
  const owner =
    name?.type === "qualified_identifier"
      ? plainName(name.text.replace(/operator\b.*/s, "operator"))
          .split(".")
          .at(-2)
      : undefined;
  return name && owner
    ? { name: owner, kind: "class", part: "extension", line: name.line, members: membersIn(node) }
    : undefined;
}

const DECLARATIONS: DeclarationRules = {
  identifiers: ["identifier", "type_identifier", "field_identifier", "namespace_identifier"],
  types: {
    class_specifier: typeIn,
    struct_specifier: typeIn,
    union_specifier: typeIn,
    enum_specifier: typeIn,
    alias_declaration: aliasIn,
    type_definition: aliasIn,
    function_definition: definitionIn,
  },
  members: { function_definition: membersIn, declaration: membersIn },
  namespaces: { namespace_definition: (node) => ({ name: plainName(node.get("name")?.text ?? ""), isBlock: true }) },
  imports: {
    preproc_include: (node) => [
      { specifier: node.get("path")?.text.trim().slice(1, -1) ?? "", line: node.line, isWildcard: true },
    ],
  },
};

export async function extract({ text }: SourceFile): Promise<FileFacts> {
  const facts = readDeclarations(await parse("cpp", without(MACROS)(text)), DECLARATIONS);
  return { ...facts, namespace: facts.namespace ?? "" };
}

/** Include paths are in the build, which we do not read, so the nearest file that ends in the path is taken. */
export function resolveImport({ import: { specifier }, from, code }: ImportRequest): ImportTarget {
  const beside = posix.join(posix.dirname(from.path), specifier);
  const [path] = code.fileAt(beside) ? [beside] : filesEndingIn(code, specifier, from.path);
  return path ? { kind: "files", paths: [path], isNamespace: true } : { kind: "external" };
}

const declared = namesAfter(
  /\b(?:class|struct|union|enum|using)\s+(?:\[\[.*?\]\]\s*|alignas\(.*?\)\s*)?(?:\w+::)*|\b(?=\w+(?:<[^<>;]*>)?::~?\w+\s*\([^;{]*\{)|\}\s*\*?(?=\w+\s*[;,])/,
);
const marked = namesAfter(/\b(?:class|struct)\s+[A-Z][A-Z\d_]+\s+/);

export function mayDeclare(file: SourceFile): string[] {
  return [
    ...declared(file),
    ...marked(file),
    ...(file.text.match(/\btypedef\b[^;{]*;/g) ?? []).flatMap((line) => line.match(/\w+/g) ?? []),
  ];
}

export { isBuiltIn, knownBases } from "./library.js";
