import {
  type Codebase,
  type Entity,
  fold,
  groupBy,
  isTestCode,
  likeness,
  type Match,
  type Missing,
  nameOf,
  type Schema,
  sharedFolders,
  type Table,
  tableKey,
  weakMemo,
} from "../../../core/index.js";
import { matchModels } from "./models.js";
import { namesOf, type Question } from "./question.js";

/** Migration tools make these themselves, so they are in the database and in no script. */
const BOOKKEEPING =
  /^(?:flywayschemahistory|schemaversion|schemamigrations|databasechangelog(?:lock)?|prismamigrations|goosedbversion|efmigrationshistory|sqlxmigrations|dieselschemamigrations)$/;

/** `_PostToTag` is the join table that Prisma makes. */
const isMadeByTool = (name: string): boolean => BOOKKEEPING.test(fold(name)) || /^_\w+To[A-Z]/.test(name);

/** Migrations that are written as code are not read, so any table that they name may differ from the SQL's. */
const namesInCodeMigrations = weakMemo((code: Codebase): Set<string> => {
  const files = code.files.filter(
    ({ path, language }) =>
      !language.isSchema && /(?:^|\/)(?:migrations?\/|migrate\/|alembic\/|db\/schema\.rb$)/i.test(path),
  );
  const words = files.flatMap(({ path }) => code.readText(path)?.match(/(?<=["'`:]|\b(?:table|exists) )\w+/gi) ?? []);
  return new Set(Array.from(new Set(words), tableKey));
});

/** Matches an ER diagram to the schema that fits it best; with no schema, to model classes. */
export async function matchTables(question: Question): Promise<Match[]> {
  const { code, entities, path } = question;
  const fits = (await code.schemas()).map((schema) => fitOf(question, schema));
  const rank = ({ schema, tables, columns }: Fit): number[] => [
    tables.size,
    columns,
    Number(!isTestCode(`${schema.path}/`, path)),
    sharedFolders(`${schema.path}/`, path),
  ];
  const [best, ...others] = fits.sort(
    (a, b) =>
      rank(b)
        .map((value, index) => value - (rank(a)[index] ?? 0))
        .find(Boolean) ?? 0,
  );
  // Where an ORM makes the tables, the only SQL may be the views over them.
  if (!best || [...best.tables.values()].every(({ kind }) => kind === "view")) {
    const models = await matchModels(question);
    if (!best || models.length > 0) return models;
  }
  // One picture may span the databases of several services. A schema that shares tables with the best is a rival.
  const keys = new Set(best.schema.tables.map(({ name }) => tableKey(name)));
  const companions = others.filter(
    ({ schema }) => schema.tables.filter(({ name }) => keys.has(tableKey(name))).length * 4 < schema.tables.length,
  );
  const undrawn = best.schema.tables.filter((table) => ![...best.tables.values()].includes(table));
  const migrated = namesInCodeMigrations(code);
  const matches = entities.map(async (entity): Promise<Match> => {
    const fit = [best, ...companions].find(({ tables }) => tables.has(entity));
    const table = fit?.tables.get(entity);
    if (fit && table)
      return { status: "table", entity, table, schema: fit.schema, isOpen: migrated.has(tableKey(table.name)) };
    const isOutsider =
      entity.stereotypes.some((each) => /external/i.test(each)) || !["entity", "class"].includes(entity.kind);
    const name = nameOf(entity);
    // The values of a column are often drawn as a table of their own.
    const isEnum = (await code.typesNamed(name)).some(({ facts }) => facts.kind === "enum");
    return best.schema.isOpen || isOutsider || isEnum || isMadeByTool(name) || migrated.has(tableKey(name))
      ? { status: "unverified", entity }
      : { status: "missing", entity, successor: successorOf(entity, undrawn) };
  });
  return Promise.all(matches);
}

interface Fit {
  schema: Schema;
  tables: Map<Entity, Table>;
  columns: number;
}

function fitOf(question: Question, schema: Schema): Fit {
  const named = schema.tables.flatMap((table) =>
    [table.name, ...(table.aliases ?? [])].map((name) => ({ name, table })),
  );
  const [exact, loose] = [groupBy(named, ({ name }) => fold(name)), groupBy(named, ({ name }) => tableKey(name))];
  const fit: Fit = { schema, tables: new Map(), columns: 0 };
  for (const entity of question.entities) {
    const found =
      namesOf(question, entity)
        // The exact name comes first, and loses only to a table with more of the drawn columns.
        .map((name) => [...(exact.get(fold(name)) ?? []), ...(loose.get(tableKey(name)) ?? [])])
        .find(({ length }) => length > 0) ?? [];
    const [table] = found.map((each) => each.table).sort((a, b) => sharedColumns(entity, b) - sharedColumns(entity, a));
    if (!table) continue;
    fit.tables.set(entity, table);
    fit.columns += sharedColumns(entity, table);
  }
  return fit;
}

function sharedColumns({ members }: Entity, { columns }: Table): number {
  const names = new Set(columns.map(({ name }) => fold(name)));
  return members.filter(({ name }) => names.has(fold(name))).length;
}

function successorOf(entity: Entity, tables: readonly Table[]): Missing["successor"] {
  const name = nameOf(entity);
  const renamed = tables.find(({ formerNames }) => formerNames?.some((former) => tableKey(former) === tableKey(name)));
  // Most tables share `id` and a timestamp or two.
  const alike = tables.filter((table) => sharedColumns(entity, table) >= Math.max(4, entity.members.length * 0.8));
  const sure = renamed ?? (alike.length === 1 ? alike[0] : undefined);
  const table = sure ?? tables.find((each) => likeness(name, each.name) >= 0.6);
  return table && { name: table.name, location: table.location, isSure: sure !== undefined };
}
