import { posix } from "node:path";
import {
  type Column,
  type ForeignKey,
  groupBy,
  isTestCode,
  type Location,
  type Schema,
  type SchemaProject,
  type Table,
} from "../../../core/index.js";
import type { Definition } from "../../languages/sql/operations.js";

export interface ColumnSpec extends Omit<Column, "type" | "isNullable"> {
  /** Left empty on a foreign key, it is taken from the column that the key leads to. */
  type?: string;
  isNullable?: boolean;
  /** The name that the model gives it. */
  field?: string;
  isPrimary?: boolean;
  isUnique?: boolean;
  /** With no `column`, it leads to the table's primary key. */
  references?: Pick<ForeignKey, "table" | "namespace" | "name" | "onDelete"> & { column?: string };
}

export function at({ path }: { path: string }, { line }: { line: number }): Location {
  return { path, line };
}

export function newTable(name: string, location: Location, more: Partial<Table> = {}): Table {
  return { name, kind: "table", location, columns: [], primaryKey: [], foreignKeys: [], indexes: [], ...more };
}

/** Adds a column with its keys. Where the table has one of that name, only the keys and the field's name are added. */
export function addColumn(
  table: Pick<Table, "columns" | "primaryKey" | "foreignKeys" | "indexes">,
  { field, isPrimary, isUnique, references, type = "", isNullable = true, ...rest }: ColumnSpec,
): Column {
  const { name, location } = rest;
  const column = table.columns.find((each) => each.name === name) ?? { ...rest, type, isNullable };
  if (!table.columns.includes(column)) table.columns.push(column);
  if (field && field !== name) column.aliases = [...new Set([...(column.aliases ?? []), field])];
  if (isPrimary) column.isNullable = false;
  if (isPrimary && !table.primaryKey.includes(name)) table.primaryKey.push(name);
  if (isUnique) table.indexes.push({ columns: [name], isUnique });
  if (references) {
    const { column: target, ...key } = references;
    const isKnown = table.foreignKeys.some((each) => each.table === key.table && each.columns.join() === name);
    if (!isKnown) table.foreignKeys.push({ ...key, columns: [name], references: target ? [target] : [], location });
  }
  return column;
}

/** Columns as a migration's `create` or `add` operation takes them. */
export function definitionOf(columns: readonly ColumnSpec[]): Definition {
  const parts: Parameters<typeof addColumn>[0] = { columns: [], primaryKey: [], foreignKeys: [], indexes: [] };
  for (const column of columns) addColumn(parts, column);
  return { ...parts, primaryKey: parts.primaryKey.length > 0 ? parts.primaryKey : undefined, parents: [] };
}

/** The one file, or else the deepest folder that holds them all. */
export function commonFolder([first = ".", ...others]: readonly string[]): string {
  let shared = first;
  for (const path of others)
    while (shared !== "." && path !== shared && !path.startsWith(`${shared}/`)) shared = posix.dirname(shared);
  return shared;
}

/** The nearest folder above a file that holds one of these files, or else the project's root. */
export function folderAround(code: SchemaProject["code"], path: string, marks: readonly string[]): string {
  let folder = posix.dirname(path);
  while (folder !== "." && !code.filesIn(folder).some((name) => marks.includes(name))) folder = posix.dirname(folder);
  return folder;
}

interface Grouping {
  /** Files that mark the top folder of an application, such as `manage.py`. Each application has its own schema. */
  roots?: readonly string[];
  /** Places where a table may be declared that could not be read or named. They leave their schema open. */
  doubts?: Schema["skipped"];
}

/** Gathers the tables of models into schemas, test code apart, and completes their foreign keys. */
export function schemasOf(
  { code }: SchemaProject,
  tables: readonly Table[],
  { roots = [], doubts = [] }: Grouping = {},
): Schema[] {
  const groupOf = ({ path }: Location): string => `${isTestCode(path)} ${folderAround(code, path, roots)}`;
  const everywhere = groupBy(tables, ({ name }) => name);
  return Array.from(
    groupBy(tables, ({ location }) => groupOf(location)),
    ([group, own]): Schema => {
      const near = groupBy(own, ({ name }) => name);
      completeKeys(own, (name) => near.get(name) ?? everywhere.get(name) ?? []);
      const skipped = doubts.filter((each) => groupOf(each) === group);
      const path = commonFolder(own.map(({ location }) => location.path));
      return { path, origin: "models", tables: own, skipped, isOpen: skipped.length > 0 || undefined };
    },
  );
}

function completeKeys(tables: readonly Table[], named: (name: string) => Table[]): void {
  const targetOf = ({ table, namespace }: ForeignKey): Table | undefined =>
    named(table).find((each) => each.namespace === namespace) ?? named(table)[0];
  for (const key of tables.flatMap(({ foreignKeys }) => foreignKeys))
    if (key.references.length === 0) key.references = [...(targetOf(key)?.primaryKey ?? [])];

  function typeOf(table: Table | undefined, name: string | undefined, seen: Set<Column>): string {
    const column = table?.columns.find((each) => each.name === name);
    if (!column || column.type || seen.has(column)) return column?.type ?? "";
    const key = table?.foreignKeys.find(({ columns }) => columns.includes(column.name));
    if (!key) return "";
    const type = typeOf(targetOf(key), key.references[key.columns.indexOf(column.name)], seen.add(column));
    // What refers to a counter does not count.
    return type.replace(/^serial$/i, "integer").replace(/^(big|small)serial$/i, "$1int");
  }
  for (const table of tables) for (const column of table.columns) column.type ||= typeOf(table, column.name, new Set());
}

/** Modules share one schema, unless two declare the same table. Then each is an application, marked by its `files`. */
export function rootsIfRivals(tables: readonly Table[], files: readonly string[]): readonly string[] {
  const names = tables
    .filter(({ location }) => !isTestCode(location.path))
    .map((each) => `${each.namespace}.${each.name}`);
  return new Set(names).size < names.length ? files : [];
}
