import {
  type Entity,
  fold,
  isTestCode,
  type Location,
  nameOf,
  type Problem,
  type Rule,
  type RuleContext,
  simpleName,
} from "../../../core/index.js";
import { drawnKeys } from "./shared/members.js";

/** An entity that draws this many of its members, and this share, looks as if it meant to draw them all. */
const NEARLY_ALL = { count: 4, share: 0.8 };

export const undrawn: Rule = {
  name: "undrawn",
  severity: "warning",
  description: "Under the directive `complete`, public members, inheritance and the types in scope must be drawn.",
  kinds: ["class", "er"],
  async *check(context) {
    const { matches, directives, diagram, code } = context;
    for (const match of matches.values()) {
      if (match.status === "table") yield* members(context, match.entity, match.table.columns);
      if (match.status !== "declared" || diagram.kind === "er") continue;
      const [type] = match.types;
      const own = type.parts
        .filter(({ file }) => !isTestCode(file.path, type.location.path) || file === type.file)
        .flatMap(({ facts, file }) =>
          facts.members.map((member) => ({ ...member, location: { path: file.path, line: member.line } })),
        );
      const inherited = new Set(
        (await code.ancestryOf(type)).ancestors.flatMap(({ facts }) => facts.members.map(({ name }) => name)),
      );
      const drawn = drawnKeys(match.entity);
      // An override, or the accessor of a drawn field, adds nothing to the picture.
      const isImplied = (name: string): boolean =>
        !drawn.has(fold(name)) &&
        (inherited.has(name) || drawn.has(fold(name).replace(/^(?:get|set|is)/, "")) || name.startsWith("__"));
      yield* members(
        context,
        match.entity,
        own.filter(
          ({ kind, visibility = "public", name }) =>
            kind !== "constructor" && visibility === "public" && simpleName(name) === name && !isImplied(name),
        ),
      );
    }
    if (!directives.isComplete) return;
    yield* inheritance(context);
    yield* entities(context);
  },
};

function* members(
  { directives }: RuleContext,
  entity: Entity,
  all: readonly { name: string; location: Location }[],
): Iterable<Problem> {
  const drawn = drawnKeys(entity);
  const distinct = [...new Map(all.map((member) => [fold(member.name), member]))];
  const lacking = distinct.filter(([key]) => !drawn.has(key));
  const count = distinct.length - lacking.length;
  if (!directives.isComplete && (count < NEARLY_ALL.count || count < distinct.length * NEARLY_ALL.share)) return;
  for (const [, { name, location }] of lacking) {
    const subject = `${nameOf(entity)}.${name}`;
    yield {
      subject,
      message: `${subject} is not drawn.`,
      at: entity.range,
      code: location,
      atMost: directives.isComplete ? undefined : "info",
    };
  }
}

async function* inheritance({ resolved, diagram, code }: RuleContext): AsyncIterable<Problem> {
  for (const { entity, types } of diagram.kind === "class" ? resolved : []) {
    for (const { heritage, resolution } of await code.basesOf(types[0])) {
      const parent =
        resolution.kind === "declared" &&
        resolved.find((other) => other.types.some((type) => resolution.types.includes(type)))?.entity;
      if (
        !parent ||
        heritage.kind === "includes" ||
        diagram.relations.some(({ from, to }) => from === entity.qualified && to === parent.qualified)
      )
        continue;
      const message = `${nameOf(entity)} ${heritage.kind} ${nameOf(parent)}, and no arrow shows it.`;
      yield { subject: `${nameOf(entity)} -> ${nameOf(parent)}`, message, at: entity.range, code: types[0].location };
    }
  }
}

async function* entities({ matches, directives, code, source, diagram, stale }: RuleContext): AsyncIterable<Problem> {
  const [scope] = directives.scope;
  const all = [...matches.values()];
  const drawn = new Set(
    all.flatMap((match): unknown[] =>
      match.status === "declared" ? [...match.types] : match.status === "table" ? [match.table] : [],
    ),
  );
  const successors = all.flatMap((match) =>
    match.status === "missing" && match.successor?.isSure ? [match.successor.name] : [],
  );
  const tables = [...new Set(all.flatMap((match) => (match.status === "table" ? match.schema.tables : [])))].filter(
    ({ kind }) => kind === "table",
  );
  const files =
    scope && stale.length === 0 && diagram.kind === "class"
      ? code.files.filter(({ path }) => !isTestCode(path, source.path))
      : [];
  const types = (await code.typesIn(files)).filter(
    ({ facts }) => facts.isExported && !facts.outer && facts.kind !== "alias" && facts.kind !== "module",
  );
  for (const { name, location } of [...types, ...(scope ? tables : [])].filter(
    (each) => !drawn.has(each) && !successors.includes(each.name),
  )) {
    if (scope)
      yield { subject: name, message: `${name} is in scope, and is not drawn.`, at: scope.range, code: location };
  }
}
