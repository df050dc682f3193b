import {
  absent,
  type Absent,
  type Answer,
  type Codebase,
  type CodeMember,
  type CodeType,
  type Declared,
  type Entity,
  fold,
  type Member,
  type Successor,
  unknown,
} from "../../../core/index.js";
import { likeliest, withoutRivals } from "../history/ranker.js";
import { wordPattern } from "../history/source-text.js";
import { fateOfMember } from "../resolvers/former-members.js";
import { folderOf } from "../resolvers/modules.js";
import type { Case } from "../resolvers/resolve.js";
import { about, doubtAbout } from "./about.js";
import { columnOf } from "./columns.js";
import { drawnKeys, lookUp, type Reading, readingsOf } from "./drawn-members.js";
import { clearlyDiffer } from "./type-shapes.js";

type Types = readonly [CodeType, ...CodeType[]];

/** What each of a box's members is in the code. They are asked together, since two cannot have one successor. */
export async function membersOf(current: Case, entity: Entity): Promise<Map<Member, Answer<Declared>>> {
  const ask = (member: Member): Promise<Answer<Declared>> =>
    about(current, entity.qualified, readingsOf(member)[0].name, (target) => {
      if (target.is === "types") return memberOf(current, entity, member, target.types);
      return target.is === "table" ? columnOf(current, entity, member, target) : unknown(doubtAbout(target));
    });
  const answers = new Map(await Promise.all(entity.members.map(async (each) => [each, await ask(each)] as const)));
  const gone = [...answers].filter((pair): pair is [Member, Absent<Declared>] => pair[1].is === "absent");
  // Overloads are drawn one by one, and share their fate.
  const successors = withoutRivals(new Map(gone.map(([{ name }, { successor }]) => [name, successor])));
  for (const [member, answer] of gone) {
    if (answer.successor && !answer.removedIn)
      answers.set(member, { ...answer, successor: successors.get(member.name) });
  }
  return answers;
}

async function memberOf(current: Case, entity: Entity, member: Member, types: Types): Promise<Answer<Declared>> {
  const { code, diagram, history } = current;
  const plain = await lookUp(code, entity, member, types, diagram.kind === "er");
  if (plain.is === "found" || (plain.is === "absent" ? plain.instead : ["prose", "unseen"].includes(plain.why)))
    return plain;
  const [[type], [reading]] = [types, readingsOf(member)];
  const { location } = type;
  const fate = await fateOfMember(current, type, reading.name);
  const drawn = drawnKeys(entity);
  // Where the new name is drawn too, the old line has only to go.
  const heir = fate?.successor && !drawn.has(fold(fate.successor.name)) ? fate.successor : undefined;
  const gone = { location, removedIn: fate?.removedIn, successor: heir };
  if (heir?.isSure) return absent(gone);

  if (plain.is === "unknown") {
    // A library's base may supply any name, but nothing private, and hardly one that this type itself gave up.
    const isOwn = plain.why === "outside" && (fate !== undefined || member.visibility === "private");
    return isOwn && !types.some((each) => usesAsOwn(code, each, reading.name))
      ? absent({ ...gone, strength: "weak" })
      : plain;
  }
  // A file is drawn with whatever it takes and uses.
  const isUsed = type.facts.kind === "module" && !fate && type.facts.mentions?.includes(reading.name);
  if (isUsed || (member.kind === "method" && (await standsBeside(code, type, reading.name))))
    return unknown("indirect");
  const silence = { elders: fate?.elders, isStrict: await history.isTelling() };
  const successor = heir ?? (await likelyHeir(code, type, { entity, member, reading }, silence));
  // A shape that is drawn as a class is often one view of a record which a schema or a server defines.
  const isView = silence.isStrict && type.facts.isStructural && entity.kind === "class";
  const isLoose =
    !fate &&
    (isView ||
      types.some((each) => usesAsOwn(code, each, reading.name)) ||
      (await isInSubtype(code, type, reading.name)));
  return absent({ ...gone, successor, strength: isLoose ? "weak" : "exact" });
}

/** Whether the type treats a name as its member, which it then gets in a way that we do not follow. */
function usesAsOwn(code: Codebase, { parts }: CodeType, name: string): boolean {
  const use = new RegExp(String.raw`(?:\b(?:this|self|cls|prototype)(?:\.|->|::)|@)${wordPattern(name).source}`, "u");
  return parts.some(({ facts, file }) => facts.mentions?.includes(name) && use.test(code.readText(file.path) ?? ""));
}

/** A function of the type's own file or package is often drawn in its box: `NewCart`, or a helper. */
async function standsBeside(code: Codebase, { file }: CodeType, name: string): Promise<boolean> {
  const isKin = (path: string): boolean => folderOf({ path }) === folderOf(file);
  const kin = file.language.hasSplitTypes ? (await code.within(isKin).filesHolding([name])).get(name) : undefined;
  return [file, ...(await code.factsOf(kin ?? []))].some(({ facts }) =>
    facts.members?.some((member) => member.name === name),
  );
}

/** An interface is often drawn with what its implementations have. */
async function isInSubtype(code: Codebase, type: CodeType, name: string): Promise<boolean> {
  if (type.facts.kind !== "interface" && !type.facts.isAbstract) return false;
  return (await code.descendantsOf(type)).some(({ facts }) => facts.members.some((each) => each.name === name));
}

async function likelyHeir(
  code: Codebase,
  type: CodeType,
  { entity, member, reading }: { entity: Entity; member: Member; reading: Reading },
  silence: Parameters<typeof likeliest>[2],
): Promise<Successor | undefined> {
  const drawn = drawnKeys(entity);
  const mayBeConstant = type.facts.kind === "enum" || member.isStatic || !/\p{Ll}/u.test(reading.name);
  const undrawn = [...(await code.membersOf(type)).declared]
    .flatMap(([key, members]) => (drawn.has(key) ? [] : members))
    .filter(({ kind, isConstant }) => kind !== "constructor" && (mayBeConstant || !isConstant));
  const fits = async ({ kind, type: actual, parameters }: CodeMember): Promise<boolean> =>
    kind === member.kind &&
    (!member.parameters?.length || member.parameters.length === parameters?.length) &&
    !(reading.type && actual && (await clearlyDiffer(code, reading.type, actual, new Set())));
  const candidateOf = async (each: CodeMember): Promise<Successor & { fits: boolean }> => ({
    name: each.name,
    location: { path: each.path, line: each.line },
    fits: await fits(each),
    isSure: false,
  });
  const alike = likeliest(reading.name, await Promise.all(undrawn.map(candidateOf)), silence);
  const { declared } = await code.membersOf(type);
  const isOnlyOne = entity.members.every(
    (each) => each === member || readingsOf(each).some(({ name }) => declared.has(fold(name))),
  );
  if (alike || silence?.elders || !isOnlyOne || !(reading.type ?? member.parameters?.length)) return alike;
  // With nothing alike in spelling, the one undrawn member of its shape is still a fair hint.
  const [lone, other] = undrawn.filter(
    ({ kind, owner, visibility }) =>
      kind === member.kind && owner === type && (visibility !== "private" || member.visibility === "private"),
  );
  const isOfItsType = !reading.type || !lone?.type || fold(reading.type) === fold(lone.type);
  return lone && !other && isOfItsType && (await fits(lone)) ? candidateOf(lone) : undefined;
}
