import type { Column } from "../../../core/index.js";
import { type Change, type Definition, emptyDefinition, type Operation } from "../shared/index.js";
import {
  type Call,
  entryOf,
  GAP,
  is,
  isCall,
  itemsOf,
  pathTo,
  sized,
  sqlLiteral,
  textOf,
  type Value,
} from "../shared/script/index.js";
import type { Connection } from "./connection.js";

/** A column or a key, as the calls of its chain build it up. */
interface Chain {
  columns: string[];
  column?: Column;
  table?: Operation["table"];
  references?: string[];
  name?: string;
  onDelete?: string;
}

const COUNTERS = /^(?:big)?increments$/i;
const SAME_IN_SQL =
  /^(?:(?:tiny|small|medium|big)int|integer|decimal|float|double|real|bit|boolean|date|datetime|timestamp|time|geometry|geography|point|binary|jsonb?|uuid|(?:tiny|medium|long)?text|varchar|char|(?:tiny|medium|long)?blob|(?:small|big)?serial|varbinary|numeric|set|enum)$/;
const TYPES = new Map(
  Object.entries({
    increments: "integer",
    bigincrements: "bigint",
    biginteger: "bigint",
    string: "varchar",
    enu: "enum",
    bool: "boolean",
    floating: "float",
  }),
);
const HARMLESS = /^(?:engine|charset|collate|queryContext|check\w*|dropChecks)$/;

/** What the calls in the callback of `createTable` or `alterTable` do. Each takes effect as it is made. */
export class TableBuilder {
  readonly #chains = new Map<Call, Chain>();
  #hasPrimaryKey = false;

  constructor(
    private readonly connection: Connection,
    private readonly table: Operation["table"],
  ) {}

  doubt(reason: string): void {
    this.connection.migrator.doubt(this.table.name, reason);
  }

  async call(call: Call): Promise<void> {
    const root = pathTo(call).find(isCall) ?? call;
    const chain = this.#chains.get(root);
    if (chain) await this.#modify(chain, call);
    else if (root === call && !(await this.#column(call))) await this.#command(call);
  }

  async #column(call: Call): Promise<boolean> {
    const method = call.name.toLowerCase();
    const [given, second, third] = call.args;
    const base =
      method === "specifictype" ? (textOf(second) ?? "") : (TYPES.get(method) ?? SAME_IN_SQL.exec(method)?.[0]);
    if (base === undefined) return false;
    const isCounter = COUNTERS.test(method);
    const name = await this.connection.nameAt(given ?? (isCounter ? "id" : undefined));
    const hasSize = /^(?:varchar|char|decimal|numeric)$/.test(base) && method !== "specifictype";
    const type = hasSize
      ? sized(base, second ?? (base === "varchar" ? 255 : undefined), third)
      : (textOf(entryOf(third, "enumName")) ?? base);
    const column = this.#add({
      name,
      type,
      isNullable: !isCounter && !/serial$/i.test(type),
      isAutoIncrement: isCounter || undefined,
    });
    this.#chains.set(call, { columns: [name], column });
    if ((entryOf(second, "primaryKey") ?? isCounter) === true && !this.#hasPrimaryKey)
      this.#define({ primaryKey: [name] });
    return true;
  }

