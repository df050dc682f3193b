// Holds what we read from an ORM's code against the database that the ORM itself makes.
import fs from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { withProject } from "../../core/testing.js";
import { preset } from "../../plugins/preset.js";

/** The files below a folder, by path from it. */
export function filesIn(folder) {
  const names = fs
    .readdirSync(folder, { recursive: true })
    .filter((name) => fs.statSync(path.join(folder, name)).isFile());
  return Object.fromEntries(
    names.map((name) => [name.replaceAll(path.sep, "/"), fs.readFileSync(path.join(folder, name), "utf8")]),
  );
}

export const schemasIn = (files) => withProject({ plugins: preset, files }, ({ code }) => code.schemas());
export const openIn = ({ tables }) => tables.filter(({ isOpen }) => isOpen).map(({ name }) => name);

export const savedByWindows = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, `\uFEFF${text.replaceAll("\n", "\r\n")}`]));

/** One line for each column: `hive_id* -> hives.id`. `*` marks the primary key, and `?` a column that may be null. */
export function outline({ tables }) {
  const lineOf = ({ primaryKey, foreignKeys }, { name, isNullable }) => {
    const targets = foreignKeys
      .filter(({ columns }) => columns.includes(name))
      .map(({ columns, table, references }) => ` -> ${table}.${references[columns.indexOf(name)]}`);
    return name + (primaryKey.includes(name) ? "*" : isNullable ? "?" : "") + [...new Set(targets)].sort().join("");
  };
  return Object.fromEntries(
    tables
      .filter(({ kind }) => kind === "table")
      .map((table) => [table.name, table.columns.map((column) => lineOf(table, column)).sort()]),
  );
}

/** The outline of a SQLite database, as SQLite itself tells it. `ignored` matches the tables that the tool keeps for itself. */
export async function outlineOfSqlite(file, ignored = /^$/) {
  const rowsOf = async (pragma) => {
    const query = `select t.name as owner, p.* from sqlite_master t, ${pragma}(t.name) p where t.type = 'table'`;
    return JSON.parse((await execa("sqlite3", ["-json", "-readonly", file, query])).stdout || "[]");
  };
  const [columns, keys] = [await rowsOf("pragma_table_xinfo"), await rowsOf("pragma_foreign_key_list")];
  const primaryKeyOf = (table) =>
    columns
      .filter(({ owner, pk }) => owner === table && pk > 0)
      .sort((a, b) => a.pk - b.pk)
      .map(({ name }) => name);
  const names = [...new Set(columns.map(({ owner }) => owner))].filter(
    (name) => !name.startsWith("sqlite_") && !ignored.test(name),
  );
  const tables = names.map((table) => ({
    name: table,
    kind: "table",
    columns: columns
      .filter(({ owner }) => owner === table)
      .map(({ name, notnull }) => ({ name, isNullable: !notnull })),
    primaryKey: primaryKeyOf(table),
    foreignKeys: keys
      .filter(({ owner }) => owner === table)
      .map((key) => ({
        columns: [key.from],
        table: key.table,
        references: [key.to ?? primaryKeyOf(key.table)[key.seq]],
      })),
  }));
  return outline({ tables });
}

/** The provider reads these files as one schema, with nothing left open, and with just the tables of the database. */
export async function expectAsSqlite(files, provider, database, ignored) {
  const [schema, ...others] = (await schemasIn(files)).filter((each) => each.provider === provider);
  expect(outline(schema)).toEqual(await outlineOfSqlite(database, ignored));
  const open = schema.tables.filter(({ isOpen, kind }) => isOpen && kind === "table").map(({ name }) => name);
  expect({ others, open, skipped: schema.skipped }).toEqual({ others: [], open: [], skipped: [] });
}

/** Runs the Go program in a folder against the libraries that Debian installs. */
export const runGo = (cwd) =>
  execa("go", ["run", "-tags", "libsqlite3", "."], { cwd, env: { GO111MODULE: "off", GOPATH: "/usr/share/gocode" } });
