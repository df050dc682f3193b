import type { ForeignKey, Table } from "../../../core/index.js";

/** Adds a key of any number of columns. Both ends of a relation may declare it, and it is kept once. */
export function addKey({ foreignKeys }: Pick<Table, "foreignKeys">, key: ForeignKey): void {
  const known = foreignKeys.find(({ table, columns }) => table === key.table && columns.join() === key.columns.join());
  if (known) known.onDelete ??= key.onDelete;
  else if (key.columns.length > 0) foreignKeys.push(key);
}

/** The column that stores a field of the model. */
export function columnFor({ columns }: Table, field: string): string {
  return columns.find(({ aliases }) => aliases?.includes(field))?.name ?? field;
}
