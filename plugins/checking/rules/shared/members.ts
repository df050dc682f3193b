import {
  type Codebase,
  type CodeMember,
  type CodeType,
  type Column,
  type Entity,
  fold,
  likeness,
  type Member,
  nameOf,
  simpleName,
  type Table,
} from "../../../../core/index.js";
import { isQuotedIn } from "./quoted.js";
import { isPrimitive } from "./types.js";

const CONSTRUCTOR_WORDS = new Set(["constructor", "init", "new", "ctor", "construct", "initialize"]);
/** Words that stand for what is left out. */
const FILLERS =
  /^(?:etc|todo|tbd|fields?|methods?|attributes?|properties|operations|getters?|setters?|gettersandsetters|getterssetters|others?|more)$/;
const ALIKE = 0.6;

/** One way to read a drawn member. */
export interface Reading {
  name: string;
  type?: string;
  /** Its name stands where the type was read, and the other way round. */
  isSwapped?: boolean;
}

type Lookup =
  | { status: "found"; reading: Reading; members: readonly CodeMember[] }
  | { status: "missing" | "unknown"; reading: Reading };

/** People write both `name: Type` and `Type: name`. The likelier reading comes first. */
export function readingsOf({ name, type, kind }: Pick<Member, "name" | "type" | "kind">): [Reading, ...Reading[]] {
  if (kind === "method" || !name || !type || simpleName(type) !== type) return [{ name, type }];
  const swapped = { name: type, type: name, isSwapped: true };
  if (isPrimitive(type) && !isPrimitive(name)) return [{ name, type }];
  // Go writes `Label string`.
  if (/^(?:string|bool|u?int\d*|float\d+|byte|rune|error)$/.test(name)) return [swapped, { name, type }];
  const isBackwards =
    /^[\p{Ll}_]/u.test(type) && !isPrimitive(type) && (isPrimitive(name) || /^\p{Lu}.*\p{Ll}/u.test(name));
  // `owner: Customer` must not pass for a member `customer` of the type `owner`.
  return isBackwards
    ? [swapped, { name, type }]
    : /^\p{Ll}/u.test(name) && /^\p{Lu}/u.test(type)
      ? [{ name, type }]
      : [{ name, type }, swapped];
}

/** What a drawn member is in the code. It holds if it holds for any of the types. */
export async function lookUp(
  code: Codebase,
  entity: Entity,
  member: Member,
  types: readonly CodeType[],
  isColumn: boolean,
): Promise<Lookup> {
  const readings = readingsOf(member);
  let isCertain = !FILLERS.test(fold(member.name)) || member.visibility !== undefined;
  for (const type of types) {
    const { declared, supplied, possible, isComplete } = await code.membersOf(type);
    for (const reading of readings) {
      const key = fold(reading.name);
      const isNamedAsType = member.kind === "method" && [type.name, nameOf(entity)].some((name) => fold(name) === key);
      const named = declared.get(key)?.filter(({ kind }) => kind !== "constructor" || member.kind === "method");
      const own = named?.length ? named : undefined;
      if (isNamedAsType || (member.kind === "method" && !own && CONSTRUCTOR_WORDS.has(key))) {
        // A generated constructor may take anything.
        if (possible.has("constructor")) return { status: "found", reading, members: [] };
        return {
          status: "found",
          reading,
          members: [
            ...(own ?? []),
            ...type.parts.flatMap(({ facts, file }) =>
              facts.members
                .filter(({ kind }) => kind === "constructor")
                .map((each) => ({ ...each, path: file.path, owner: type })),
            ),
          ],
        };
      }
      if (own) return { status: "found", reading, members: own };
      const isNested = type.file.facts.types.some(
        ({ name, outer }) => fold(name) === key && outer?.endsWith(type.name),
      );
      if (supplied.has(key) || isNested || standIns(entity, member, key, isColumn).some((each) => declared.has(each)))
        return { status: "found", reading, members: [] };
      if (possible.has(key) || (isColumn && isQuotedIn(code, type, reading.name))) isCertain = false;
    }
    isCertain &&= isComplete && !(await isProse(code, member, type));
  }
  return { status: isCertain ? "missing" : "unknown", reading: readings[0] };
}

/** The members that may fairly be drawn under another name: a getter as a property, a reference as its key. */
function standIns({ members }: Entity, { kind, visibility }: Member, key: string, isColumn: boolean): string[] {
  if (isColumn) return [key.replace(/id$/, ""), `get${key}`];
  const accessors = kind === "field" && visibility !== "private" ? [`get${key}`, `is${key}`, `set${key}`] : [];
  return accessors.filter((accessor) => !members.some(({ name }) => fold(name) === accessor));
}

/** `Notes:` and `Handles requests` have the shape of a field, but one is a heading and the other names no type. */
async function isProse(
  code: Codebase,
  { kind, type, visibility, typeRange, nameRange, name, range }: Member,
  owner: CodeType,
): Promise<boolean> {
  const isHeading = /^\p{L}\p{Ll}+$/u.test(name) && range.end > nameRange.end && owner.facts.kind !== "enum";
  if (kind === "field" && !visibility && !type) {
    // A box may also list a family of types.
    const isListed = /^\p{Lu}.*\p{Ll}/u.test(name) && owner.facts.kind !== "enum";
    return isHeading || (isListed && (await code.typesNamed(name)).some((each) => each.name === name));
  }
  if (kind !== "field" || visibility || !type || !/^\p{L}+$/u.test(type) || isPrimitive(type) || isPrimitive(name))
    return false;
  const isTwoWords = typeRange !== undefined && nameRange.start === typeRange.end + 1;
  return (
    isTwoWords &&
    !owner.facts.mentions?.includes(type) &&
    !(await code.isBuiltIn(type)) &&
    (await code.typesNamed(type)).length === 0
  );
}

export function columnFor({ columns }: Table, member: Member): { column: Column; reading: Reading } | undefined {
  for (const reading of readingsOf(member)) {
    const column = columns.find(({ name, aliases = [] }) =>
      [name, ...aliases].some((each) => fold(each) === fold(reading.name)),
    );
    if (column) return { column, reading };
  }
  return undefined;
}

/** The undrawn name that a missing one most looks like. `isSure`: no other comes close. */
export function likeliest<Named extends { name: string }>(
  name: string,
  undrawn: readonly Named[],
): { best: Named; isSure: boolean } | undefined {
  const [first, second] = [...new Map(undrawn.map((each) => [each.name, each])).values()]
    .map((best) => ({ best, score: likeness(name, best.name) }))
    .filter(({ score }) => score >= ALIKE)
    .sort((a, b) => b.score - a.score);
  return first && { best: first.best, isSure: !second || first.score - second.score > 0.15 };
}

export function drawnKeys({ members }: Entity): Set<string> {
  return new Set(members.flatMap(readingsOf).map(({ name }) => fold(name)));
}
