import {
  type CodeMember,
  type Entity,
  fold,
  type Match,
  type Member,
  nameOf,
  type Problem,
  type Resolved,
  type Rule,
  type RuleContext,
} from "../../../core/index.js";
import { columnFor, drawnKeys, likeliest, lookUp, type Reading, readingsOf } from "./shared/members.js";
import { clearlyDiffer } from "./shared/types.js";

export const missingMember: Rule = {
  name: "missing-member",
  severity: "error",
  description: "A drawn field, method, constant or column must be declared or inherited.",
  kinds: ["class", "er"],
  async *check(context) {
    for (const match of context.matches.values()) {
      if (match.status === "declared") yield* ofType(context, match);
      if (match.status === "table") yield* ofTable(context, match);
    }
  },
};

async function* ofType(
  { code, diagram, verify, renamedFrom }: RuleContext,
  { entity, types, atMost }: Resolved,
): AsyncIterable<Problem> {
  const missing: { member: Member; reading: Reading }[] = [];
  for (const member of entity.members) {
    const { status, reading } = await lookUp(code, entity, member, types, diagram.kind === "er");
    if (status === "found") verify(member);
    if (status === "missing") missing.push({ member, reading });
  }
  const [type] = types;
  const drawn = drawnKeys(entity);
  const { declared } = await code.membersOf(type);
  const undrawn = [...declared]
    .flatMap(([key, members]) => (drawn.has(key) ? [] : members))
    .filter(({ kind }) => kind !== "constructor");
  const guesses = missing.map(
    ({ member, reading }) =>
      likeliest(
        reading.name,
        undrawn.filter(({ kind }) => kind === member.kind),
      ) ?? likeliest(reading.name, undrawn),
  );

  for (const [index, { member, reading }] of missing.entries()) {
    const fits = async ({ kind, type: actual, parameters }: CodeMember): Promise<boolean> =>
      kind === member.kind &&
      (!member.parameters?.length || member.parameters.length === parameters?.length) &&
      !(reading.type && actual && (await clearlyDiffer(code, reading.type, actual, new Set())));
    const renamed = await renamedFrom(reading.name, undrawn);
    const guess = renamed ? { best: renamed, isSure: true } : guesses[index];
    // With nothing alike in spelling, the one undrawn member of its shape is still a fair hint.
    const [lone, other] = undrawn.filter(
      ({ kind, owner, visibility }) =>
        kind === member.kind && owner === type && (visibility !== "private" || member.visibility === "private"),
    );
    const isLoneFit =
      !guess &&
      lone &&
      !other &&
      missing.length === 1 &&
      (reading.type ?? member.parameters?.length) &&
      (await fits(lone));
    const successor = guess?.best ?? (isLoneFit ? lone : undefined);
    const isSure =
      guess?.isSure &&
      (renamed !== undefined ||
        (guesses.filter((each) => each?.best.name === guess.best.name).length === 1 && (await fits(guess.best))));
    yield {
      ...problemOf(entity, member, reading, member.kind === "method" ? "method" : "member"),
      code: successor ?? type.location,
      suggestion: successor?.name,
      atMost,
      repair: atMost
        ? undefined
        : isSure
          ? { action: "rename", to: guess.best.name }
          : guess
            ? undefined
            : { action: "remove" },
    };
  }
}

async function* ofTable(
  { verify, renamedFrom }: RuleContext,
  { entity, table, isOpen }: Extract<Match, { status: "table" }>,
): AsyncIterable<Problem> {
  const drawn = drawnKeys(entity);
  const undrawn = table.columns.filter(({ name }) => !drawn.has(fold(name)));
  const others = [
    ...(table.virtualFields ?? []),
    ...[...table.indexes, ...table.foreignKeys].flatMap(({ name }) => name ?? []),
  ];
  for (const member of entity.members.filter(({ kind }) => kind === "field")) {
    const [reading] = readingsOf(member);
    const key = fold(reading.name);
    if (columnFor(table, member) ?? others.some((name) => fold(name) === key)) verify(member);
    else if (!table.isOpen && !isOpen && !/^(?:etc|more|other\w*|timestamps|audit\w*(?:fields|columns))$/.test(key)) {
      const renamed =
        undrawn.find(({ formerNames }) => formerNames?.some((former) => fold(former) === key)) ??
        (await renamedFrom(
          reading.name,
          undrawn.map((column) => ({ ...column, ...column.location })),
        ));
      const successor = renamed ?? likeliest(reading.name, undrawn)?.best;
      yield {
        ...problemOf(entity, member, reading, table.kind === "enum" ? "value" : "column"),
        code: (successor ?? table).location,
        suggestion: successor?.name,
        repair: renamed ? { action: "rename", to: renamed.name } : successor ? undefined : { action: "remove" },
      };
    }
  }
}

function problemOf(entity: Entity, member: Member, { name }: Reading, noun: string): Problem {
  const owner = nameOf(entity);
  return {
    subject: `${owner}.${name}`,
    message: `${owner} has no ${noun} ${name}.`,
    at: member.nameRange,
    claim: member,
  };
}
