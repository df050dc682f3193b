import type { Column, ForeignKey, Index, Table } from "../../../core/index.js";
import type { TableName } from "./cursor.js";

/** What a list of columns and constraints says. */
export interface Definition {
  columns: Column[];
  primaryKey?: string[];
  primaryKeyName?: string;
  foreignKeys: ForeignKey[];
  indexes: Index[];
  /** Tables whose columns it takes: `LIKE`, `INHERITS`, `PARTITION OF`. */
  parents: TableName[];
}

export type Change =
  | {
      action: "create";
      kind: Table["kind"];
      definition: Definition;
      isOpen?: boolean;
      unlessPresent?: boolean;
      description?: string;
    }
  | { action: "add"; definition: Definition }
  | { action: "drop" }
  | { action: "rename"; to: string }
  | { action: "drop-column"; column: string }
  /** A new `name` in `changes` renames it, and an empty `default` removes that. */
  | { action: "alter-column"; column: string; changes: Partial<Column> }
  /** The table's name is empty for `DROP INDEX`, and the constraint's for `DROP PRIMARY KEY`. */
  | { action: "drop-constraint"; constraint: string }
  | { action: "rename-constraint"; constraint: string; to: string }
  /** The foreign keys that lead to it go, as under `CASCADE`. */
  | { action: "drop-references" }
  | { action: "describe"; description: string }
  /** It may have changed the table in any way; with an empty name, any table. */
  | { action: "unknown"; reason: string; isDrop?: boolean }
  /** Text that was not read. It may have changed the tables of these names, and made others. */
  | { action: "unread"; reason: string; names: string[] };

/** One effect of a statement. A file's operations depend on no other file, so they are what is cached. */
export type Operation = Change & {
  table: TableName;
  line: number;
  /** It is about a type, so it makes no table. */
  isType?: boolean;
};

export function emptyDefinition(): Definition {
  return { columns: [], foreignKeys: [], indexes: [], parents: [] };
}
