import type { Dropped, Location, Schema, Table } from "../../../core/index.js";
import type { TableName } from "./cursor.js";
import type { Definition, Operation } from "./operations.js";

const same = (a: string | undefined, b: string | undefined): boolean => a?.toLowerCase() === b?.toLowerCase();

const TYPE_NAME = /^("?([^".]+)"?\.)?("?)([^".[]+)\3((?:\[\d*\])*)$/;

/** Tables, as operations leave them. */
export class Database {
  readonly #byName = new Map<string, Table[]>();
  readonly #heirs = new Map<Table, Table[]>();
  readonly #skipped: Schema["skipped"] = [];
  readonly #dropped: Dropped[] = [];
  #isOpen = false;

  get #tables(): Table[] {
    return [...this.#byName.values()].flat();
  }

  find({ name, namespace }: TableName): Table | undefined {
    const named = this.#byName.get(name.toLowerCase()) ?? [];
    return (
      named.find((table) => same(table.namespace, namespace)) ?? named.find((table) => !table.namespace || !namespace)
    );
  }

  schemaAt(path: string, origin: Schema["origin"] = "migrations"): Schema {
    const tables = this.#tables;
    for (const table of tables) {
      table.droppedColumns &&= stillGone(table.droppedColumns, table.columns);
      for (const column of table.columns)
        if (table.primaryKey.some((key) => same(key, column.name))) column.isNullable = false;
      for (const key of table.foreignKeys)
        if (key.references.length === 0)
          key.references = this.find({ name: key.table, namespace: key.namespace })?.primaryKey ?? [];
    }
    const droppedTables = stillGone(this.#dropped, tables);
    return { path, origin, tables, droppedTables, skipped: this.#skipped, isOpen: this.#isOpen || undefined };
  }

  /** Something that we cannot read may have changed these tables, and made others. */
  doubt(location: Location, reason: string, isAffected: (table: Table) => boolean): void {
    this.#skipped.push({ ...location, reason });
    this.#isOpen = true;
    for (const table of this.#tables.filter(isAffected)) table.isOpen = true;
  }

  /** The operation is kept in the cache, so it is copied before any part of it becomes a table's. */
  apply(cached: Operation, path: string): void {
    const operation = structuredClone(cached);
    const location = { path, line: operation.line };
    const table = this.find(operation.table);
    if (operation.isType && operation.action === "rename") this.#retype(operation.table, operation.to);
    if (operation.isType && table?.kind !== "enum") return;
    if (operation.action === "unread") {
      const names = new Set(operation.names.map((name) => name.toLowerCase()));
      this.doubt(location, operation.reason, ({ name }) => names.has("") || names.has(name.toLowerCase()));
    } else if (operation.action === "create") {
      // A bare name may mean a table of any schema, but it creates one in the default schema.
      const own = (namespace = ""): string => namespace.replace(/^(?:public|dbo|main)$/i, "");
      const old = table && same(own(table.namespace), own(operation.table.namespace)) ? table : undefined;
      if (!old || !operation.unlessPresent) this.#create(operation, location, old);
    } else if (operation.action === "unknown") {
      // Whether or not it runs, dropping what is not there changes nothing.
      if (operation.isDrop && !table && operation.table.name !== "") return;
      const wasOpen = this.#isOpen;
      this.doubt(location, operation.reason, (each) => each === table || operation.table.name === "");
      if (table) this.#isOpen = wasOpen;
    } else if (operation.action === "drop-constraint") {
      for (const each of table ? [table] : this.#tables) dropConstraint(each, operation.constraint);
    } else if (table) {
      this.#change(table, operation, location);
    } else if (operation.action === "add" && operation.definition.columns.length > 0) {
      // The script that creates it is not among ours, so neither may others be.
      this.#isOpen = true;
      this.#create({ ...operation, action: "create", kind: "table", isOpen: true }, location, undefined);
    } else if (operation.action === "drop-column" || (operation.action === "alter-column" && operation.changes.name))
      this.#skipped.push({ ...location, reason: `It changes ${operation.table.name}, which no script here creates.` });
  }

  #create(
    { table: name, kind, definition, isOpen, description }: Extract<Operation, { action: "create" }>,
    location: Location,
    old: Table | undefined,
  ): void {
    if (old) this.#unlist(old);
    const table: Table = {
      ...name,
      kind,
      location,
      description,
      columns: [],
      primaryKey: [],
      foreignKeys: [],
      indexes: [],
      isOpen: isOpen || undefined,
    };
    for (const parent of definition.parents.map((each) => this.find(each))) {
      if (!parent || parent.isOpen) table.isOpen = true;
      if (parent) this.#heirs.set(parent, [...(this.#heirs.get(parent) ?? []), table]);
      add(table, { columns: structuredClone(parent?.columns ?? []), foreignKeys: [], indexes: [], parents: [] });
    }
    add(table, definition);
    this.#list(table);
  }

  #change(table: Table, operation: Operation, location: Location): void {
    if (operation.action === "drop") {
      this.#unlist(table);
      this.#dropped.push({ name: table.name, location });
    } else if (operation.action === "drop-references") {
      const keys = new Set(this.#keysTo(table));
      for (const each of this.#tables) each.foreignKeys = each.foreignKeys.filter((key) => !keys.has(key));
    } else if (operation.action === "rename-constraint") {
      for (const each of [...table.foreignKeys, ...table.indexes])
        if (isCalled(each, operation.constraint)) each.name = operation.to;
    } else if (operation.action === "describe") table.description = operation.description;
    else if (operation.action === "add") {
      add(table, operation.definition);
      for (const heir of this.#heirs.get(table) ?? [])
        add(heir, {
          columns: structuredClone(operation.definition.columns),
          foreignKeys: [],
          indexes: [],
          parents: [],
        });
    } else if (operation.action === "rename") {
      for (const key of this.#keysTo(table)) key.table = operation.to;
      this.#unlist(table);
      Object.assign(table, { name: operation.to, formerNames: [...(table.formerNames ?? []), table.name] });
      this.#list(table);
    } else if (operation.action === "drop-column") {
      const isKept = (columns: readonly string[]): boolean => !columns.some((name) => same(name, operation.column));
      for (const { name } of table.columns) if (!isKept([name])) (table.droppedColumns ??= []).push({ name, location });
      table.columns = table.columns.filter(({ name }) => isKept([name]));
      table.primaryKey = isKept(table.primaryKey) ? table.primaryKey : [];
      table.foreignKeys = table.foreignKeys.filter(({ columns }) => isKept(columns));
      table.indexes = table.indexes.filter(({ columns }) => isKept(columns));
    } else if (operation.action === "alter-column") {
      const column = table.columns.find(({ name }) => same(name, operation.column));
      const { name = operation.column, ...changes } = operation.changes;
      if (!column) return;
      Object.assign(column, changes, changes.default === "" && { default: undefined });
      if (same(name, column.name)) return;
      const lists = [
        table.primaryKey,
        ...[...table.foreignKeys, ...table.indexes].map(({ columns }) => columns),
        ...this.#keysTo(table).map(({ references }) => references),
      ];
      for (const list of lists) list.forEach((each, index) => same(each, column.name) && (list[index] = name));
      Object.assign(column, { name, formerNames: [...(column.formerNames ?? []), column.name] });
    }
  }

  /** A column's type is kept as written, with its schema, quotes and array marks. */
  #retype({ name, namespace }: TableName, to: string): void {
    for (const column of this.#tables.flatMap(({ columns }) => columns)) {
      const [, prefix = "", owner, quote = "", bare, rest = ""] = TYPE_NAME.exec(column.type) ?? [];
      if (same(bare, name) && (!owner || !namespace || same(owner, namespace)))
        column.type = prefix + quote + to + quote + rest;
    }
  }

  #keysTo(table: Table): Table["foreignKeys"] {
    return this.#tables.flatMap(({ foreignKeys }) => foreignKeys.filter((key) => same(key.table, table.name)));
  }

  #list(table: Table): void {
    this.#byName.set(table.name.toLowerCase(), [...(this.#byName.get(table.name.toLowerCase()) ?? []), table]);
  }

  #unlist(table: Table): void {
    this.#byName.set(
      table.name.toLowerCase(),
      this.#byName.get(table.name.toLowerCase())?.filter((each) => each !== table) ?? [],
    );
  }
}

/** The last drop of each name that nothing has now. */
function stillGone(dropped: readonly Dropped[], present: readonly { name: string }[]): Dropped[] | undefined {
  const last = new Map(dropped.map((each) => [each.name.toLowerCase(), each]));
  for (const { name } of present) last.delete(name.toLowerCase());
  return last.size > 0 ? [...last.values()] : undefined;
}

function add(table: Table, { columns, primaryKey, primaryKeyName, foreignKeys, indexes }: Definition): void {
  const known = new Set(table.columns.map(({ name }) => name.toLowerCase()));
  table.columns.push(...columns.filter(({ name }) => !known.has(name.toLowerCase())));
  table.primaryKey = primaryKey ?? table.primaryKey;
  if (primaryKey) primaryKeyNames.set(table, primaryKeyName ?? `${table.name}_pkey`);
  for (const key of foreignKeys) {
    const count = table.foreignKeys.filter(({ name }) => !name).length + 1;
    madeUpNames.set(key, [[table.name, ...key.columns, "fkey"].join("_"), `${table.name}_ibfk_${count}`]);
    table.foreignKeys.push(key);
  }
  for (const index of indexes) madeUpNames.set(index, [[table.name, ...index.columns, "key"].join("_")]);
  table.indexes.push(...indexes);
}

/** What PostgreSQL and MySQL call a constraint that was given no name. It stays when its columns are renamed. */
const madeUpNames = new WeakMap<object, string[]>();
const primaryKeyNames = new WeakMap<Table, string>();

function isCalled(constraint: { name?: string }, name: string): boolean {
  return (constraint.name ? [constraint.name] : (madeUpNames.get(constraint) ?? [])).some((each) => same(each, name));
}

function dropConstraint(table: Table, constraint: string): void {
  if (["", `${table.name}_pkey`, primaryKeyNames.get(table)].some((name) => same(name, constraint)))
    table.primaryKey = [];
  table.foreignKeys = table.foreignKeys.filter((each) => !isCalled(each, constraint));
  table.indexes = table.indexes.filter((each) => !isCalled(each, constraint));
}
