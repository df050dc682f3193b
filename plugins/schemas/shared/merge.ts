import type { Table } from "../../../core/index.js";
import { addKey } from "./keys.js";

/** One table from the models that share it. A join table that a model maps is that model's. */
export function mergeTables(twins: readonly Table[]): Table | undefined {
  const [table, ...others] = twins.toSorted((a, b) => Number(!!a.isImplicit) - Number(!!b.isImplicit));
  if (!table) return undefined;
  for (const other of others) {
    const isNew = ({ name }: { name: string }): boolean =>
      !table.columns.some((each) => each.name.toLowerCase() === name.toLowerCase());
    table.columns.push(...other.columns.filter(isNew));
    for (const key of other.foreignKeys) addKey(table, key);
    table.indexes.push(...other.indexes);
    table.aliases = [...new Set([table, other].flatMap(({ aliases = [] }) => aliases))];
    table.virtualFields = [table, other].flatMap(({ virtualFields = [] }) => virtualFields);
    table.isOpen ||= other.isOpen;
    if (table.primaryKey.length === 0) table.primaryKey = other.primaryKey;
  }
  return table;
}
