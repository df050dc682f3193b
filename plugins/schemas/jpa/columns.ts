import type { CallValue, Location, Table } from "../../../core/index.js";
import { addColumn, addKey, type ColumnSpec, COMPUTED, flagOf, textsOf } from "../shared/index.js";
import { callsIn, elementsOf, nameIn } from "./annotations.js";
import type { Naming } from "./naming.js";

/** A table that is being filled, and how its names are spelled. */
export interface Target {
  table: Table;
  naming: Naming;
}

/** Two attributes may map one column, and SQL takes no notice of their case. */
function spelling({ table, naming }: Target, logical: string): string {
  const name = naming.physical(logical);
  return table.columns.find((each) => each.name.toLowerCase() === name.toLowerCase())?.name ?? name;
}

/** Adds a column by its logical name, and gives its real one. One that is computed opens the table instead. */
export function put(target: Target, spec: ColumnSpec): string | undefined {
  if (spec.name.includes(COMPUTED)) return void (target.table.isOpen = true);
  const column = addColumn(target.table, { ...spec, name: spelling(target, spec.name) });
  if (spec.isNullable === false) column.isNullable = false;
  return column.name;
}

export interface Link extends Pick<ColumnSpec, "field" | "isPrimary" | "isUnique"> {
  /** The table that it leads to, whose key is known by now. */
  to: Target & { isAbstract?: boolean };
  /** The `@JoinColumn`s. */
  joins: readonly CallValue[];
  /** What starts a default name. With none, a column is named as the one that it leads to. */
  prefix?: string;
  location: Location;
  isRequired?: boolean;
  /** A subclass's column in a shared table can never be required. */
  isOptional?: boolean;
  onDelete?: string;
}

/** Adds the columns and the foreign key of a relation. */
export function link(target: Target, given: Link): string[] {
  const { to, joins, prefix, location, onDelete, field, isPrimary } = given;
  const key = to.table.primaryKey;
  const parts = joins.length > 0 ? joins : Array.from(key, () => undefined);
  const references = parts.map((join, index) => {
    const written = nameIn(join, "referencedColumnName");
    return written ? spelling(to, written) : (key[index] ?? COMPUTED);
  });
  const columns = parts.flatMap((join, index) => {
    const isRequired = given.isRequired || flagOf(join?.named.nullable) === false;
    const name = nameIn(join) ?? (prefix ? `${prefix}_` : "") + references[index];
    const own = parts.length === 1 ? field : undefined;
    return put(target, { name, field: own, location, isPrimary, isNullable: given.isOptional || !isRequired }) ?? [];
  });
  if (parts.length === 0) target.table.isOpen = true;
  if (columns.length === 0 || columns.length < parts.length) return columns;
  if (given.isUnique || joins.some(({ named }) => flagOf(named.unique)))
    target.table.indexes.push({ columns, isUnique: true });
  const { name: table, namespace } = to.table;
  const known = references.some((each) => each.includes(COMPUTED)) ? [] : references;
  if (!to.isAbstract) addKey(target.table, { columns, table, namespace, references: known, onDelete, location });
  return columns;
}

/** Adds the constraints and indexes of a `@Table`, or of an annotation like it. */
export function addIndexes(target: Target, settings: CallValue | undefined): void {
  const { table } = target;
  const columnOf = (name: string): string =>
    table.columns.find(({ aliases }) => aliases?.includes(name))?.name ?? spelling(target, name);
  for (const each of [settings?.named.uniqueConstraints, settings?.named.indexes].flatMap(callsIn)) {
    const { columnNames, unique } = each.named;
    const names = columnNames
      ? textsOf({ kind: "list", line: each.line, items: elementsOf(columnNames) })
      : nameIn(each, "columnList")?.split(",");
    const columns = names?.map((name) => columnOf(name.replace(/\s+(?:asc|desc)\s*$/i, "").trim()));
    if (columns && !columns.includes(COMPUTED))
      table.indexes.push({ columns, isUnique: !!columnNames || !!flagOf(unique) });
  }
}
