import { groupBy, weakMemo } from "../collections.js";
import { fold, tableKey } from "../model/names.js";
import type { Column, Schema, Table } from "../model/schema.js";
import { isTestCode } from "../model/test-code.js";
import { sharedFolders } from "../files/paths.js";

/** One database, from every source that is in use for it. Its path, origin and provider are the first source's. */
export interface LiveSchema extends Schema {
  /** What it is made of, the most trusted first. */
  sources: Schema[];
  /** Older accounts of the same database. Nothing is taken from them. */
  leftovers: Schema[];
}

/** Migrations make the database, and models are what runs against it. Nothing shows that a dump is ever run. */
const TRUST = ["migrations", "models", "dump"];
const SET_ASIDE = /(?<![a-z])(?:dumps?|backups?|bak|old|legacy|archived?|deprecated)(?![a-z])/i;

const isTest = ({ path }: Schema): boolean => isTestCode(`${path}/`);
const isSetAside = ({ origin, path }: Schema): boolean => origin !== "models" && SET_ASIDE.test(path);
const trustIn = (schema: Schema): number =>
  isSetAside(schema) ? TRUST.length : TRUST.indexOf(schema.origin ?? "dump");
const ownTables = ({ tables }: Schema): Table[] => tables.filter(({ kind }) => kind === "table");
const tablesByKey = weakMemo(({ tables }: Schema) => groupBy(tables, ({ name }) => tableKey(name)));

/**
 * One schema for each database that these describe: the application's own before those of tests, and then the largest
 * first. The migrations, models and dump of one database are merged, but for a dump that has fallen behind.
 */
export function liveSchemas(schemas: readonly Schema[]): LiveSchema[] {
  const live: LiveSchema[] = [];
  const ranked = schemas.toSorted((a, b) => trustIn(a) - trustIn(b) || sizeOf(b) - sizeOf(a));
  for (const schema of ranked) {
    const nearness = ({ path }: Schema): number => sharedFolders(`${path}/`, `${schema.path}/`);
    // Two sources of one kind are alternatives, such as the schemas of two services.
    const [owner] = live
      .filter((each) => isTest(each) === isTest(schema) && areAlike(each, schema))
      .filter((each) => trustIn(each) < trustIn(schema))
      .sort((a, b) => nearness(b) - nearness(a));
    if (!owner) live.push({ ...schema, sources: [schema], leftovers: [] });
    else if (isLeftOver(schema, owner)) owner.leftovers.push(schema);
    else live[live.indexOf(owner)] = merged(owner, schema);
  }
  return live.sort((a, b) => Number(isTest(a)) - Number(isTest(b)) || b.tables.length - a.tables.length);
}

function sizeOf({ tables }: Schema): number {
  return tables.reduce((sum, { columns }) => sum + columns.length, 0);
}

function twinOf(table: Table, schema: Schema): Table | undefined {
  const alike = (tablesByKey(schema).get(tableKey(table.name)) ?? []).filter(
    ({ namespace }) => !namespace || !table.namespace || fold(namespace) === fold(table.namespace),
  );
  return alike.find(({ name }) => fold(name) === fold(table.name)) ?? alike[0];
}

const sharedTables = (a: Schema, b: Schema): number => ownTables(a).filter((table) => twinOf(table, b)).length;

function areAlike(a: Schema, b: Schema): boolean {
  return sharedTables(a, b) * 2 > Math.min(ownTables(a).length, ownTables(b).length);
}

function isLeftOver(schema: Schema, live: LiveSchema): boolean {
  if (live.sources.some((each) => trustIn(each) === trustIn(schema) && areAlike(each, schema))) return true;
  if (schema.origin === "models") return false;
  if (isSetAside(schema)) return true;
  // Migrations that do not tell all may start from the dump, and a few models say little of a large one.
  const isPartial = live.origin === "migrations" && live.isOpen;
  if (isPartial || sharedTables(schema, live) * 2 < ownTables(schema).length) return false;
  return ownTables(live).some((table) => {
    const twin = twinOf(table, schema);
    return !twin || table.columns.some(({ name }) => !columnOf(twin, name));
  });
}

