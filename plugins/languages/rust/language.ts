import type { FileFacts, Heritage, ImportFacts, MemberFacts, SourceFile, TypeFacts } from "../../../core/index.js";
import {
  type CallRules,
  type DeclarationRules,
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
} from "../tree-sitter/index.js";
import { derivedBy, hasMacro, namesInMacros, typesInMacros } from "./macros.js";

export { resolveImport } from "./resolve-import.js";

const KINDS: Readonly<Record<string, TypeFacts["kind"]>> = {
  struct_item: "class",
  union_item: "class",
  enum_item: "enum",
  trait_item: "interface",
  type_item: "alias",
};

const typeName = (written: string | undefined): string | undefined =>
  written &&
  plainName(
    written
      .replace(/^(?:[&*]|'\w+\s+|(?:mut|const|dyn|impl)\s+|(?:Box|Rc|Arc)<)+/, "")
      .replace(/(?<=^[^<]*)[>\s+].*/s, ""),
  );
const visibilityOf = (node: SyntaxNode): MemberFacts["visibility"] =>
  node.has("visibility_modifier") || node.parent?.parent?.type === "trait_item" || node.parent?.parent?.get("trait")
    ? undefined
    : "private";

function constructed(value: SyntaxNode | undefined): string | undefined {
  if (value?.type === "struct_expression") return typeName(value.get("name")?.text);
  return /^([\w:]*\p{Lu}\w*)::(?:new|default)$/u.exec(value?.get("function")?.text ?? "")?.[1]?.replaceAll("::", ".");
}

const CALLS: CallRules = {
  names: ["identifier", "self"],
  selves: { self: "this" },
  steps: {
    field_expression: (node) => ({ object: node.get("value"), name: node.get("field")?.text }),
    ...Object.fromEntries(
      ["parenthesized_expression", "try_expression", "await_expression"].map((type) => [
        type,
        (node: SyntaxNode) => ({ object: node.children[0] }),
      ]),
    ),
  },
  typed: { struct_expression: constructed, call_expression: constructed },
  calls: {
    call_expression(node) {
      const callee =
        node.get("function")?.type === "generic_function"
          ? node.get("function")?.get("function")
          : node.get("function");
      const name = callee?.type === "identifier" ? callee : (callee?.get("field") ?? callee?.get("name"));
      const path = callee?.get("path");
      return (
        name && {
          name: name.text,
          at: name,
          receiver: path ? plainName(path.text).replace(/^Self$/, "this") : callee?.get("value"),
        }
      );
    },
    struct_expression: (node) => ({ name: constructed(node)?.replace(/.*\./, "") ?? "", isConstruction: true }),
  },
  locals: {
    let_declaration: (node) => [
      { name: node.get("pattern")?.text, type: typeName(node.get("type")?.text) ?? constructed(node.get("value")) },
    ],
  },
  scopes: ["block", "closure_expression"],
  blocks: {
    if_expression: ifBlock,
    for_expression: loopBlock,
    while_expression: loopBlock,
    loop_expression: loopBlock,
    match_block: (node) => switchBlock(node.children),
  },
  deferred: ["closure_expression", "async_block"],
  skipped: ["function_item", "impl_item"],
};

function membersIn(node: SyntaxNode): MemberFacts[] {
  const [name, visibility] = [node.get("name"), visibilityOf(node)];
  if (node.type === "enum_variant") return memberAt(name, "field", { isConstant: true });
  if (!node.type.startsWith("function_"))
    return node.type.startsWith("macro_")
      ? []
      : memberAt(name, "field", {
          type: node.get("type")?.flatText,
          visibility,
          isConstant: flag(/^(?:const|static)_item$/.test(node.type)),
        });
  const list = node.get("parameters");
  const parameters = (list?.childrenOfType("parameter") ?? [])
    .map((each) => ({ name: each.get("pattern")?.text, type: each.get("type")?.flatText }))
    .filter((each) => each.name !== "self");
  const calls = readCalls(
    node.get("body"),
    CALLS,
    parameters.map((each) => ({ name: each.name, type: typeName(each.type) })),
  );
  const isStatic = flag(node.closest("impl_item", "trait_item") && !list?.has("self_parameter"));
  return memberAt(name, "method", { type: node.get("return_type")?.flatText, parameters, visibility, isStatic, calls });
}

function bodyOf(node: SyntaxNode): Pick<TypeFacts, "members" | "isOpen"> {
  const body = node.get("body");
  // A tuple's fields have no names, so a diagram gives them any.
  const isTuple = body?.type === "ordered_field_declaration_list";
  return {
    members: isTuple
      ? []
      : (body?.children ?? []).flatMap(membersIn).map((each) => ({ ...each, name: each.name.replace(/^r#/, "") })),
    isOpen: flag(isTuple || hasMacro(node)),
  };
}

function typeIn(node: SyntaxNode): TypeFacts | undefined {
  const [name, kind = "class"] = [node.get("name"), KINDS[node.type]];
  // An associated type is a member.
  if (!name || (kind === "alias" && node.parent?.parent?.type === "impl_item")) return undefined;
  const bounds = (node.get("bounds")?.children ?? [])
    .filter(({ type }) => type !== "lifetime")
    .map((each): Heritage => ({ name: plainName(each.text), kind: "extends", line: each.line }));
  return {
    name: name.text,
    kind,
    line: name.line,
    isExported: flag(node.has("visibility_modifier")),
    typeParameters: node
      .get("type_parameters")
      ?.children.flatMap((each) => (each.type === "type_parameter" ? (each.get("name")?.text ?? []) : [])),
    heritage: [...bounds, ...derivedBy(node)],
    // A literal makes a struct, and the fields of an enum's variants are drawn as its own.
    possible:
      kind === "enum"
        ? node.descendants(["field_identifier"]).map(({ text }) => text)
        : kind === "class"
          ? ["constructor"]
          : undefined,
    ...bodyOf(node),
    ...(kind === "alias" && { isOpen: true }),
  };
}

function implIn(node: SyntaxNode): TypeFacts | undefined {
  const [type, trait] = [node.get("type"), node.get("trait")];
  // `impl<T: Base> Ext for T` adds to whatever implements `Base`.
  const bounded = node
    .descendants(["type_parameter", "where_predicate"], ["declaration_list"])
    .find((each) => each.children[0]?.text === type?.text && each.get("bounds"));
  const name = typeName((bounded?.get("bounds")?.children[0] ?? type)?.text)?.replace(/.*\./, "");
  if (!type || !name || !/^[\p{L}\p{N}_]+$/u.test(name)) return undefined;
  return {
    name,
    kind: "class",
    part: "extension",
    line: type.line,
    heritage: trait && [{ name: plainName(trait.text), kind: "implements", line: trait.line }],
    ...bodyOf(node),
  };
}

/** Each leaf of a `use` tree, with its whole path. */
function leavesOf(node: SyntaxNode | undefined, prefix: string[]): { path: string[]; alias?: string }[] {
  const partsOf = (each: SyntaxNode | undefined): string[] =>
    plainName(each?.text ?? "")
      .split(".")
      .filter(Boolean);
  if (node?.type === "use_list") return node.children.flatMap((each) => leavesOf(each, prefix));
  if (node?.type === "scoped_use_list") return leavesOf(node.get("list"), [...prefix, ...partsOf(node.get("path"))]);
  const own = partsOf(node?.type === "use_as_clause" ? node.get("path") : node);
  return [
    { path: [...prefix, ...(prefix.length > 0 && own[0] === "self" ? [] : own)], alias: node?.get("alias")?.text },
  ];
}

/** Tests stand in the file that they test, and what they import is no dependency of it. */
function isInTests(node: SyntaxNode): boolean {
  const module = node.closest("mod_item");
  return module?.parent?.children[module.parent.children.indexOf(module) - 1]?.text === "#[cfg(test)]";
}

function importsIn(node: SyntaxNode): ImportFacts[] {
  if (isInTests(node)) return [];
  return leavesOf(node.get("argument"), []).flatMap(({ path, alias }) => {
    const last = path.at(-1) ?? "";
    // In a module inside the file, `super` is the file itself.
    const specifier = path
      .join("::")
      .replace(/::\*$/, "")
      .replace(/^super\b/, node.closest("mod_item") ? "self" : "super");
    const names = last === "*" ? { isWildcard: true } : { names: [{ imported: last, local: alias ?? last }] };
    return [{ specifier, line: node.line, isReExport: flag(node.has("visibility_modifier")), ...names }];
  });
}

const DECLARATIONS: DeclarationRules = {
  identifiers: ["identifier", "type_identifier", "field_identifier"],
  types: { ...Object.fromEntries(Object.keys(KINDS).map((type) => [type, typeIn])), impl_item: implIn },
  members: { function_item: membersIn, const_item: membersIn, static_item: membersIn },
  imports: { use_declaration: importsIn },
};

export async function extract({ text }: SourceFile): Promise<FileFacts> {
  const tree = await parse("rust", text);
  const facts = readDeclarations(tree, DECLARATIONS);
  // A path from the crate's root needs no `use`.
  const paths = tree.root
    .descendants(
      ["scoped_identifier", "scoped_type_identifier"],
      ["use_declaration", "scoped_identifier", "scoped_type_identifier"],
    )
    .filter((each) => each.text.startsWith("crate::") && !isInTests(each));
  const inline = new Map(paths.reverse().map((each) => [plainName(each.text).replaceAll(".", "::"), each.line]));
  return {
    ...facts,
    types: [...facts.types, ...typesInMacros(tree.root)],
    imports: [...(facts.imports ?? []), ...Array.from(inline, ([specifier, line]) => ({ specifier, line }))],
  };
}

const declared = namesAfter(/\b(?:struct|union|enum|trait|type)\s+/);

export function mayDeclare(file: SourceFile): string[] {
  return [
    ...declared(file),
    ...namesInMacros(file.text),
    ...(file.text.match(/\bimpl[\s<][^{;]*/g) ?? []).flatMap(
      (head) => head.replace(/^[^]*\sfor\s|\swhere\s[^]*/g, "").match(/[\w\u0080-\uFFFF]+/g) ?? [],
    ),
  ];
}

export { isBuiltIn, knownBases, universalMembers } from "./library.js";
export { read } from "./reading.js";
