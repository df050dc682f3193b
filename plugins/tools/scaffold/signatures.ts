import type { Member } from "../../../core/index.js";
import type { Shape } from "./hierarchy.js";
import { isUsable } from "./names.js";
import { type Scope, typeFor } from "./type-labels.js";

/** Every function has these already. */
const NEVER_STATIC = ["name", "length", "caller", "arguments"];

export interface Signature {
  name: string;
  type: string;
  /** Absent for a field. */
  parameters?: { name: string; type: string }[];
  visibility?: "private" | "protected";
  isStatic?: boolean;
  /** It has no body or value where it is declared. */
  isAbstract?: boolean;
  isOptional?: boolean;
}

export function signatureOf(member: Member, owner: Shape, types: Scope): Signature {
  const isStatic = member.isStatic && owner.kind !== "interface" && !NEVER_STATIC.includes(member.name);
  const scope = new Map([...types, ...(isStatic ? [] : owner.typeParameters.map((name) => [name, 0] as const))]);
  const isAbstract = owner.kind === "interface" || (owner.kind === "abstract" && member.isAbstract && !isStatic);
  const hidden = member.visibility === "private" || member.visibility === "protected" ? member.visibility : undefined;
  const names = new Set<string>();
  const parameters = (member.parameters ?? []).map(({ name = "", type }, index) => {
    // A lone word may be the parameter's type.
    const isType =
      type === undefined &&
      typeFor(name, scope) !== "unknown" &&
      (/^[A-Z]/.test(name) || !isUsable(name) || name === "int");
    const wanted = isType ? name.replace(/^./, (first) => first.toLowerCase()) : name;
    let free = isUsable(wanted) && !names.has(wanted) ? wanted : `arg${index + 1}`;
    while (names.has(free)) free += "_";
    names.add(free);
    return { name: free, type: typeFor(isType ? name : type, scope) };
  });
  return {
    name: member.name,
    type: member.kind === "method" && !member.type ? "void" : typeFor(member.type, scope),
    parameters: member.kind === "method" ? parameters : undefined,
    visibility:
      owner.kind === "interface" || owner.isContract ? undefined : hidden && isAbstract ? "protected" : hidden,
    isStatic,
    isAbstract,
  };
}

/** A parent's member as its child sees it. Type parameters of one name are passed on, and the others are `any`. */
export function inheritedAs(signature: Signature, parent: Shape, child: Shape): Signature {
  const bound = (type: string): string =>
    type.replace(/(?<![.\w])\w+/g, (word) =>
      parent.typeParameters.includes(word) && !child.typeParameters.includes(word) ? "any" : word,
    );
  return {
    ...signature,
    type: bound(signature.type),
    parameters: signature.parameters?.map((each) => ({ ...each, type: bound(each.type) })),
  };
}

/** An override takes its shape from what it overrides, and says more only where that left room. */
export function overriding(base: Signature, own: Signature): Signature {
  const narrowed = (wide: string, narrow: string | undefined): string =>
    wide === "any" && narrow && narrow !== "void" ? narrow : wide;
  return {
    ...base,
    type: narrowed(base.type, own.type),
    parameters: base.parameters?.map((each, index) => ({
      ...each,
      type: narrowed(each.type, own.parameters?.[index]?.type),
    })),
    isAbstract: own.isAbstract && base.isAbstract,
  };
}

export function areAlike(a: Signature, b: Signature): boolean {
  const keyOf = ({ type, parameters, visibility, isStatic, isOptional }: Signature): string =>
    JSON.stringify([type, parameters?.map((each) => each.type), visibility, !isStatic, !isOptional]);
  return keyOf(a) === keyOf(b);
}

export function lineFor(
  { name, type, parameters, visibility, isStatic, isAbstract, isOptional }: Signature,
  { kind }: Shape,
  failure: string,
): string {
  const isBare = kind === "interface" || (isAbstract && kind === "abstract" && !isOptional);
  const head = [
    visibility,
    isStatic && "static",
    isBare && kind !== "interface" && "abstract",
    kind === "interface" && name === "new" ? '"new"' : name,
  ]
    .filter(Boolean)
    .join(" ");
  if (!parameters) return `${head}${isOptional ? "?" : isBare || isStatic ? "" : "!"}: ${type};`;
  const call = `${head}(${parameters.map((each) => `${each.name}: ${each.type}`).join(", ")}): ${type}`;
  return isBare ? `${call};` : `${call} {\n    throw ${failure};\n  }`;
}
