import { emptyDefinition, type Operation, snakeCase } from "../shared/index.js";
import {
  type Call,
  entryOf,
  GAP,
  is,
  isCall,
  itemsOf,
  type Migrator,
  type Outside,
  packageOf,
  pathTo,
  textOf,
  UNKNOWN,
  type Value,
} from "../shared/script/index.js";
import { TableBuilder } from "./table-builder.js";

export type Spelling = (name: string) => Promise<string>;

/** What a migration's calls on `knex` do to the tables. */
export class Connection {
  readonly symbol: Outside = { ...UNKNOWN, name: "knex" };
  spell: Spelling = async (name) => name;
  readonly #builders = new Map<Value, TableBuilder>();

  constructor(readonly migrator: Migrator) {}

  async call(call: Call): Promise<Value> {
    const { migrator, symbol } = this;
    const { name, args } = call;
    const path = pathTo(call);
    const builder = this.#builders.get(path[0]);
    const isOwn = path[0] === symbol;
    if (builder) await builder.call(call);
    else if (name === "wrapIdentifier") return args[0];
    else if (name === "snakeCase" && packageOf(call).startsWith("lodash"))
      return lodashSnakeCase(textOf(args[0]) ?? GAP);
    else if (isOwn && name === "raw") migrator.sql(await this.#bound(args[0], args[1]), call);
    else if (isOwn && name === "transaction")
      return is(args[0], "closure") ? migrator.script.invoke(args[0], [symbol]) : symbol;
    else if (isOwn && path.some((step) => step.name === "schema")) return this.#schemaCall(call);
    else {
      for (const each of args) this.#builders.get(each)?.doubt("A library is given this table.");
      if (args.includes(symbol)) migrator.doubt(GAP, "A library is given the connection.", true);
      await migrator.callBack(call);
    }
    return call;
  }

  async nameAt(value: Value): Promise<string> {
    const text = textOf(value);
    return text === undefined ? GAP : this.spell(text);
  }

  async tableAt(value: Value, schema?: Value): Promise<Operation["table"]> {
    const [name, namespace = textOf(schema)] = (typeof value === "string" ? value : GAP).split(".").reverse();
    return { name: await this.nameAt(name), namespace };
  }

  async #schemaCall(call: Call): Promise<Value> {
    const { migrator } = this;
    const [first, second, third] = call.args;
    const schema = pathTo(call)
      .filter(isCall)
      .findLast(({ name }) => name === "withSchema")?.args[0];
    const table = await this.tableAt(first, schema);
    const { name: method } = call;
    if (method === "hasTable") return migrator.has(table);
    if (method === "hasColumn") return migrator.has(table, await this.nameAt(second));
    if (method === "createTableIfNotExists" && migrator.has(table) === true) return call;
    const isLike = method === "createTableLike";
    if (method.startsWith("createTable")) {
      const parents = isLike ? [await this.tableAt(second, schema)] : [];
      migrator.change(table, { action: "create", kind: "table", definition: { ...emptyDefinition(), parents } });
    }
    if (/^(?:createTable\w*|alterTable|table)$/.test(method)) {
      if (method.startsWith("create") && table.name.includes(GAP)) return call;
      const [symbol, callback] = [{ ...UNKNOWN, name: "table" }, isLike ? third : second];
      this.#builders.set(symbol, new TableBuilder(this, table));
      if (is(callback, "closure")) await migrator.script.invoke(callback, [symbol], symbol);
      else if (callback !== undefined) migrator.doubt(table.name);
    } else if (/^create\w*View/.test(method))
      migrator.change(table, { action: "create", kind: "view", definition: emptyDefinition(), isOpen: true });
    else if (/^drop\w*(?:Table|View)/.test(method)) migrator.change(table, { action: "drop" });
    else if (/^rename(?:Table|View)$/.test(method))
      migrator.change(table, { action: "rename", to: (await this.tableAt(second)).name });
    return call;
  }

  /** SQL with its bindings: `??` and `:name:` are names, and `?` and `:name` are values. */
  async #bound(sql: Value, bindings: Value): Promise<Value> {
    if (typeof sql !== "string" || bindings === undefined) return sql;
    const values = [...itemsOf(bindings)];
    const pieces = sql.split(is(bindings, "dict") ? /((?<!:):\w+:?)/ : /((?<!\\)\?\??)/);
    for (const [place, mark] of pieces.entries()) {
      if (place % 2 === 0) continue;
      const value = is(bindings, "dict") ? entryOf(bindings, mark.replaceAll(":", "")) : values.shift();
      const isName = mark === "??" || mark.endsWith(":");
      pieces[place] = isName ? `"${(await this.nameAt(value)).replaceAll(".", '"."')}"` : `'${GAP}'`;
    }
    return pieces.join("");
  }
}

/** It sets digits apart too. */
function lodashSnakeCase(text: string): string {
  return text === GAP ? text : (snakeCase(text).match(/\p{L}+|\p{N}+/gu) ?? []).join("_");
}
