import type { Location } from "./finding.js";

/** One version of the database: a dump, a folder of migrations applied in order, or an ORM's models. */
export interface Schema {
  /** The file or folder that it comes from. */
  path: string;
  /** `dump` is a script that stands alone. `models` is what the application itself declares. */
  origin?: "dump" | "migrations" | "models";
  /** The name of the schema provider or language that read it. */
  provider?: string;
  tables: Table[];
  /** Tables that a migration dropped, and none made again. */
  droppedTables?: Dropped[];
  /** Statements that may change tables and were not understood. */
  skipped: (Location & { reason: string })[];
  /** It may have tables beyond these. */
  isOpen?: boolean;
}

export interface Dropped {
  name: string;
  /** The statement that dropped it. */
  location: Location;
}

export interface Table {
  /** Without quotes or schema, in the case in which it was written. */
  name: string;
  /** The database schema, where one is written. */
  namespace?: string;
  /** Other names that a diagram may fairly use: an ORM's model name, or an alias. */
  aliases?: string[];
  /** Names that it had before migrations renamed it. */
  formerNames?: string[];
  /** A view or an enum is not a table, but a diagram may draw it as one. An enum's values are its columns. */
  kind: "table" | "view" | "enum";
  location: Location;
  description?: string;
  columns: Column[];
  /** Columns that a migration dropped, and none made again. */
  droppedColumns?: Dropped[];
  primaryKey: string[];
  foreignKeys: ForeignKey[];
  /** Unique constraints too. */
  indexes: Index[];
  /** An ORM's relation fields, which are no columns but may be drawn as such. */
  virtualFields?: string[];
  /** A join table that the ORM makes by itself. A diagram may draw a many-to-many line in its place. */
  isImplicit?: boolean;
  /** A statement about it was not understood, so it may have other columns and keys. */
  isOpen?: boolean;
}

export interface Column {
  name: string;
  aliases?: string[];
  formerNames?: string[];
  /** As written, or the SQL type that an ORM's docs give: `numeric(7,3)`. Empty where none is known. */
  type: string;
  isNullable: boolean;
  /** An SQL expression, as written. */
  default?: string;
  isAutoIncrement?: boolean;
  description?: string;
  location: Location;
}

export interface ForeignKey {
  name?: string;
  columns: string[];
  table: string;
  namespace?: string;
  /** The other table's columns: its primary key, where none were written. */
  references: string[];
  /** In lower case: `cascade`, `set null`. */
  onDelete?: string;
  location: Location;
}

export interface Index {
  name?: string;
  /** Column names, or expressions as written. */
  columns: string[];
  /** In all rows. A partial index never is. */
  isUnique: boolean;
  /** Set on one that covers only some rows. */
  partialAt?: Location;
}
