import { posix } from "node:path";
import {
  type Codebase,
  type FileFacts,
  groupBy,
  type Heritage,
  type ImportRequest,
  type ImportTarget,
  type MemberFacts,
  type SourceFile,
  type TypeFacts,
  weakMemo,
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
  readCalls,
  readDeclarations,
  switchBlock,
  type SyntaxNode,
} from "../tree-sitter/index.js";
import { isBuiltIn } from "./library.js";

const visibilityOf = (name: SyntaxNode | undefined): MemberFacts["visibility"] =>
  /^\p{Lu}/u.test(name?.text ?? "") ? undefined : "private";
const typeName = (written: string | undefined): string | undefined =>
  /^[*&(]*([\p{L}_][\p{L}\p{N}_.]*)/u.exec(written ?? "")?.[1];

function constructed(node: SyntaxNode | undefined): string | undefined {
  const value = node?.get("operand") ?? node;
  if (value?.type === "composite_literal") return typeName(value.get("type")?.text);
  // By convention, `NewCart` makes a `Cart`.
  return value?.type === "call_expression"
    ? /^(?:\w+\.)?New\p{Lu}\w*$/u.exec(value.get("function")?.text ?? "")?.[0].replace(/(?<=^|\.)New/, "")
    : undefined;
}

const CALLS: CallRules = {
  names: ["identifier"],
  steps: {
    selector_expression: (node) => ({ object: node.get("operand"), name: node.get("field")?.text }),
    parenthesized_expression: (node) => ({ object: node.children[0] }),
  },
  typed: { composite_literal: constructed, unary_expression: constructed, call_expression: constructed },
  calls: {
    call_expression(node) {
      const callee = node.get("function");
      const name = callee?.type === "identifier" ? callee : callee?.get("field");
      return name && { name: name.text, at: name, receiver: name === callee ? undefined : callee?.get("operand") };
    },
  },
  locals: {
    var_spec: (node) =>
      node.all("name").map(({ text }) => ({
        name: text,
        type: typeName(node.get("type")?.text) ?? constructed(node.get("value")?.children[0]),
      })),
    short_var_declaration: (node) =>
      (node.get("left")?.children ?? []).map(({ text }, index): Local => ({
        name: text,
        type: constructed(node.get("right")?.children[index]),
      })),
  },
  scopes: ["block", "func_literal"],
  blocks: {
    if_statement: ifBlock,
    for_statement: loopBlock,
    ...Object.fromEntries(
      ["expression_switch_statement", "type_switch_statement", "select_statement"].map((type) => [
        type,
        (node: SyntaxNode) => switchBlock(node.children.filter((each) => each.type.endsWith("_case"))),
      ]),
    ),
  },
  deferred: ["func_literal", "go_statement", "defer_statement"],
};

function functionIn(node: SyntaxNode): MemberFacts[] {
  const parameters = (node.get("parameters")?.children ?? []).flatMap((each) => {
    const shared = { type: each.get("type")?.flatText, isRest: flag(each.has("...")) };
    return each.has("identifier") ? each.all("name").map(({ text }) => ({ name: text, ...shared })) : [shared];
  });
  const receiver = node.get("receiver")?.children[0]?.get("name")?.text;
  const rules: CallRules = receiver ? { ...CALLS, selves: { [receiver]: "this" } } : CALLS;
  const calls = readCalls(
    node.get("body"),
    rules,
    parameters.map((each: Local) => ({ name: each.name, type: typeName(each.type) })),
  );
  return memberAt(node.get("name"), "method", {
    type: node.get("result")?.flatText,
    parameters,
    visibility: visibilityOf(node.get("name")),
    calls,
  });
}

function typeIn(node: SyntaxNode): TypeFacts | undefined {
  const [name, shape] = [node.get("name"), node.get("type")];
  if (!name || !shape) return undefined;
  const base = {
    name: name.text,
    line: name.line,
    isExported: flag(!visibilityOf(name)),
    typeParameters: node.get("type_parameters")?.children.flatMap((each) => each.all("name").map(({ text }) => text)),
  };
  const embedded = (each: SyntaxNode, kind: Heritage["kind"]): Heritage => ({
    name: typeName((each.get("type") ?? each).text) ?? "?",
    kind,
    line: each.line,
  });
  if (shape.type === "interface_type") {
    return {
      ...base,
      kind: "interface",
      isStructural: true,
      members: shape.childrenOfType("method_elem").flatMap(functionIn),
      heritage: shape.childrenOfType("type_elem").map((each) => embedded(each, "extends")),
    };
  }
  if (shape.type === "struct_type") {
    const fields = shape.children[0]?.children ?? [];
    const heritage = fields.filter((each) => !each.get("name")).map((each) => embedded(each, "includes"));
    const members = fields.flatMap((each) =>
      each
        .all("name")
        .flatMap((field) =>
          memberAt(field, "field", { type: each.get("type")?.flatText, visibility: visibilityOf(field) }),
        ),
    );
    // A struct that is only there to be embedded is drawn as abstract.
    return {
      ...base,
      kind: "class",
      alsoKinds: ["abstract"],
      heritage,
      members,
      possible: ["constructor"],
      supplied: heritage.map((each) => each.name.replace(/.*\./, "")),
    };
  }
  const isNamed = /^(?:type_identifier|qualified_type|generic_type)$/.test(shape.type) && !isBuiltIn(shape.text);
  // It has no fields to name, so a diagram gives what it holds any name.
  return {
    ...base,
    kind: "alias",
    members: [],
    heritage: isNamed ? [embedded(shape, "includes")] : [],
    isOpen: flag(!isNamed),
  };
}

function addedTo(type: SyntaxNode | undefined, members: MemberFacts[]): TypeFacts | undefined {
  const name = typeName(type?.text);
  return type && name && !name.includes(".") && !isBuiltIn(name)
    ? extensionOf(name, type.line, { members })
    : undefined;
}

/** A constant with neither type nor value repeats the one above it, which is how Go writes an enum. */
function constantIn(node: SyntaxNode): TypeFacts | undefined {
  const type = typesOfConstants(node.parent ?? node).get(node);
  const members = node.all("name").flatMap((name) => memberAt(name, "field", { isStatic: true, isConstant: true }));
  const added = addedTo(type, members);
  // `StatusOpen` is drawn as `Open`.
  return added && { ...added, supplied: members.flatMap(({ name }) => name.replace(added.name, "") || []) };
}

const typesOfConstants = weakMemo((group: SyntaxNode) => {
  let type: SyntaxNode | undefined;
  return new Map(
    group.childrenOfType("const_spec").map((spec) => {
      const converted = spec.get("value")?.children[0]?.get("function");
      type = spec.get("type") ?? (converted && !/^(?:len|cap|min|max)$/.test(converted.text) ? converted : type);
      return [spec, type];
    }),
  );
});

/** `NewCart` is drawn as a member of `Cart`, and so is any function or variable of its own file that gives one. */
function addMakers({ types, members = [] }: FileFacts): void {
  const own = types.filter(({ part }) => part !== "extension");
  const giving = groupBy(members, ({ type }) => typeName(type));
  for (const type of own)
    type.supplied = [...(type.supplied ?? []), ...(giving.get(type.name) ?? []).map(({ name }) => name)];
  for (const { name, line } of members.filter((each) => each.kind === "method" && /^[Nn]ew\p{Lu}/u.test(each.name))) {
    const made = name.slice("new".length);
    const type = own.find((each) => each.name.toLowerCase() === made.toLowerCase());
    if (type) type.supplied?.push(name);
    else types.push(extensionOf(made, line, { supplied: [name] }));
  }
}

/** A type that is declared once for each platform or build tag has the members of all. */
const BUILD_SUFFIX =
  /_(?:linux|windows|darwin|(?:free|net|open)bsd|android|ios|js|wasm|plan9|solaris|amd64|arm64|arm|386)\.go$/;

const valuesIn = (node: SyntaxNode): MemberFacts[] =>
  node.all("name").flatMap((name) =>
    memberAt(name, "field", {
      type: node.get("type")?.flatText,
      visibility: visibilityOf(name),
      isConstant: flag(node.type === "const_spec"),
    }),
  );

const DECLARATIONS: DeclarationRules = {
  identifiers: ["identifier", "type_identifier", "field_identifier", "package_identifier"],
  types: {
    type_spec: typeIn,
    type_alias: typeIn,
    const_spec: constantIn,
    method_declaration: (node) => addedTo(node.get("receiver")?.children[0]?.get("type"), functionIn(node)),
  },
  members: { function_declaration: functionIn, var_spec: valuesIn, const_spec: valuesIn },
  namespaces: { package_clause: (node) => ({ name: node.children[0]?.text ?? "" }) },
  imports: {
    import_spec(node) {
      const specifier = node.get("path")?.text.slice(1, -1) ?? "";
      const local = node.get("name")?.text ?? posix.basename(specifier.replace(/[/.]v\d+$/, "")).replace(/^go-/, "");
      return [
        {
          specifier,
          line: node.line,
          ...(local === "." ? { isWildcard: true } : { names: [{ imported: "*", local }] }),
        },
      ];
    },
  },
};

export async function extract({ path, text }: SourceFile): Promise<FileFacts> {
  const facts = readDeclarations(await parse("go", text), DECLARATIONS);
  const enums = new Set(
    facts.types.filter(({ part, members }) => part && members[0]?.isConstant).map(({ name }) => name),
  );
  const isVariant = BUILD_SUFFIX.test(path) || /^\/\/(?:go:| \+)build /m.test(text);
  for (const type of facts.types.filter(({ part }) => !part)) {
    if (type.kind === "alias" && enums.has(type.name)) Object.assign(type, { kind: "enum", isOpen: undefined });
    if (isVariant) type.part = "partial";
  }
  addMakers(facts);
  return facts;
}

const declared = namesAfter(
  /\btype\s+|\bfunc\s*\(\s*(?:[^\s*)[]+\s+)?\*?|\bconst\s+\w+\s+(?:=\s*)?|\bfunc\s+[Nn]ew(?=[A-Z])/,
);

export function mayDeclare(file: SourceFile): string[] {
  const grouped = Array.from(file.text.matchAll(/\b(type|const)\s*\(([^]*?)(?:\n\)|$)/g), ([, word, body = ""]) =>
    Array.from(
      body.matchAll(
        word === "type" ? /^\s*([^\s[]+)/gm : /(?:^\s*\S+[ \t]+(?=[^\s=]+[ \t]*=)|=[ \t]*(?=\w+\())([^\s=(]+)/gm,
      ),
      ([, name = ""]) => name,
    ),
  );
  return [...declared(file), ...grouped.flat()];
}

const packagesOf = weakMemo((code: Codebase) => {
  const files = groupBy(
    code.files.filter(({ path }) => /(?<!_test)\.go$/i.test(path)),
    ({ path }) => posix.dirname(path),
  );
  const importPathOf = (folder: string): string | undefined => {
    const module = /^module\s+"?([^\s"]+)/m.exec(code.readText(posix.join(folder, "go.mod")) ?? "")?.[1];
    const above = module ?? (folder === "." ? undefined : importPathOf(posix.dirname(folder)));
    // The standard library's module adds nothing to its paths.
    return module
      ? module.replace(/^std$/, "")
      : above === undefined
        ? undefined
        : posix.join(above, posix.basename(folder));
  };
  return groupBy(
    Array.from(files, ([folder, own]) => ({
      folder,
      importPath: importPathOf(folder),
      paths: own.map(({ path }) => path),
    })),
    ({ folder, importPath }) => posix.basename(importPath ?? folder),
  );
});

export function resolveImport({ import: { specifier }, code }: ImportRequest): ImportTarget {
  // With no go.mod, the end of the path is all there is to go by.
  const found = packagesOf(code)
    .get(posix.basename(specifier))
    ?.find(({ folder, importPath }) =>
      importPath === undefined
        ? `/${specifier}`.endsWith(`/${folder.replace(/^src\//, "")}`)
        : importPath === specifier,
    );
  return found ? { kind: "files", paths: found.paths, isNamespace: true } : { kind: "external" };
}

export { isBuiltIn, knownBases } from "./library.js";
export { read } from "./reading.js";
