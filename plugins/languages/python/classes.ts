// Python has no keyword for a field, an interface or an enum: what a class does tells which it is.
import type { MemberFacts, TypeFacts } from "../../../core/index.js";
import { flag, isConstantName, memberAt, type NodeReader, type SyntaxNode } from "../tree-sitter/index.js";
import { mayHaveAnything } from "./dynamic.js";

const DEFINITIONS = ["function_definition", "class_definition", "lambda"];

export const visibilityOf = (name = ""): MemberFacts["visibility"] =>
  /^_(?!_.*__$)/.test(name) ? "private" : undefined;
export const decoratorsOf = (node: SyntaxNode): string =>
  (node.parent?.childrenOfType("decorator") ?? []).map(({ text }) => text.replace(/\(.*/s, "")).join(" ");
export const annotation = (node: SyntaxNode | undefined): string | undefined => node?.flatText.replace(/["']/g, "");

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

export function variablesIn(assignment: SyntaxNode): MemberFacts[] {
  return targetsOf(assignment).flatMap((target) => (target.type === "identifier" ? fieldAt(target, assignment) : []));
}

export function classIn(node: SyntaxNode, reader: NodeReader): TypeFacts | undefined {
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
  const declared = statements.flatMap((each) => reader.membersIn(each));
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
export function literalsIn(node: SyntaxNode): TypeFacts | undefined {
  const [name, value] = [node.get("left"), node.get("right")];
  if (!name || !value || node.closest(...DEFINITIONS) || !/^(?:\w+\.)?Literal\[/.test(value.text)) return undefined;
  return {
    name: name.text,
    kind: "enum",
    line: name.line,
    members: value.descendants(["string_content"]).flatMap((each) => memberAt(each, "field", { isConstant: true })),
  };
}
