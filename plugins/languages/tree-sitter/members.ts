import type { ImportFacts, MemberFacts, TypeFacts, Visibility } from "../../../core/index.js";
import type { SyntaxNode } from "./syntax-node.js";
import { lastName } from "./type-names.js";

/** Facts leave out what is false. */
export function flag(value: unknown): true | undefined {
  return value ? true : undefined;
}

/** A member named by a node, as a list, since a broken tree may lack the node. */
export function memberAt(
  name: SyntaxNode | undefined,
  kind: MemberFacts["kind"],
  rest: Partial<MemberFacts> = {},
): MemberFacts[] {
  return name?.text ? [{ name: name.text, kind, line: name.line, ...rest }] : [];
}

/** Languages with no word for a constant write its name in capitals. */
export function isConstantName(name = ""): boolean {
  return /^_*\p{Lu}[\p{Lu}\p{N}_]+$/u.test(name);
}

/** What a file adds to a type that may be declared anywhere. */
export function extensionOf(name: string, line: number, added: Partial<TypeFacts>): TypeFacts {
  return { name, kind: "class", part: "extension", line, members: [], ...added };
}

export function visibilityIn(modifiers: readonly string[], fallback?: Visibility): Visibility | undefined {
  if (modifiers.includes("public")) return undefined;
  if (modifiers.includes("protected")) return "protected";
  return modifiers.includes("private") ? "private" : modifiers.includes("internal") ? "package" : fallback;
}

/** The import of one thing by its full name. */
export function importOf(specifier: string, line: number, alias?: string): ImportFacts {
  const imported = lastName(specifier);
  return { specifier, line, names: [{ imported, local: alias ?? imported }] };
}
