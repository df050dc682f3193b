import {
  type Codebase,
  type CodeType,
  fold,
  type Match,
  nameOf,
  type Parameter,
  type Rule,
  type Schema,
  type Table,
  tableKey,
  wordsOf,
} from "../../../core/index.js";
import { isQuotedIn } from "./shared/quoted.js";

const EITHER_WAY = new Set(["link", "composition", "aggregation"]);

export const missingRelation: Rule = {
  name: "missing-relation",
  severity: "warning",
  description: "An arrow needs its source to mention its target, or a foreign key between its tables.",
  kinds: ["class", "er"],
  async *check({ diagram, matches, code, verify }) {
    for (const relation of diagram.relations.filter(({ kind }) => kind !== "extends" && kind !== "implements")) {
      const [from, to] = [matches.get(relation.from), matches.get(relation.to)];
      if (!from || !to) continue;
      const [source, target] = [nameOf(from.entity), nameOf(to.entity)];
      const about = { subject: `${source} -> ${target}`, at: relation.range, claim: relation };
      if (from.status === "table" && to.status === "table") {
        if (areJoined(from.table, to.table, from.schema)) verify(relation);
        else if (
          from.schema === to.schema &&
          !from.isOpen &&
          !to.isOpen &&
          [from.table, to.table].every(({ kind, isOpen }) => kind === "table" && !isOpen)
        ) {
          yield { ...about, message: `No foreign key joins ${source} and ${target}.`, code: to.table.location };
        }
        continue;
      }
      const isEitherWay = EITHER_WAY.has(relation.kind) || diagram.kind === "er";
      const verdicts = [await uses(code, from, to, diagram.kind === "er")];
      if (isEitherWay && !verdicts[0]) verdicts.push(await uses(code, to, from, diagram.kind === "er"));
      if (verdicts.includes(true)) verify(relation);
      else if (
        from.status === "declared" &&
        verdicts[0] === false &&
        (to.status === "external" || !verdicts.includes(undefined))
      ) {
        const message = isEitherWay
          ? `Neither ${source} nor ${target} mentions the other.`
          : `${source} never mentions ${target}.`;
        yield { ...about, message, code: from.types[0].location, atMost: from.atMost };
      }
    }
  },
};

/** Nothing if the code cannot tell. */
async function uses(code: Codebase, source: Match, target: Match, isByKey: boolean): Promise<boolean | undefined> {
  if (source.status !== "declared" || !["declared", "external", "mentioned"].includes(target.status)) return undefined;
  const targets = target.status === "declared" ? target.types : [];
  const names = new Set([nameOf(target.entity), ...targets.flatMap(namesFor)]);
  const ancestorsOf = async (types: readonly CodeType[]): Promise<CodeType[]> =>
    (await Promise.all(types.map(code.ancestryOf))).flatMap(({ ancestors }) => ancestors);
  const line = [...source.types, ...(await ancestorsOf(source.types))];
  const words = mentionedBy(line);
  const isNested = targets.some(({ facts }) => source.types.some((type) => type.facts.outer?.endsWith(facts.name)));
  if (isNested || [...names].some((name) => words.has(name))) return true;

  // Weaker ties neither prove the arrow nor leave it false: a field named after the target, its interface, an alias of it.
  const keys = [...names].map(tableKey);
  const isNamedAfter = [...words].some((word) => keys.includes(tableKey(word.replace(/_?ids?$/i, ""))));
  if (isNamedAfter) return isByKey || undefined;
  if (isByKey && line.some((type) => [...names].some((name) => isQuotedIn(code, type, name)))) return undefined;
  if (isByKey && (await hasRoleKey(code, line))) return undefined;
  if (line.some((type) => mayHoldUntyped(type, names))) return undefined;
  const aliases = line.flatMap(({ file }) =>
    file.facts.types.filter(({ kind, name }) => kind === "alias" && words.has(name)),
  );
  const isIndirect =
    (await ancestorsOf(targets)).some((type) => words.has(type.name) && !line.includes(type)) ||
    aliases.some(({ mentions }) => mentions?.some((word) => names.has(word)));
  if (isIndirect || line.some(({ facts, file }) => file.facts.hasErrors || !facts.mentions)) return undefined;
  const isAbstract = ({ facts }: CodeType): boolean => facts.kind === "interface" || facts.isAbstract === true;
  const descendantsOf = async (types: readonly CodeType[]): Promise<CodeType[]> =>
    (await Promise.all(types.filter(isAbstract).map(code.descendantsOf))).flat();
  const [implementations, kinds] = await Promise.all([descendantsOf(source.types), descendantsOf(targets)]);
  const theirWords = mentionedBy(implementations);
  return [...names].some((name) => theirWords.has(name)) ||
    kinds.some((type) => words.has(type.name) && !line.includes(type))
    ? undefined
    : false;
}

