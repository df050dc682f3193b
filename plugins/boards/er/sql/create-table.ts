import { groupBy } from "../../../../core/index.js";
import type { Column, Table } from "../../store/format.js";
import { defaultFor } from "./defaults.js";
import { isTooLong, MAX_KEY_BYTES } from "./dialects.js";
import { familyOf } from "./exact-types.js";
import type { Script } from "./script.js";
import { isIndexable, keyBytesOf } from "./types.js";

const SERIALS: Readonly<Record<string, string>> = { bigint: "BIGSERIAL", smallint: "SMALLSERIAL" };

export function note(text: string): string {
  return `-- note: ${text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ")}`;
}

/** The statement with its notes and indexes, and apart from it the foreign keys to tables that do not exist yet. */
export function createTable(
  script: Script,
  table: Table,
  exists: (parent: Table) => boolean,
): { text: string; later: string[] } {
  const { dialect, list } = script;
  const notes = limitsBroken(script, table);
  const [primary = [], ...uniques] = script.keysOf(table);
  const isSolePrimary = ({ name }: Column): boolean => primary.length === 1 && primary[0] === name;
  const serials = table.source ? [] : table.columns.filter(({ dataType }) => dataType === "serial");
  const counters =
    dialect === "postgres" ? serials : dialect === "sqlite" ? serials.filter(isSolePrimary) : serials.slice(0, 1);

  const columnLine = (column: Column): string => {
    const { type, notes: own } = script.typeOf(table, column);
    const isCounter = counters.includes(column);
    const isRequired = !column.isNullable || column.isPrimaryKey || column.dataType === "serial";
    const value = column.default === undefined || isCounter ? undefined : defaultFor(column.default, type, dialect);
    const counting = {
      postgres: SERIALS[familyOf(type)] ?? "SERIAL",
      mysql: `${type} AUTO_INCREMENT`,
      mssql: `${type} IDENTITY(1,1)`,
      sqlite: type,
    };
    if (serials.includes(column) && !isCounter)
      own.push(
        `does not auto-increment: ${dialect === "sqlite" ? "only a sole primary key can" : "only one column of a table can"}`,
      );
    if (column.default !== undefined && !isCounter && value === undefined)
      own.push(`has no default: ${column.default} is no literal or common function that fits ${type}`);
    notes.push(...own.map((each) => `${column.name} ${each}`));
    return [
      script.quote(column.name),
      isCounter ? counting[dialect] : type,
      isRequired ? "NOT NULL" : dialect === "mssql" && "NULL",
      value !== undefined && !(value === "NULL" && isRequired) && `DEFAULT ${value}`,
      isSolePrimary(column) ? "PRIMARY KEY" : column.isUnique && "UNIQUE",
      isCounter && dialect === "sqlite" && "AUTOINCREMENT",
    ]
      .filter(Boolean)
      .join(" ");
  };

  const lines = [...table.columns.map(columnLine), ...(primary.length > 1 ? [`PRIMARY KEY (${list(primary)})`] : [])];
  const [counter] = counters;
  if (dialect === "mysql" && counter && ![primary, ...uniques].some(([first]) => first === counter.name))
    lines.push(`KEY (${list([counter.name])})`);
  const indexes = indexesOf(script, table, notes);
  const name = script.nameOf(table);
  const later: string[] = [];
  lines.push(...indexes.inline);
  for (const { parent, clause, notes: own } of script.foreignKeysOf(table)) {
    notes.push(...own);
    if (clause && (parent === table || exists(parent))) lines.push(clause);
    else if (clause) later.push(`ALTER TABLE ${name} ADD ${clause};`);
  }
  const statement = `CREATE TABLE ${name} (\n${lines.map((line) => `  ${line}`).join(",\n")}\n);`;
  return { text: [...notes.map(note), statement, ...indexes.after].join("\n"), later };
}

function indexesOf(script: Script, table: Table, notes: string[]): { inline: string[]; after: string[] } {
  const { dialect } = script;
  const [inline, after]: [string[], string[]] = [[], []];
  const shown = table.source
    ? script
        .keysOf(table)
        .slice(1)
        .filter(([first, second]) => second ?? !table.columns.some(({ name, isUnique }) => isUnique && name === first))
    : [];
  const indexes: NonNullable<Table["indexes"]> = table.indexes ?? shown.map((columns) => ({ columns, isUnique: true }));
  for (const { name, columns, isUnique } of indexes) {
    const found = [...new Set(columns)].flatMap((each) => table.columns.find((column) => column.name === each) ?? []);
    const types = found.map((column) => script.typeOf(table, column).type);
    const isTooWide =
      !isUnique && types.reduce((sum, type) => sum + keyBytesOf(type, dialect), 0) > MAX_KEY_BYTES[dialect];
    const flaw =
      found.length < columns.length
        ? "it is not a list of the table's columns"
        : isTooWide || !types.every((type) => isIndexable(type, dialect))
          ? "its types cannot be indexed"
          : undefined;
    const list = script.list(columns);
    if (flaw) notes.push(`the index on ${columns.join(", ")} is left out: ${flaw}`);
    else if (isUnique) inline.push(`${name ? `CONSTRAINT ${script.freeName(name)} ` : ""}UNIQUE (${list})`);
    else {
      const own = script.freeName(name ?? [table.name, ...columns, "idx"].join("_"));
      if (dialect === "mysql" || dialect === "mssql") inline.push(`INDEX ${own} (${list})`);
      else after.push(`CREATE INDEX ${own} ON ${script.nameOf(table)} (${list});`);
    }
  }
  return { inline, after };
}

/** What the database will refuse or alter, and only a person can put right. */
function limitsBroken(script: Script, table: Table): string[] {
  const { dialect } = script;
  const names = table.columns.map(({ name }) => name);
  const namesakes =
    dialect === "postgres"
      ? []
      : [...groupBy(names, (name) => name.toLowerCase()).values()].filter(({ length }) => length > 1);
  const bytesOf = (key: readonly string[]): number =>
    table.columns
      .filter(({ name }) => key.includes(name))
      .reduce((sum, column) => sum + keyBytesOf(script.typeOf(table, column).type, dialect), 0);
  return [
    ...(table.schema && !script.hasSchemas ? [`the schema ${table.schema} is left out: ${dialect} has none`] : []),
    ...[table.name, ...names]
      .filter((name) => isTooLong(name, dialect))
      .map((name) => `the name ${name} is too long for ${dialect}`),
    ...namesakes.map((same) => `the columns ${same.join(" and ")} differ only in case, which ${dialect} refuses`),
    ...script
      .keysOf(table)
      .filter((key) => bytesOf(key) > MAX_KEY_BYTES[dialect])
      .map((key) => `the key (${key.join(", ")}) is too wide: ${dialect} allows ${MAX_KEY_BYTES[dialect]} bytes`),
  ];
}
