// A Ruby class is a body of code that runs, and what it declares depends on the order of its lines.
import type { Heritage, TypeFacts, Visibility } from "../../../core/index.js";
import { flag, memberAt, type NodeReader, plainName, type SyntaxNode, words } from "../tree-sitter/index.js";
import { isDeclaring, isMixing, mayDefineAnything, mixedInBy, namesGivenTo } from "./metaprogramming.js";

const FACTORY = /^(?:Struct\.new|Data\.define|Class\.new|Module\.new)$/;
const NESTED = ["class", "module"];

export const constructed = (node: SyntaxNode | undefined): string | undefined =>
  node?.get("method")?.text === "new" && /^[\p{Lu}:][\p{L}\p{N}_:]*$/u.test(node.get("receiver")?.text ?? "")
    ? plainName(node.get("receiver")?.text ?? "")
    : undefined;
const factoryOf = (node: SyntaxNode | undefined): boolean =>
  FACTORY.test(`${node?.get("receiver")?.text}.${node?.get("method")?.text}`);

/** Reads a class body from top to bottom, since `private` holds for what follows it. */
function readBody(
  body: SyntaxNode | undefined,
  type: TypeFacts & { heritage: Heritage[] },
  reader: NodeReader,
  isStatic?: true,
): void {
  let visibility: Visibility | undefined;
  for (const node of body?.descendants(
    ["method", "singleton_method", "singleton_class", "call", "identifier", "assignment", "alias"],
    [...NESTED, "method", "singleton_method", "singleton_class", "assignment", "alias"],
  ) ?? []) {
    const word = node.type === "call" && !node.get("receiver") ? (node.get("method")?.text ?? "") : "";
    if (node.type === "identifier" && node.parent === body && /^(?:private|protected|public)$/.test(node.text))
      visibility = node.text === "public" ? undefined : (node.text as Visibility);
    else if (node.type.endsWith("method"))
      type.members.push(
        ...reader.membersIn(node).map((each) => (each.isStatic ? each : { ...each, visibility, isStatic })),
      );
    else if (node.type === "singleton_class") readBody(node.get("body"), type, reader, true);
    else if (node.type === "alias") type.members.push(...memberAt(node.get("name"), "method"));
    else if (node.get("left")?.type === "constant")
      type.members.push(...memberAt(node.get("left"), "field", { isStatic: true, isConstant: true }));
    else if (isMixing(word)) type.heritage.push(...mixedInBy(node));
    else if (isDeclaring(word)) type.members.push(...namesGivenTo(node).map((each) => ({ ...each, visibility })));
  }
}

export function typeIn(node: SyntaxNode, reader: NodeReader): TypeFacts | undefined {
  const value = node.get("right");
  const name = node.type === "assignment" ? factoryOf(value) && node.get("left") : node.get("name");
  if (!name) return undefined;
  const path = plainName(name.text).split(".");
  const around: string[] = [];
  for (let above = node.closest(...NESTED); above; above = above.closest(...NESTED))
    around.unshift(plainName(above.get("name")?.text ?? ""));
  const parent = node.get("superclass")?.children[0];
  const factory = [value, parent].find(factoryOf);
  const base = factory ? factory.get("arguments")?.child("constant", "scope_resolution") : parent;
  const body = node.get("body") ?? value?.get("block")?.get("body");
  const type: TypeFacts & { heritage: Heritage[] } = {
    name: path.at(-1) ?? "",
    // Any class can be opened again.
    part: "partial",
    kind: node.type === "module" ? "module" : "class",
    alsoKinds: ["interface", "abstract", "enum"],
    line: name.line,
    outer: [...around, ...path.slice(0, -1)].join(".") || undefined,
    isExported: true,
    heritage: base
      ? [
          {
            name: /constant|scope_resolution/.test(base.type) ? plainName(base.text) : "?",
            kind: "extends",
            line: base.line,
          },
        ]
      : [],
    members: namesGivenTo(factory),
    possible:
      factory &&
      words(
        "constructor members to_a to_h values values_at each each_pair dig size length with deconstruct deconstruct_keys",
      ),
  };
  readBody(body, type, reader);
  // By custom, a module extends whatever includes it with this one.
  readBody(
    body
      ?.childrenOfType("module")
      .find((each) => each.get("name")?.text === "ClassMethods")
      ?.get("body"),
    type,
    reader,
    true,
  );
  const known = new Set(type.members.map((member) => member.name));
  for (const variable of body?.descendants(["instance_variable", "class_variable"], NESTED) ?? []) {
    const field = variable.text.replace(/^@+/, "");
    const made = variable.field === "left" ? constructed(variable.parent?.get("right")) : undefined;
    if (!known.has(field) && known.add(field))
      type.members.push({ name: field, kind: "field", line: variable.line, type: made, visibility: "private" });
  }
  const hasComputedFields = factory?.get("arguments")?.has("splat_argument");
  return { ...type, isOpen: flag(known.has("method_missing") || hasComputedFields || mayDefineAnything(body)) };
}