  /** One that is there already is about to be altered. */
  #add(spec: Omit<Column, "location">): Column {
    const { migrator } = this.connection;
    const column = { ...spec, location: migrator.location };
    if (migrator.has(this.table, spec.name) !== true) this.#define({ columns: [column] });
    return column;
  }

  async #modify(chain: Chain, { name: method, args: [first] }: Call): Promise<void> {
    const { columns, column } = chain;
    const alter = (changes: Partial<Column>): void => {
      if (!column || column.name.includes(GAP)) return;
      Object.assign(column, changes);
      this.#change({ action: "alter-column", column: column.name, changes });
    };
    if (/^(?:notNull(?:able)?|nullable)$/.test(method)) alter({ isNullable: method === "nullable" && first !== false });
    else if (/^defaults?(?:To)?$/.test(method)) alter({ default: sqlLiteral(first) ?? "" });
    else if (method === "comment") alter({ description: textOf(first) });
    else if (method === "alter" && column) {
      if (entryOf(first, "alterType") !== false) alter({ type: column.type, default: column.default ?? "" });
      if (entryOf(first, "alterNullable") !== false) alter({ isNullable: column.isNullable });
    } else if (/^(?:primary|unique|index)$/.test(method)) this.#key(method, columns, first);
    else if (method === "references") {
      const parts = typeof first === "string" ? first.split(".") : [];
      if (parts.length > 1) chain.table = await this.connection.tableAt(parts.slice(0, -1).join("."));
      chain.references = await this.#namesAt(parts.at(-1) ?? first);
    } else if (method === "inTable" || method === "on") chain.table = await this.connection.tableAt(first);
    else if (method === "withKeyName") chain.name = textOf(first);
    else if (method === "onDelete") chain.onDelete = textOf(first)?.toLowerCase();
    const { table, references, onDelete } = chain;
    if (!table || !references || !/^(?:references|inTable|on|withKeyName|onDelete)$/.test(method)) return;
    const name = chain.name ?? this.#nameFor("foreign", columns);
    const { location } = this.connection.migrator;
    this.#define({
      foreignKeys: [{ name, columns, table: table.name, namespace: table.namespace, references, onDelete, location }],
    });
  }

  async #command(call: Call): Promise<void> {
    const { name: method, args } = call;
    const [first, second] = args;
    const columns = await this.#namesAt(/^dropColumns?$/.test(method) ? args.flat() : first);
    const [column = GAP] = columns;
    const [, dropped] = /^drop(Foreign|Unique|Index)(?:IfExists)?$/.exec(method) ?? [];
    if (/^(?:primary|unique|index)$/.test(method)) this.#key(method, columns, second);
    else if (method === "foreign") this.#chains.set(call, { columns, name: textOf(second) });
    else if (/^dropColumns?$/.test(method))
      for (const each of columns) this.#change({ action: "drop-column", column: each });
    else if (method === "renameColumn")
      this.#change({ action: "alter-column", column, changes: { name: await this.connection.nameAt(second) } });
    else if (method === "setNullable" || method === "dropNullable")
      this.#change({ action: "alter-column", column, changes: { isNullable: method === "setNullable" } });
    else if (dropped)
      this.#change({ action: "drop-constraint", constraint: textOf(second) ?? this.#nameFor(dropped, columns) });
    else if (method.startsWith("dropPrimary")) this.#change({ action: "drop-constraint", constraint: "" });
    else if (method === "timestamps" || method === "dropTimestamps") await this.#timestamps(call);
    else if (method === "comment") this.#change({ action: "describe", description: textOf(first) ?? "" });
    else if (!HARMLESS.test(method)) this.doubt(`This ${method} is not understood.`);
  }

  async #timestamps({ name: method, args }: Call): Promise<void> {
    const option = (key: string, place: number): boolean =>
      (is(args[0], "dict") ? entryOf(args[0], key) : args[place]) === true;
    const isDrop = method !== "timestamps";
    const names = option("useCamelCase", isDrop ? 0 : 2) ? ["createdAt", "updatedAt"] : ["created_at", "updated_at"];
    for (const name of await this.#namesAt(names)) {
      if (isDrop) this.#change({ action: "drop-column", column: name });
      else
        this.#add({
          name,
          type: option("useTimestamps", 0) ? "timestamp" : "datetime",
          isNullable: !option("defaultToNow", 1),
        });
    }
  }

  #key(kind: string, columns: string[], options: Value): void {
    this.#hasPrimaryKey ||= kind === "primary";
    const name = textOf(options) ?? textOf(entryOf(options, "indexName")) ?? this.#nameFor(kind, columns);
    const partialAt = entryOf(options, "predicate") ? this.connection.migrator.location : undefined;
    if (kind === "primary") this.#define({ primaryKey: columns });
    else if (!columns.includes(GAP))
      this.#define({ indexes: [{ name, columns, isUnique: kind === "unique" && !partialAt, partialAt }] });
  }

  #nameFor(kind: string, columns: readonly string[]): string {
    return [this.table.name.replace(/[.-]/g, "_"), ...columns, kind].join("_").toLowerCase();
  }

  async #namesAt(value: Value): Promise<string[]> {
    const names: string[] = [];
    for (const each of itemsOf(value)) names.push(await this.connection.nameAt(each));
    return names;
  }

  #define(parts: Partial<Definition>): void {
    this.#change({ action: "add", definition: { ...emptyDefinition(), ...parts } });
  }

  #change(change: Change): void {
    this.connection.migrator.change(this.table, change);
  }
}
