import type { Table, Whiteboard } from "../../store/format.js";
import { oldestFirst } from "../../store/stamps.js";
import { titleOf } from "../../store/table-geometry.js";
import { foreignKeysOf } from "../keys.js";
import type { Sources } from "../references.js";
import { createTable, note } from "./create-table.js";
import { literal, type SqlDialect } from "./dialects.js";
import { Script } from "./script.js";

export function tableDdl(board: Whiteboard, sources: Sources, table: Table, dialect: SqlDialect): string {
  return createTable(new Script(board, sources, dialect, false), table, () => true).text;
}

/** The whole board, parents first. A foreign key that closes a cycle is added at the end, where SQLite needs no such thing. */
export function schemaDdl(board: Whiteboard, sources: Sources, dialect: SqlDialect): string {
  const script = new Script(board, sources, dialect, true);
  const tables = parentsFirst(board, sources);
  const schemas = new Set(
    tables.flatMap(({ schema }) => (schema && script.hasSchemas && schema !== "dbo" ? [schema] : [])),
  );
  const parts = Array.from(schemas, (name) =>
    // In SQL Server it must be alone in its batch.
    dialect === "mssql"
      ? `EXEC(${literal(`CREATE SCHEMA ${script.quote(name)}`, dialect)});`
      : `CREATE SCHEMA IF NOT EXISTS ${script.quote(name)};`,
  );
  const [created, later]: [Set<Table>, string[]] = [new Set(), []];
  for (const table of tables) {
    if (table.columns.length === 0) {
      parts.push(note(`${titleOf(table)} is left out: it has no columns`));
      continue;
    }
    const statement = createTable(script, table, (parent) => dialect === "sqlite" || created.has(parent));
    parts.push(
      [
        ...(table.source ? [note(`${table.name} stands in for a table of another whiteboard`)] : []),
        statement.text,
      ].join("\n"),
    );
    later.push(...statement.later);
    created.add(table);
  }
  return [...parts, ...later].map((part) => `${part}\n`).join("\n");
}

function parentsFirst(board: Whiteboard, sources: Sources): Table[] {
  const parentsOf = new Map<Table, Table[]>();
  for (const {
    pairs: [{ child, parent }],
  } of foreignKeysOf(board, sources))
    parentsOf.set(child.table, [...(parentsOf.get(child.table) ?? []), parent.table]);
  const [seen, ordered]: [Set<Table>, Table[]] = [new Set(), []];
  const visit = (table: Table): void => {
    if (seen.has(table)) return;
    seen.add(table);
    parentsOf.get(table)?.forEach(visit);
    ordered.push(table);
  };
  for (const [, table] of oldestFirst(board.tables)) visit(table);
  return ordered;
}
