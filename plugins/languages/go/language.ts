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
  emptyBases,
  flag,
  ifBlock,
  type Local,
  loopBlock,
  memberAt,
  namesAfter,
  oneOfWords,
  parse,
  readCalls,
  readDeclarations,
  switchBlock,
  type SyntaxNode,
} from "../tree-sitter/index.js";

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
      supplied: heritage.map((each) => each.name.replace(/.*\./, "")),
    };
  }
  const isNamed = /^(?:type_identifier|qualified_type|generic_type)$/.test(shape.type) && !isBuiltIn(shape.text);
  return { ...base, kind: "alias", members: [], heritage: isNamed ? [embedded(shape, "includes")] : [] };
}

function extensionOf(type: SyntaxNode | undefined, members: MemberFacts[]): TypeFacts | undefined {
  const name = typeName(type?.text);
  return type && name && !name.includes(".") && !isBuiltIn(name)
    ? { name, kind: "class", part: "extension", line: type.line, members }
    : undefined;
}

/** A constant with no type of its own repeats the one above it, which is how Go writes an enum. */
function constantIn(node: SyntaxNode): TypeFacts | undefined {
  const specs = node.childrenOfType("const_spec");
  const type = specs.find((spec) => spec.get("type"))?.get("type");
  const own = specs.filter((spec) => (spec.get("type") ?? type)?.text === type?.text);
  return extensionOf(
    type,
    own.flatMap((spec) => spec.all("name").flatMap((name) => memberAt(name, "field", { isStatic: true }))),
  );
}

const valuesIn = (node: SyntaxNode): MemberFacts[] =>
  node
    .all("name")
    .flatMap((name) => memberAt(name, "field", { type: node.get("type")?.flatText, visibility: visibilityOf(name) }));

const DECLARATIONS: DeclarationRules = {
  identifiers: ["identifier", "type_identifier", "field_identifier", "package_identifier"],
  types: {
    type_spec: typeIn,
    type_alias: typeIn,
    const_declaration: constantIn,
    method_declaration: (node) => extensionOf(node.get("receiver")?.children[0]?.get("type"), functionIn(node)),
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

export async function extract({ text }: SourceFile): Promise<FileFacts> {
  const facts = readDeclarations(await parse("go", `${text}\n`), DECLARATIONS);
  for (const type of facts.types.filter(({ part }) => !part)) {
    const constants = facts.types
      .filter(({ part, name, members }) => part && name === type.name && members[0]?.kind === "field")
      .flatMap(({ members }) => members);
    if (type.kind === "alias" && constants.length > 0) type.kind = "enum";
    // `StatusOpen` is drawn as `Open`, and `NewCart` as a member of `Cart`.
    const makers = (facts.members ?? []).filter(
      (member) =>
        member.kind === "method" &&
        (typeName(member.type) === type.name || member.name.toLowerCase() === `new${type.name.toLowerCase()}`),
    );
    type.supplied = [
      ...(type.supplied ?? []),
      ...constants.map(({ name }) => name.replace(type.name, "")),
      ...makers.map(({ name }) => name),
    ];
  }
  return facts;
}

const declared = namesAfter(/\btype\s+|\bfunc\s*\(\s*(?:[^\s*)[]+\s+)?\*?|\bconst\s+\w+\s+/);

export function mayDeclare(file: SourceFile): string[] {
  const grouped = Array.from(file.text.matchAll(/\b(type|const)\s*\(([^]*?)(?:\n\)|$)/g), ([, word, body = ""]) =>
    Array.from(
      body.matchAll(word === "type" ? /^\s*([^\s[]+)/gm : /^\s*\S+[ \t]+([^\s=]+)[ \t]*=/gm),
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

export const isBuiltIn = oneOfWords(
  "any bool byte comparable error float32 float64 int int8 int16 int32 int64 rune string uint uint8 uint16 uint32 uint64 uintptr",
);
export const knownBases = {
  ...emptyBases("any comparable"),
  error: ["Error"],
  Stringer: ["String"],
  Mutex: ["Lock", "Unlock", "TryLock"],
  RWMutex: ["Lock", "Unlock", "TryLock", "RLock", "RUnlock", "TryRLock", "RLocker"],
};
