import {
  groupBy,
  type ReadFile,
  type Schema,
  type SchemaProject,
  sharedFolders,
  type Table,
  type TypeValue,
} from "../../../core/index.js";
import { addKey, annotation, at, columnFor, lastName, ofKind, schemasOf, snakeCase } from "../shared/index.js";
import { groupIn, namesIn, split, tableOf } from "./macros.js";

const DECLARES = /\b(?:table|view|joinable)!|\b(?:Queryable|Identifiable)\b/;
const LOOKS_LIKE_KEY = /_(?:id|uuid|by)$/i;

export async function provide(project: SchemaProject): Promise<Schema[]> {
  const { code } = project;
  const holders = await code.filesHolding(["Queryable", "Identifiable"]);
  const paths = new Set([...project.paths, ...[...holders.values()].flat().map(({ path }) => path)]);
  const files = await project.read([...paths].filter((path) => DECLARES.test(code.readText(path) ?? "")));
  const declared = files.map(tablesIn).filter(({ length }) => length > 0);
  const all = declared.flat();
  const byName = groupBy(all, ({ aliases }) => aliases?.[0]);
  for (const model of files.flatMap(({ body }) => ofKind(body, "type")))
    for (const table of byName.get(tableNameOf(model) ?? "") ?? []) table.aliases?.push(model.name);
  for (const file of files) joinIn(file, (name) => nearest(byName.get(name) ?? [], file));

  // Files that declare the same table are for different databases.
  const groups = [...byName.values()].some(({ length }) => length > 1) ? declared : [all];
  const scripts = all.length > 0 ? await code.within((path) => path.endsWith("/up.sql")).schemas() : [];
  for (const tables of groups) addMigratedKeys(tables, scripts);
  return groups.flatMap((tables) => schemasOf(project, tables));
}

function tablesIn(file: ReadFile): Table[] {
  const macros = ofKind(file.body, "call").filter((call) => ["table", "view"].includes(lastName(call)));
  // PostgreSQL's own catalogs are declared only to be queried.
  return macros.flatMap((macro) => tableOf(macro, file) ?? []).filter(({ name }) => !name.startsWith("pg_"));
}

function nearest(tables: readonly Table[], { path }: ReadFile): Table | undefined {
  const closeness = ({ location }: Table): number =>
    location.path === path ? Number.MAX_SAFE_INTEGER : sharedFolders(location.path, path);
  return tables.toSorted((a, b) => closeness(b) - closeness(a))[0];
}

/** The table of a struct that is loaded from one. A struct that only inserts or changes rows stands for none. */
function tableNameOf(model: TypeValue): string | undefined {
  const derived = model.annotations.flatMap(({ name, args }) => (name === "derive" ? namesIn(args) : []));
  if (!derived.includes("Queryable") && !derived.includes("Identifiable")) return undefined;
  const settings = model.annotations.flatMap(({ name, args }) => (name === "diesel" ? split(args, ",") : []));
  const written = settings.map((each) => namesIn(each)).find(([key]) => key === "table_name");
  const [old] = ofKind(annotation(model, "table_name")?.args ?? [], "literal");
  return written?.at(-1) ?? old?.value?.toString() ?? `${snakeCase(model.name)}s`;
}

function joinIn(file: ReadFile, named: (name: string) => Table | undefined): void {
  for (const macro of ofKind(file.body, "call").filter((call) => lastName(call) === "joinable")) {
    const [child, parent] = split(macro.args, "->").map((side) => named(namesIn(side).at(-1) ?? ""));
    const [field] = namesIn(groupIn(macro.args, "("));
    if (!child || !parent || !field) continue;
    const { name: table, namespace, primaryKey: references } = parent;
    addKey(child, { columns: [columnFor(child, field)], table, namespace, references, location: at(file, macro) });
  }
}

/**
 * Diesel writes no unique constraint, and no `joinable!` for a key that is composite, leads to its own table, or is one
 * of two between the same tables. Its migrations have them.
 */
function addMigratedKeys(tables: readonly Table[], scripts: readonly Schema[]): void {
  const twinIn = (schema: Schema | undefined, { name }: Table): Table | undefined =>
    schema?.tables.find((each) => each.name.toLowerCase() === name.toLowerCase());
  const overlap = (schema: Schema): number => tables.filter((table) => twinIn(schema, table)).length;
  const closeness = ({ path }: Schema): number =>
    path.split("/").filter((part) => tables[0]?.location.path.split(/[/.]/).includes(part)).length;
  const [best] = scripts.toSorted((a, b) => overlap(b) - overlap(a) || closeness(b) - closeness(a));
  for (const table of tables) {
    const twin = twinIn(best, table);
    const isHere = ({ columns }: { columns: string[] }): boolean =>
      columns.every((column) => table.columns.some(({ name }) => name === column));
    for (const key of twin?.foreignKeys.filter(isHere) ?? []) addKey(table, key);
    table.indexes.push(...(twin?.indexes.filter(isHere) ?? []));
    const keyed = new Set(table.foreignKeys.flatMap(({ columns }) => columns));
    const mayHaveMore = table.columns.some(({ name }) => LOOKS_LIKE_KEY.test(name) && !keyed.has(name));
    if ((!twin || twin.isOpen) && mayHaveMore) table.isOpen = true;
  }
}
