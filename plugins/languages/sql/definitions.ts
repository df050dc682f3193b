import type { Column } from "../../../core/index.js";
import type { Cursor } from "./cursor.js";
import { type Definition, emptyDefinition } from "./operations.js";

/** What ends a column's type, or its default. */
export const COLUMN_CLAUSES = [
  ..."NULL DEFAULT PRIMARY UNIQUE REFERENCES CHECK CONSTRAINT COLLATE GENERATED AUTO_INCREMENT AUTOINCREMENT IDENTITY COMMENT AS FOREIGN".split(
    " ",
  ),
  ..."FIRST AFTER USING CHARSET STORAGE COMPRESSION ROWGUIDCOL SPARSE INVISIBLE".split(" "),
  ...["NOT NULL", "CHARACTER SET", "ON UPDATE", "ON CONFLICT", "WITH VALUES"],
];
const ACTIONS = ["CASCADE", "RESTRICT", "SET NULL", "SET DEFAULT", "NO ACTION"];
const TYPE_WITH_SIZE =
  /^(?:N?(?:VAR)?CHAR\w*|\w*INT\w*|DECIMAL|NUMERIC|(?:VAR)?BINARY|ENUM|SET|TEXT|BIT|FLOAT|TIME\w*)$/;

export function readDefinition(items: readonly Cursor[], path: string): Definition {
  const definition = emptyDefinition();
  for (const item of items) {
    if (item.take("LIKE")) definition.parents.push(item.table());
    else if (!readConstraint(item, definition, path)) readColumn(item, definition, path);
  }
  return definition;
}

/** Column names, without their order or length. An expression stays as it is written. */
export function keyColumns(item: Cursor): string[] {
  while (!item.isDone && !item.sees("(")) item.skip();
  return (item.list() ?? []).map((each) => {
    const isPlain =
      each.tokens.length === 1 ||
      each.peek(1)?.kind === "word" ||
      (each.peek(1)?.text === "(" && /^\d+$/.test(each.peek(2)?.text ?? ""));
    return (isPlain && each.name()) || each.textUntil();
  });
}

/** `key` and `index` are also good names for a column. */
function isIndex(item: Cursor): boolean {
  const [second, third] = [item.peek(1), item.peek(2)];
  if (!item.sees("KEY", "INDEX")) return false;
  return (
    second?.text === "(" ||
    /^(?:USING|(?:NON)?CLUSTERED)$/.test(third?.keyword ?? "") ||
    (third?.text === "(" && !TYPE_WITH_SIZE.test(second?.keyword ?? ""))
  );
}

function readConstraint(item: Cursor, definition: Definition, path: string): boolean {
  const isNamed = item.take("CONSTRAINT");
  const name = isNamed && !item.sees("PRIMARY KEY", "FOREIGN KEY", "UNIQUE", "CHECK") ? item.name() : undefined;
  if (item.take("PRIMARY KEY")) Object.assign(definition, { primaryKey: keyColumns(item), primaryKeyName: name });
  else if (item.take("FOREIGN KEY")) {
    const columns = keyColumns(item);
    if (item.take("REFERENCES")) readReference(item, definition, { name, columns }, path);
  } else if (
    isIndex(item) ||
    item.sees("UNIQUE", "FULLTEXT KEY", "FULLTEXT INDEX", "FULLTEXT (", "SPATIAL KEY", "SPATIAL INDEX")
  ) {
    const isUnique = item
      .takeAll("UNIQUE", "FULLTEXT", "SPATIAL", "KEY", "INDEX", "CLUSTERED", "NONCLUSTERED", "NULLS NOT DISTINCT")
      .includes("UNIQUE");
    definition.indexes.push({
      name: (item.sees("USING") ? undefined : item.name()) ?? name,
      columns: keyColumns(item),
      isUnique,
    });
  } else return Boolean(isNamed ?? item.sees("CHECK (", "EXCLUDE USING", "EXCLUDE (", "PERIOD FOR", "DEFAULT"));
  return true;
}

function readReference(
  item: Cursor,
  { foreignKeys }: Definition,
  own: { name?: string; columns: string[] },
  path: string,
): void {
  const location = { path, line: item.line };
  const { name: table, namespace } = item.table();
  const references = item.sees("(") ? keyColumns(item) : [];
  let onDelete: string | undefined;
  for (let clause; (clause = item.take("ON DELETE", "ON UPDATE", "MATCH FULL", "MATCH SIMPLE"));) {
    const action = item.take(...ACTIONS)?.toLowerCase();
    if (clause === "ON DELETE") onDelete = action;
  }
  foreignKeys.push({ ...own, table, namespace, references, onDelete, location });
}

function readColumn(item: Cursor, definition: Definition, path: string): void {
  const location = { path, line: item.line };
  const name = item.name();
  if (name === undefined) return;
  const type = item.textUntil(...COLUMN_CLAUSES).replace(/^\[(\w+)\]/, "$1");
  const column: Column = { name, type, isNullable: true, location };
  if (/^(?:small|big)?serial\d?$/i.test(type)) Object.assign(column, { isAutoIncrement: true, isNullable: false });
  definition.columns.push(column);
  let constraint: string | undefined;
  while (!item.isDone) {
    if (item.take("CONSTRAINT")) constraint = item.name();
    else if (item.take("NOT NULL")) column.isNullable = false;
    else if (item.take("PRIMARY KEY")) Object.assign(definition, { primaryKey: [name], primaryKeyName: constraint });
    else if (item.take("UNIQUE")) definition.indexes.push({ name: constraint, columns: [name], isUnique: true });
    else if (item.take("REFERENCES")) readReference(item, definition, { name: constraint, columns: [name] }, path);
    else if (item.take("AUTO_INCREMENT", "AUTOINCREMENT", "IDENTITY", "BY DEFAULT AS IDENTITY"))
      column.isAutoIncrement = true;
    else if (item.take("COMMENT")) column.description = item.name();
    else if (item.take("DEFAULT")) Object.assign(column, defaultOf(item));
    else item.skip();
  }
}

export function defaultOf(item: Cursor): Partial<Column> {
  const written = item.expression(...COLUMN_CLAUSES);
  return { default: written, ...(/^nextval\(/i.test(written) && { isAutoIncrement: true }) };
}
