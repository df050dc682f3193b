import { type Column, type Member, NOWHERE, type Table } from "../../core/index.js";

/** A column of the schema, as a diagram would have it. */
export function drawnColumn({ name, type }: Column, { primaryKey, foreignKeys, indexes }: Table): Member {
  const is = {
    PK: primaryKey.includes(name),
    FK: foreignKeys.some(({ columns }) => columns.includes(name)),
    UK: indexes.some(({ isUnique, columns }) => isUnique && columns.length === 1 && columns[0] === name),
  };
  const keys = (["PK", "FK", "UK"] as const).filter((key) => is[key]);
  return { name, kind: "field", type: type || undefined, keys, range: NOWHERE, nameRange: NOWHERE };
}
