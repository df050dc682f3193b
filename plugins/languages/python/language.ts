import type { FileFacts, ImportFacts, MemberFacts, SourceFile, TypeFacts } from "../../../core/index.js";
import {
  type DeclarationRules,
  flag,
  isConstantName,
  memberAt,
  namesAfter,
  parse,
  readCalls,
  readDeclarations,
  type SyntaxNode,
} from "../tree-sitter/index.js";
import { CALLS, typeNamedBy } from "./calls.js";
import { addChangesFromOutside, mayChange, mayHaveAnything } from "./dynamic.js";

export { read } from "./reading.js";
export { resolveImport } from "./resolve-import.js";

const DEFINITIONS = ["function_definition", "class_definition", "lambda"];

const visibilityOf = (name = ""): MemberFacts["visibility"] => (/^_(?!_.*__$)/.test(name) ? "private" : undefined);
const decoratorsOf = (node: SyntaxNode): string =>
  (node.parent?.childrenOfType("decorator") ?? []).map(({ text }) => text.replace(/\(.*/s, "")).join(" ");
const annotation = (node: SyntaxNode | undefined): string | undefined => node?.flatText.replace(/["']/g, "");

function functionIn(node: SyntaxNode, isMethod: boolean): MemberFacts[] {
  const [name, decorators] = [node.get("name"), decoratorsOf(node)];
  const all = (node.get("parameters")?.children ?? [])
    .filter(({ type }) => !type.endsWith("_separator"))
    .map((each) => ({
      name: /[\p{L}_][\p{L}\p{N}_]*/u.exec(each.text)?.[0],
      type: annotation(each.get("type")),
      isOptional: flag(each.get("value")),
      isRest: flag(each.text.startsWith("*")),
    }));
  const parameters = isMethod && !decorators.includes("staticmethod") ? all.slice(1) : all;
  const isProperty = /property|\.(?:setter|getter|deleter)\b/.test(decorators);
  return memberAt(name, isProperty ? "field" : isMethod && name?.text === "__init__" ? "constructor" : "method", {
    type: /\.(?:setter|deleter)\b/.test(decorators) ? undefined : annotation(node.get("return_type")),
    parameters: isProperty ? undefined : parameters,
    visibility: visibilityOf(name?.text),
    isStatic: flag(/staticmethod|classmethod/.test(decorators)),
    isAbstract: flag(decorators.includes("abstract")),
    calls: readCalls(
      node.get("body"),
      CALLS,
      parameters.map((each) => ({ name: each.name, type: typeNamedBy(each.type) })),
    ),
  });
}

function targetsOf(assignment: SyntaxNode): SyntaxNode[] {
  const left = assignment.get("left");
  return !left
    ? []
    : /pattern|tuple|list/.test(left.type)
      ? left.descendants(["identifier", "attribute"], ["attribute", "subscript"])
      : [left];
}

function fieldAt(name: SyntaxNode | undefined, assignment: SyntaxNode): MemberFacts[] {
  const value = assignment.get("right");
  const given = assignment
    .closest("function_definition")
    ?.get("parameters")
    ?.children.find((each) => (each.get("name") ?? each.children[0])?.text === value?.text);
  const made =
    value?.type === "call"
      ? /^(?![A-Z_]+$|\w*(?:Field|Column)$)\p{Lu}[\p{L}\p{N}_]*$/u.exec(value.get("function")?.text ?? "")?.[0]
      : undefined;
  return memberAt(name, "field", {
    type: annotation(assignment.get("type") ?? given?.get("type")) ?? made,
    visibility: visibilityOf(name?.text),
    isConstant: flag(isConstantName(name?.text)),
  });
}

function variablesIn(assignment: SyntaxNode): MemberFacts[] {
  return targetsOf(assignment).flatMap((target) => (target.type === "identifier" ? fieldAt(target, assignment) : []));
}

function classIn(node: SyntaxNode): TypeFacts | undefined {
  const [name, body] = [node.get("name"), node.get("body")];
  if (!name || !body) return undefined;
  const listed = node.get("superclasses")?.children ?? [];
  const heritage = listed
    .filter(({ type }) => type !== "keyword_argument")
    .map((base) => ({
      name: /^[\p{L}\p{N}_.]+(?=\[|$)/u.exec(base.text)?.[0] ?? "?",
      kind: "extends" as const,
      line: base.line,
    }));
  const derives = (pattern: RegExp): boolean => heritage.some((base) => pattern.test(base.name));
  const statements = body.descendants(["function_definition", "assignment"], DEFINITIONS);
  const declared = statements.flatMap((each) =>
    each.type === "assignment" ? variablesIn(each) : functionIn(each, true),
  );
  const known = new Set(declared.map((member) => member.name));
  const assigned = body
    .descendants(["assignment"], ["class_definition"])
    .flatMap((assignment) =>
      targetsOf(assignment).flatMap((target) =>
        /^(?:self|cls)$/.test(target.get("object")?.text ?? "") ? fieldAt(target.get("attribute"), assignment) : [],
      ),
    );
  const isProtocol = derives(/(?:^|\.)Protocol$/);
  const isAbstract =
    derives(/(?:^|\.)ABC$/) ||
    listed.some(({ text }) => text.includes("ABCMeta")) ||
    declared.some((member) => member.isAbstract);
  const isEnum = derives(/(?:Enum|Flag|Choices)$/);
  const slots =
    statements
      .find((each) => each.get("left")?.text === "__slots__")
      ?.descendants(["string_content"])
      .map(({ text }) => text) ?? [];
  return {
    name: name.text,
    kind: isProtocol ? "interface" : isEnum ? "enum" : "class",
    line: name.line,
    isAbstract: flag(isAbstract),
    // Python has no keyword for these, and a base that only raises plays the part.
    alsoKinds:
      isAbstract ||
      derives(/TypedDict$/) ||
      body.text.includes("NotImplementedError") ||
      declared.every(({ kind, calls }) => kind !== "field" && !calls?.length)
        ? ["interface", "abstract"]
        : undefined,
    isStructural: flag(isProtocol),
    isExported: flag(!name.text.startsWith("_")),
    isOpen: flag(mayHaveAnything(node)),
    heritage,
    members: [
      ...declared.map((each) =>
        isEnum && each.kind === "field" && !each.calls ? { ...each, isConstant: true } : each,
      ),
      ...assigned.filter((member) => !known.has(member.name) && known.add(member.name)),
    ],
    // A decorator or a library's base writes the constructor from the fields.
    possible: !known.has("__init__") && (heritage.length > 0 || decoratorsOf(node)) ? ["constructor"] : undefined,
    supplied: [...slots, ...(isEnum ? ["name", "value"] : [])],
  };
}

/** `Colour = Literal["red", "green"]` is an enum. */
function literalsIn(node: SyntaxNode): TypeFacts | undefined {
  const [name, value] = [node.get("left"), node.get("right")];
  if (!name || !value || node.closest(...DEFINITIONS) || !/^(?:\w+\.)?Literal\[/.test(value.text)) return undefined;
  return {
    name: name.text,
    kind: "enum",
    line: name.line,
    members: value.descendants(["string_content"]).flatMap((each) => memberAt(each, "field", { isConstant: true })),
  };
}

function importsIn(node: SyntaxNode): ImportFacts[] {
  const { line } = node;
  const named = node
    .all("name")
    .map((each) => ({ path: (each.get("name") ?? each).text, alias: each.get("alias")?.text }));
  const specifier = node.get("module_name")?.text;
  if (specifier === undefined)
    return named.map(({ path, alias }) => ({
      specifier: path,
      line,
      names: [{ imported: "*", local: alias ?? path.replace(/\..*/, "") }],
    }));
  // Whatever a module imports, others can import from it.
  return [
    {
      specifier,
      line,
      isReExport: true,
      isWildcard: flag(node.has("wildcard_import")),
      names: named.map(({ path, alias }) => ({ imported: path, local: alias ?? path })),
    },
  ];
}

const DECLARATIONS: DeclarationRules = {
  identifiers: ["identifier"],
  types: { class_definition: classIn, assignment: literalsIn },
  members: {
    function_definition: (node) => functionIn(node, false),
    assignment: variablesIn,
    type_alias_statement: (node) => memberAt(node.get("left")?.descendants(["identifier"])[0], "field"),
  },
  imports: { import_statement: importsIn, import_from_statement: importsIn },
};

export async function extract({ text }: SourceFile): Promise<FileFacts> {
  const tree = await parse("python", text);
  const facts = readDeclarations(tree, DECLARATIONS);
  const statements = tree.root.children.filter((each) => !each.type.endsWith("_definition") && !each.has("assignment"));
  facts.calls = readCalls(statements, CALLS);
  // A type that is named in quotes, since it is declared later, is mentioned all the same.
  for (const type of facts.types) {
    const written = type.members
      .flatMap((member) => [member, ...(member.parameters ?? [])])
      .flatMap((each) => (each.type?.includes("Literal") ? [] : (each.type?.match(/[\p{L}_][\p{L}\p{N}_]*/gu) ?? [])));
    type.mentions = [...new Set([...(type.mentions ?? []), ...written])];
  }
  addChangesFromOutside(tree.root, facts);
  return facts;
}

const declared = namesAfter(/\bclass\s+|(?<![^\n])(?=\w+\s*(?::[^=\n]*)?=\s*(?:\w+\.)?Literal\[)/);

export const mayDeclare = (file: SourceFile): string[] => [...declared(file), ...mayChange(file.text)];

export { generatingBases, isBuiltIn, knownBases, universalMembers } from "./library.js";
