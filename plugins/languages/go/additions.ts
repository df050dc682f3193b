// Go declares a type's methods, constants and constructors apart from it.
import {
  type FileFacts,
  groupBy,
  type MemberFacts,
  type SourceFile,
  type TypeFacts,
  weakMemo,
} from "../../../core/index.js";
import { extensionOf, find, memberAt, type SyntaxNode } from "../tree-sitter/index.js";
import { isBuiltIn } from "./library.js";

export const typeName = (written: string | undefined): string | undefined =>
  /^[*&(]*([\p{L}_][\p{L}\p{N}_.]*)/u.exec(written ?? "")?.[1];

export function addedTo(type: SyntaxNode | undefined, members: MemberFacts[]): TypeFacts | undefined {
  const name = typeName(type?.text);
  return type && name && !name.includes(".") && !isBuiltIn(name)
    ? extensionOf(name, type.line, { members })
    : undefined;
}

/** A constant with neither type nor value repeats the one above it, which is how Go writes an enum. */
export function constantIn(node: SyntaxNode): TypeFacts | undefined {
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
      const converted = find(spec, "value: 0 function:");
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

export function completeTypes(facts: FileFacts, { path, text }: SourceFile): void {
  const enums = new Set(
    facts.types.filter(({ part, members }) => part && members[0]?.isConstant).map(({ name }) => name),
  );
  const isVariant = BUILD_SUFFIX.test(path) || /^\/\/(?:go:| \+)build /m.test(text);
  for (const type of facts.types.filter(({ part }) => !part)) {
    if (type.kind === "alias" && enums.has(type.name)) Object.assign(type, { kind: "enum", isOpen: undefined });
    if (isVariant) type.part = "partial";
  }
  addMakers(facts);
}
