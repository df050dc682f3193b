import {
  type CodeType,
  drawnMember,
  fold,
  groupBy,
  isTestCode,
  type Member,
  type MemberFacts,
  simpleName,
} from "../../../core/index.js";

/** A taller box is a wall. One that is cut shows so few that nobody takes it for whole. */
const MAX_MEMBERS = 20;
const CUT_TO = 15;
/** Longer text makes a box wider than a page. */
const MAX_TYPE_CHARS = 48;
const MAX_PARAMETER_CHARS = 44;

/** The members worth a line, fields first: all that is public, and the state and hooks behind it as room allows. */
export function membersOf(type: CodeType, isWhole: boolean): { members: Member[]; isCut: boolean } {
  const declared = type.parts
    .filter(({ file }) => !isTestCode(file.path, type.location.path) || file === type.file)
    .flatMap(({ facts }) => facts.members)
    .map((member) => ({ ...member, name: member.name.replace(/^[#@]+/, "") }))
    .filter(
      ({ kind, name }) =>
        kind !== "constructor" && simpleName(name.replace(/[?!]$/, "")) !== undefined && fold(name) !== "",
    )
    .filter(({ kind, visibility }) => isWhole || kind === "field" || visibility !== "private");
  // Of overloads, and of a field and its accessor, the most public speaks for all.
  const isPublic = ({ visibility = "public" }: MemberFacts): boolean => visibility === "public";
  const distinct = [...groupBy(declared, ({ name }) => name).values()].flatMap(
    (same) => same.find(isPublic) ?? same[0] ?? [],
  );
  const shown = distinct.filter(isPublic);
  const inner = distinct.filter((member) => !isPublic(member) && (isWhole || !member.isStatic));
  const kept = new Set(
    isWhole ? distinct : shown.length > MAX_MEMBERS ? fewOf(shown) : [...shown, ...inner].slice(0, MAX_MEMBERS),
  );
  const members = distinct.filter((member) => kept.has(member)).map((member) => drawn(member, type));
  return {
    members: [...members.filter(({ kind }) => kind === "field"), ...members.filter(({ kind }) => kind !== "field")],
    isCut: kept.size < shown.length + inner.length,
  };
}

/** Fields and methods share the room. */
function fewOf(members: readonly MemberFacts[]): MemberFacts[] {
  return [...groupBy(members, ({ kind }) => kind).values()]
    .flatMap((same) => same.map((member, turn) => ({ member, turn: member.name.startsWith("__") ? Infinity : turn })))
    .sort((a, b) => a.turn - b.turn || 0)
    .slice(0, CUT_TO)
    .map(({ member }) => member);
}

function drawn(facts: MemberFacts, owner: CodeType): Member {
  const member = drawnMember(facts);
  if (owner.facts.kind === "enum" && facts.kind === "field" && !facts.type)
    return { ...member, visibility: undefined, isStatic: undefined };
  const spellings = [member.parameters, member.parameters?.map(({ name, type }) => (name ? { name } : { type }))];
  const lengthOf = (list: Member["parameters"] = []): number =>
    list.flatMap(({ name, type }) => [name ?? [], type ?? []].flat()).join(", ").length;
  return {
    ...member,
    type: member.type && member.type.length <= MAX_TYPE_CHARS ? member.type : undefined,
    parameters: spellings.find((list) => lengthOf(list) <= MAX_PARAMETER_CHARS),
  };
}
