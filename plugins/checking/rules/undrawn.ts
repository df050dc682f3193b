import {
  absent,
  type Codebase,
  type CodeType,
  type Entity,
  fold,
  isTestCode,
  type Location,
  nameOf,
  type Observation,
  type Rule,
  type RuleContext,
  simpleName,
  type Target,
} from "../../../core/index.js";
import { drawnKeys } from "../questions/drawn-members.js";

/** An entity that draws this many of its members, and this share, looks as if it meant to draw them all. */
const NEARLY_ALL = { count: 4, share: 0.8 };

type Named = { name: string; location: Location };
type Shown = { entity: Entity; target: Target };

export const undrawn: Rule = {
  name: "undrawn",
  severity: "warning",
  description: "Under the directive `complete`, public members, inheritance and the types in scope must be drawn.",
  kinds: ["class", "er"],
  async *check(context) {
    const { ask, directives, diagram, code } = context;
    const shown = diagram.entities.flatMap((entity): Shown[] => {
      const answer = ask.entity(entity.qualified);
      return answer.is === "found" ? [{ entity, target: answer.value }] : [];
    });
    for (const { entity, target } of shown) {
      if (target.is === "table") yield* members(context, entity, target.table.columns);
      if (target.is === "types" && diagram.kind === "class")
        yield* members(context, entity, await worthDrawing(code, entity, target.types[0]));
    }
    if (!directives.isComplete) return;
    if (diagram.kind === "class") yield* inheritance(context, shown);
    yield* entities(context, shown);
  },
};

async function worthDrawing(code: Codebase, entity: Entity, type: CodeType): Promise<Named[]> {
  const own = type.parts
    .filter(({ file }) => !isTestCode(file.path, type.location.path) || file === type.file)
    .flatMap(({ facts, file }) =>
      facts.members.map((member) => ({ ...member, location: { path: file.path, line: member.line } })),
    );
  const inherited = new Set(
    (await code.ancestryOf(type)).ancestors.flatMap(({ facts }) => facts.members.map(({ name }) => name)),
  );
  const drawn = drawnKeys(entity);
  // An override, or the accessor of a drawn field, adds nothing to the picture.
  const isImplied = (name: string): boolean =>
    !drawn.has(fold(name)) &&
    (inherited.has(name) || drawn.has(fold(name).replace(/^(?:get|set|is)/, "")) || name.startsWith("__"));
  return own.filter(
    ({ kind, visibility = "public", name }) =>
      kind !== "constructor" && visibility === "public" && simpleName(name) === name && !isImplied(name),
  );
}

function* members(
  { directives }: RuleContext,
  entity: Entity,
  all: readonly (Named & { aliases?: string[] })[],
): Iterable<Observation> {
  const drawn = drawnKeys(entity);
  const distinct = [...new Map(all.map((member) => [fold(member.name), member])).values()];
  const lacking = distinct.filter(
    ({ name, aliases = [] }) => ![name, ...aliases].some((each) => drawn.has(fold(each))),
  );
  const count = distinct.length - lacking.length;
  const isHint = !directives.isComplete;
  if (isHint && (count < NEARLY_ALL.count || count < distinct.length * NEARLY_ALL.share)) return;
  for (const { name, location } of lacking) {
    const subject = `${nameOf(entity)}.${name}`;
    yield { answer: absent({ location }), subject, message: `${subject} is not drawn.`, at: entity.range, isHint };
  }
}

async function* inheritance({ diagram, code }: RuleContext, shown: readonly Shown[]): AsyncIterable<Observation> {
  for (const { entity, target } of shown) {
    if (target.is !== "types") continue;
    for (const { heritage, resolution } of await code.basesOf(target.types[0])) {
      const bases = resolution.kind === "declared" && heritage.kind !== "includes" ? resolution.types : [];
      const parent = shown.find(
        (other) => other.target.is === "types" && other.target.types.some((type) => bases.includes(type)),
      )?.entity;
      if (!parent || diagram.relations.some(({ from, to }) => from === entity.qualified && to === parent.qualified))
        continue;
      yield {
        answer: absent({ location: target.types[0].location }),
        subject: `${nameOf(entity)} -> ${nameOf(parent)}`,
        message: `${nameOf(entity)} ${heritage.kind} ${nameOf(parent)}, and no arrow shows it.`,
        at: entity.range,
      };
    }
  }
}

async function* entities(
  { ask, directives, code, source, diagram }: RuleContext,
  shown: readonly Shown[],
): AsyncIterable<Observation> {
  const [scope] = directives.scope;
  if (!scope) return;
  const drawn = new Set(
    shown.flatMap(({ target }): unknown[] =>
      target.is === "types" ? [...target.types] : target.is === "table" ? [target.table] : [],
    ),
  );
  const successors = diagram.entities
    .map(({ qualified }) => ask.entity(qualified))
    .flatMap((answer) => (answer.is === "absent" && answer.successor?.isSure ? answer.successor.name : []));
  const tables = [
    ...new Set(shown.flatMap(({ target }) => (target.is === "table" ? target.schema.tables : []))),
  ].filter(({ kind, isImplicit }) => kind === "table" && !isImplicit);
  const isScoped = diagram.kind === "class" && (await ask.bindings()).length === 0;
  const types = (
    await code.typesIn(isScoped ? code.files.filter(({ path }) => !isTestCode(path, source.path)) : [])
  ).filter(({ facts }) => facts.isExported && !facts.outer && facts.kind !== "alias" && facts.kind !== "module");
  for (const { name, location } of [...types, ...tables].filter(
    (each) => !drawn.has(each) && !successors.includes(each.name),
  ))
    yield {
      answer: absent({ location }),
      subject: name,
      message: `${name} is in scope, and is not drawn.`,
      at: scope.range,
    };
}
