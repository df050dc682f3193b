import {
  type Column as SourceColumn,
  fold,
  groupBy,
  isDiagramsError,
  type Table as SourceTable,
} from "../../../../core/index.js";
import type { Column, Whiteboard } from "../../store/format.js";
import type { Moment } from "../../store/stamps.js";
import { sizeOf, TABLE, titleOf } from "../../store/table-geometry.js";
import { tableOf } from "../lookup.js";
import { familyOf } from "../sql/exact-types.js";
import { addColumn, addTable, alterColumn, changeTable, type ColumnFields } from "../tables.js";
import type { DrawnSchema } from "./from-diagram.js";
import { relate } from "./relate.js";

/** What databases call the schema that needs no name. */
const DEFAULT_SCHEMA = /^(?:public|dbo|main)$/i;

interface Merged {
  tables: number;
  columns: number;
  foreignKeys: number;
  changes: string[];
  skipped: { line: number; reason: string; path?: string }[];
  /** Nothing is ever removed, so these are for a person to decide on. */
  onlyOnBoard: string[];
}

const schemaOf = (namespace = ""): string | undefined =>
  namespace === "" || DEFAULT_SCHEMA.test(namespace) ? undefined : namespace;
const keyOf = (name: string, namespace: string | undefined): string => JSON.stringify([schemaOf(namespace), name]);

/** Adds and updates by name, so ids, positions and what only the board has survive. */
export function merge(board: Whiteboard, moment: Moment, schema: DrawnSchema): Merged {
  const tables = schema.tables.filter(({ kind }) => kind === "table");
  const enums = new Set(schema.tables.filter(({ kind }) => kind === "enum").map(({ name }) => fold(name)));
  const result: Merged = {
    tables: tables.length,
    columns: tables.reduce((sum, { columns }) => sum + columns.length, 0),
    foreignKeys: tables.reduce((sum, { foreignKeys }) => sum + foreignKeys.length, 0),
    changes: [],
    skipped: schema.skipped.map(({ line, reason, path }) => ({
      line,
      reason,
      path: path.includes("/") ? path : undefined,
    })),
    onlyOnBoard: [],
  };
  const attempt = ({ line }: { line: number }, work: () => void): void => {
    try {
      work();
    } catch (error) {
      if (!isDiagramsError(error)) throw error;
      result.skipped.push({ line, reason: error.message });
    }
  };
  // A diagram says nothing of nullability, defaults or indexes, so it leaves them alone.
  const isExact = schema.drawn === undefined;
  const own = Object.entries(board.tables)
    .filter(([, { source }]) => !source)
    .map(([id, table]) => ({ id, name: keyOf(table.name, table.schema) }));
  const known = matched(own, tables, ({ name, namespace, formerNames = [] }) =>
    [name, ...formerNames].map((each) => keyOf(each, namespace)),
  );
  const ids = new Map<SourceTable, string>();

  for (const source of tables) {
    attempt(source.location, () => {
      const columns = source.columns.map((column) => ({ column, fields: fieldsOf(column, source, enums, isExact) }));
      const indexes = source.indexes.filter(
        (index) =>
          !index.isUnique || index.columns.length > 1 || !source.columns.some(({ name }) => name === index.columns[0]),
      );
      const fields = {
        name: source.name,
        schema: schemaOf(source.namespace),
        description: source.description,
        indexes:
          isExact && indexes.length > 0
            ? indexes.map(({ name, columns: list, isUnique }) => ({
                name,
                columns: list,
                isUnique: isUnique || undefined,
              }))
            : undefined,
      };
      const { width } = sizeOf({ ...fields, columns: columns.map((each) => each.fields) });
      const old = known.get(source)?.id;
      const id =
        old ?? addTable(board, moment, fields, { width: width > TABLE.width ? width : undefined }, columns.length);
      const table = tableOf(board, id);
      const say = (verb: string, column?: string): void =>
        void result.changes.push(
          `${verb} ${column === undefined ? "table" : "column"} ${titleOf(table)}${column === undefined ? "" : `.${column}`}`,
        );
      for (const { partialAt, columns: list } of source.indexes) {
        const reason = `The index on ${source.name} (${list.join(", ")}) covers only some rows. It is kept as a plain index.`;
        if (partialAt) result.skipped.push({ line: partialAt.line, reason });
      }
      if (isExact && !fields.indexes)
        result.onlyOnBoard.push(
          ...(table.indexes ?? []).map((index) => `index ${titleOf(table)} (${index.columns.join(", ")})`),
        );
      if (old) changeTable(board, moment, id, fields);
      if (!old || table.updatedAt === moment.now) say(old ? "change" : "add");
      ids.set(source, id);
      const pairs = matched(table.columns, source.columns, ({ name, formerNames = [] }) => [name, ...formerNames]);
      const kept = new Set(pairs.values());
      result.onlyOnBoard.push(
        ...table.columns.filter((column) => !kept.has(column)).map(({ name }) => `${titleOf(table)}.${name}`),
      );
      for (const { column, fields: wanted } of columns) {
        attempt(column.location, () => {
          const existing = pairs.get(column);
          const isChanged = existing
            ? alterColumn(
                table,
                moment,
                existing,
                !isExact && isVaguer(column.type, existing)
                  ? { ...wanted, dataType: existing.dataType, sqlType: existing.sqlType }
                  : wanted,
              )
            : addColumn(board, moment, id, wanted);
          if (old && isChanged) say(existing ? "change" : "add", column.name);
        });
      }
    });
  }
  const imported = new Set(ids.values());
  result.onlyOnBoard.push(...own.filter(({ id }) => !imported.has(id)).map(({ id }) => titleOf(tableOf(board, id))));

  const byName = groupBy(Object.entries(board.tables), ([, { name }]) => name.toLowerCase());
  for (const [source, id] of ids) {
    for (const key of source.foreignKeys) {
      const candidates = byName.get(key.table.toLowerCase()) ?? [];
      const inSchema = candidates.filter(([, table]) => table.schema === schemaOf(key.namespace ?? source.namespace));
      const [parentId] = inSchema.find(([, { name }]) => name === key.table) ?? inSchema[0] ?? candidates[0] ?? [];
      attempt(key.location, () => {
        const change = parentId === undefined ? undefined : relate(board, moment, id, parentId, key, schema);
        if (change === undefined)
          result.skipped.push({
            line: key.location.line,
            reason: `The foreign key of ${source.name} leads to ${key.table} (${key.references.join(", ")}), which is not there.`,
          });
        else if (change)
          result.changes.push(`${change} relationship ${source.name}.${key.columns.join("+")} -> ${key.table}`);
      });
    }
  }
  result.onlyOnBoard.push(...lapsedKeys(board, ids));
  return result;
}