function columnOf({ columns }: Table, name: string): Column | undefined {
  return columns.find((each) => each.name === name) ?? columns.find((each) => fold(each.name) === fold(name));
}

/** Whether a migration dropped this name, or renamed it. */
function isGone(
  name: string,
  present: readonly (Table | Column)[],
  dropped: readonly { name: string }[] = [],
): boolean {
  const gone = [...dropped.map((each) => each.name), ...present.flatMap(({ formerNames = [] }) => formerNames)];
  return gone.some((each) => fold(each) === fold(name));
}

function merged(live: LiveSchema, other: Schema): LiveSchema {
  const twins = new Map<Table, Table>();
  const added: Table[] = [];
  // `user` is not the twin of `users` where `users` is there to be.
  const isExact = (table: Table): number => Number(fold(twinOf(table, live)?.name ?? "") === fold(table.name));
  for (const table of other.tables.toSorted((a, b) => isExact(b) - isExact(a))) {
    const twin = twinOf(table, live);
    if (twin && !twins.has(twin)) twins.set(twin, table);
    else if (!isGone(table.name, live.tables, live.droppedTables)) added.push(table);
  }
  return {
    ...live,
    tables: [...live.tables.map((table) => mergedTable(table, twins.get(table))), ...added],
    skipped: [...live.skipped, ...other.skipped],
    isOpen: (live.isOpen && other.isOpen) || undefined,
    sources: [...live.sources, other],
  };
}

/** The more trusted of the two gives types and keys, unless only the other is known whole. */
function mergedTable(trusted: Table, other: Table | undefined): Table {
  if (!other) return trusted;
  const isOtherWhole = trusted.isOpen && !other.isOpen && other.columns.length * 2 >= trusted.columns.length;
  const isCurrent = ({ name }: Column): boolean =>
    columnOf(trusted, name) !== undefined || !isGone(name, trusted.columns, trusted.droppedColumns);
  const isBehind = !other.columns.every(isCurrent);
  const [base, extra] = isOtherWhole && !isBehind ? [other, trusted] : [trusted, other];
  const columns = [
    ...base.columns.map((column): Column => {
      const twin = columnOf(extra, column.name);
      const aliases = union(column.aliases, twin?.aliases);
      return { ...twin, ...column, type: column.type || (twin?.type ?? ""), aliases };
    }),
    ...extra.columns.filter((column) => !columnOf(base, column.name) && isCurrent(column)),
  ];
  const table = { ...base, columns };
  const respelled = (names: readonly string[]): string[] => names.flatMap((name) => columnOf(table, name)?.name ?? []);
  const keyed = new Set(base.foreignKeys.map((key) => fold(key.columns.join())));
  const keys = extra.foreignKeys
    .filter((key) => !keyed.has(fold(key.columns.join())) && respelled(key.columns).length === key.columns.length)
    .map((key) => ({ ...key, columns: respelled(key.columns) }));
  return {
    ...table,
    name: trusted.name,
    aliases: union(trusted.aliases, other.aliases, other.name === trusted.name ? [] : [other.name]),
    formerNames: trusted.formerNames,
    droppedColumns: trusted.droppedColumns,
    virtualFields: union(trusted.virtualFields, other.virtualFields),
    primaryKey: base.primaryKey.length > 0 ? base.primaryKey : respelled(extra.primaryKey),
    foreignKeys: [...base.foreignKeys, ...keys],
    isImplicit: trusted.isImplicit ?? other.isImplicit,
    isOpen: (trusted.isOpen && !isOtherWhole) || undefined,
  };
}

function union(...lists: (readonly string[] | undefined)[]): string[] | undefined {
  const all = [...new Set(lists.flatMap((list) => list ?? []))];
  return all.length > 0 ? all : undefined;
}
