// What ties two tables: a key, a column that is named like one, or a table between them.

import { type Column, fold, type Schema, type Table, tableKey, wordsOf } from "../../../core/index.js";

const KEY_ENDING = /_?(?:id|uuid|key|code|fk)s?$/i;
/** A join table is little more than its keys. */
const MAX_OWN_COLUMNS = 6;
/** `org_id` is short for `organisation_id`, and fewer letters are short for anything. */
const SHORTEST_STEM = 3;

export function isNamedLikeKey(name: string): boolean {
  return /^(?:id|uuid|key|code|fk|by|ref|no|number)s?$/.test(wordsOf(name).at(-1) ?? "") || /.id$/i.test(name);
}

function isNamedAfter({ name }: Column, to: Table): boolean {
  const keys = [to.name, ...(to.aliases ?? [])].map(tableKey);
  const stem = tableKey(name.replace(KEY_ENDING, ""));
  const isItsKey = to.primaryKey.length === 1 && fold(name) !== "id" && fold(name) === fold(to.primaryKey[0] ?? "");
  const fits = (key: string): boolean =>
    stem.endsWith(key) || key.endsWith(stem) || (stem.length >= SHORTEST_STEM && key.startsWith(stem));
  return isItsKey || (stem !== "" && stem !== tableKey(name) && keys.some(fits));
}

function isConstrained({ foreignKeys }: Table, { name }: Column): boolean {
  return foreignKeys.some(({ columns }) => columns.includes(name));
}

/** By a column that no constraint speaks for. */
export function pointsByName(from: Table, to: Table): boolean {
  return from.columns.some(
    (column) =>
      !isConstrained(from, column) &&
      !(from === to && from.primaryKey.includes(column.name)) &&
      isNamedAfter(column, to),
  );
}

export function pointsAt(from: Table, to: Table): boolean {
  const keys = [to.name, ...(to.aliases ?? [])].map(tableKey);
  return (
    from.foreignKeys.some(({ table }) => fold(table) === fold(to.name)) ||
    pointsByName(from, to) ||
    from.columns.some(
      ({ name, type }) =>
        (to.kind === "enum" && fold(type) === fold(to.name)) || (from === to && /^parent/i.test(name)),
    ) ||
    (from.virtualFields ?? []).some((name) => keys.includes(tableKey(name)))
  );
}

export function isJoinedThrough(a: Table, b: Table, { tables }: Schema): boolean {
  return tables.some(
    (table) =>
      table !== a &&
      table !== b &&
      table.columns.length <= table.foreignKeys.length + MAX_OWN_COLUMNS &&
      pointsAt(table, a) &&
      pointsAt(table, b),
  );
}

/** `created_by` and `owner_id` name a role and no table, so with no constraint they may point at any. */
export function hasRoleColumn(table: Table, { tables }: Schema): boolean {
  return table.columns.some(
    (column) =>
      /(?:\p{L}_(?:id|ID|by|uuid)s?|\p{Ll}(?:Id|ID|By)s?)$/u.test(column.name) &&
      !table.primaryKey.includes(column.name) &&
      !isConstrained(table, column) &&
      !tables.some((other) => isNamedAfter(column, other)),
  );
}