/** `creatorId` names a role and no type, so it may point at any table. */
async function hasRoleKey(code: Codebase, types: readonly CodeType[]): Promise<boolean> {
  const fields = types.flatMap(({ facts }) => facts.members).filter(({ kind }) => kind === "field");
  const roles = fields.flatMap(({ name }) => /^(.+)(?:I[dD]|_id)$/.exec(name)?.[1] ?? []);
  return (await Promise.all(roles.map((role) => code.typesNamed(role)))).some((named) => named.length === 0);
}

/** Where code states no types, a parameter `problem` may well be the `ProblemData`. */
function mayHoldUntyped({ facts: { members } }: CodeType, names: ReadonlySet<string>): boolean {
  const words = new Set([...names].flatMap(wordsOf).map(tableKey));
  return members
    .flatMap((member): Parameter[] => (member.kind === "field" ? [member] : (member.parameters ?? [])))
    .some(({ name = "", type }) => !type && words.has(tableKey(name)));
}

/** A module is used by way of what it declares. */
function namesFor({ name, facts }: CodeType): string[] {
  return facts.kind === "module" ? [name, ...facts.members.map((member) => member.name)] : [name];
}

/** The names that the types use, with those that an import renamed. */
function mentionedBy(types: readonly CodeType[]): Set<string> {
  const words = new Set<string>();
  for (const { facts, file } of types.flatMap(({ parts }) => parts)) {
    for (const word of facts.mentions ?? []) words.add(word);
    for (const { imported, local } of file.facts.imports?.flatMap(({ names }) => names ?? []) ?? [])
      if (words.has(local)) words.add(imported);
  }
  return words;
}

function areJoined(a: Table, b: Table, { tables }: Schema): boolean {
  const pointsAt = (from: Table, to: Table): boolean => {
    const keys = [to.name, ...(to.aliases ?? [])].map(tableKey);
    const isNamedLikeKey = (name: string): boolean => {
      const stem = tableKey(name.replace(/_?(?:id|uuid|key|code|fk)s?$/i, ""));
      const isItsKey = to.primaryKey.length === 1 && fold(name) !== "id" && fold(name) === fold(to.primaryKey[0] ?? "");
      return (
        isItsKey ||
        (stem !== "" && stem !== tableKey(name) && keys.some((key) => stem.endsWith(key) || key.endsWith(stem)))
      );
    };
    const isOwnKey = (name: string): boolean => from === to && from.primaryKey.includes(name);
    return (
      from.foreignKeys.some(({ table }) => fold(table) === fold(to.name)) ||
      from.columns.some(
        ({ name, type }) =>
          (isNamedLikeKey(name) && !isOwnKey(name)) ||
          (to.kind === "enum" && fold(type) === fold(to.name)) ||
          (from === to && /^parent/i.test(name)),
      ) ||
      (from.virtualFields ?? []).some((name) => keys.includes(tableKey(name)))
    );
  };
  // A join table is little more than its keys.
  const joins = (table: Table): boolean =>
    table !== a &&
    table !== b &&
    table.columns.length <= table.foreignKeys.length + 6 &&
    pointsAt(table, a) &&
    pointsAt(table, b);
  return pointsAt(a, b) || pointsAt(b, a) || tables.some(joins);
}
