import {
  type Codebase,
  type CodeMember,
  type CodeType,
  type Entity,
  fold,
  type Member,
  type Successor,
} from "../../../core/index.js";
import { type Candidate, likeliest, type Silence } from "../history/ranker.js";
import { isTelling } from "../resolvers/relevance.js";
import { drawnKeys, type Reading, readingsOf } from "./drawn-members.js";
import { clearlyDiffer } from "./type-shapes.js";

interface Guess {
  successor?: Successor;
  /** Some undrawn member is of its shape, and could be what it means. */
  hasFit: boolean;
}

/** What a missing member may be called in its type, where history names nothing. */
export async function guessAt(
  code: Codebase,
  type: CodeType,
  { entity, member, reading }: { entity: Entity; member: Member; reading: Reading },
  silence: Silence,
): Promise<Guess> {
  const [drawn, { declared }] = [drawnKeys(entity), await code.membersOf(type)];
  const mayBeConstant = type.facts.kind === "enum" || member.isStatic || !/\p{Ll}/u.test(reading.name);
  const undrawn = [...declared]
    .flatMap(([key, members]) => (drawn.has(key) ? [] : members))
    .filter(({ kind, isConstant }) => kind !== "constructor" && (mayBeConstant || !isConstant));
  const candidateOf = async (own: CodeMember): Promise<Candidate & { own: CodeMember }> => ({
    own,
    name: own.name,
    location: { path: own.path, line: own.line },
    fits:
      own.kind === member.kind &&
      (!member.parameters?.length || member.parameters.length === own.parameters?.length) &&
      !(reading.type && own.type && (await clearlyDiffer(code, reading.type, own.type, new Set()))),
  });
  const candidates = await Promise.all(undrawn.map(candidateOf));
  const hasFit = candidates.some(
    ({ own, name, fits }) =>
      (isTelling(name) || fold(name).startsWith(fold(reading.name))) &&
      !silence.elders?.includes(name) &&
      (member.kind === "field" ? fits : own.kind === "method"),
  );
  const alike = likeliest(reading.name, candidates, silence);
  const isOnlyOne = entity.members.every(
    (each) => each === member || readingsOf(each).some(({ name }) => declared.has(fold(name))),
  );
  if (alike || silence.elders || !isOnlyOne || !(reading.type ?? member.parameters?.length))
    return { successor: alike, hasFit };

  // With nothing alike in spelling, the one undrawn member of its shape is still a fair hint.
  const [lone, other] = candidates.filter(
    ({ own: { kind, owner, visibility } }) =>
      kind === member.kind && owner === type && (visibility !== "private" || member.visibility === "private"),
  );
  const isFair =
    lone?.fits && !other && (!reading.type || !lone.own.type || fold(reading.type) === fold(lone.own.type));
  return { successor: isFair ? { name: lone.name, location: lone.location, isSure: false } : undefined, hasFit };
}