/** The relationships from imported tables for which the source has no foreign key, either way round. */
function lapsedKeys(board: Whiteboard, ids: ReadonlyMap<SourceTable, string>): string[] {
  const sources = new Map(Array.from(ids, ([source, id]) => [id, source]));
  const columnOf = (tableId: string, columnId: string): string =>
    tableOf(board, tableId).columns.find(({ id }) => id === columnId)?.name ?? "";
  const holds = (childId: string, columnId: string, parentId: string): boolean | undefined =>
    sources
      .get(childId)
      ?.foreignKeys.some(
        ({ table, columns }) =>
          fold(table) === fold(tableOf(board, parentId).name) &&
          columns.map(fold).includes(fold(columnOf(childId, columnId))),
      );
  return Object.values(board.relationships).flatMap(
    ({ sourceTableId: from, sourceColumnId, targetTableId: to, targetColumnId }) =>
      holds(from, sourceColumnId, to) === false && !holds(to, targetColumnId, from)
        ? [`relationship ${tableOf(board, from).name}.${columnOf(from, sourceColumnId)} -> ${tableOf(board, to).name}`]
        : [],
  );
}

/** A diagram's `string` or `decimal` is no reason to forget `uuid` or `numeric(10,2)`. */
function isVaguer(drawn: string, { dataType }: Column): boolean {
  const covered: Readonly<Record<string, RegExp>> = {
    string: /char|text|uuid|enum|json|xml/,
    int: /int|serial/,
    decimal: /money/,
    datetime: /timestamp/,
  };
  const family = familyOf(drawn);
  return !drawn.includes("(") && (drawn === "" || family === dataType || covered[family]?.test(dataType) === true);
}

/** Pairs each source item with one of ours: by its name, by a name that it had, and then in any letter case. */
function matched<Ours extends { name: string }, Theirs>(
  ours: readonly Ours[],
  theirs: readonly Theirs[],
  namesOf: (item: Theirs) => string[],
): Map<Theirs, Ours> {
  const pairs = new Map<Theirs, Ours>();
  const taken = new Set<Ours>();
  for (const [most, spelt] of [
    [1, String],
    [Infinity, String],
    [Infinity, (name: string) => name.toLowerCase()],
  ] as const) {
    const free = groupBy(
      ours.filter((each) => !taken.has(each)),
      ({ name }) => spelt(name),
    );
    for (const item of theirs.filter((each) => !pairs.has(each))) {
      const found = namesOf(item)
        .slice(0, most)
        .flatMap((name) => free.get(spelt(name)) ?? [])
        .find((each) => !taken.has(each));
      if (found && taken.add(found)) pairs.set(item, found);
    }
  }
  return pairs;
}

function fieldsOf(
  column: SourceColumn,
  table: SourceTable,
  enums: ReadonlySet<string>,
  isExact: boolean,
): ColumnFields {
  const { name, type, description } = column;
  const family = enums.has(fold(type.replace(/.*\./, ""))) && !type.endsWith("]") ? "enum" : familyOf(type);
  const isCounted =
    (column.isAutoIncrement === true || /^nextval\(/i.test(column.default ?? "")) && /int$|serial/.test(family);
  const dataType = isCounted ? "serial" : family;
  const isPrimaryKey = table.primaryKey.includes(name);
  const isUnique = table.indexes.some(
    (index) => index.isUnique && index.columns.length === 1 && index.columns[0] === name,
  );
  const isForeignKey = table.foreignKeys.some(({ columns }) => columns.includes(name));
  const exact = isExact && {
    isUnique,
    isPrimaryKey,
    isNullable: column.isNullable && !isPrimaryKey,
    default: (!isCounted && column.default) || "",
  };
  const marks = {
    isPrimaryKey: isPrimaryKey || undefined,
    isUnique: isUnique || undefined,
    isForeignKey: isForeignKey || undefined,
  };
  return { name, dataType, sqlType: type.toLowerCase() === dataType ? "" : type, description, ...marks, ...exact };
}
