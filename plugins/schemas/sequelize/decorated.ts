import type { Location } from "../../../core/index.js";
import {
  type Call,
  type Class,
  classesOf,
  type Decorated,
  type Decorators,
  type Dict,
  dictOf,
  entryOf,
  is,
  itemsOf,
  merged,
  packageOf,
  type Script,
  UNKNOWN,
  type Value,
} from "../shared/script/index.js";
import { ASSOCIATIONS } from "./associations.js";

/** A model, as `define`, `init` or decorators declare it. */
export interface Declaration {
  /** What stands for the model in the code. */
  value: Value;
  name: Value;
  attributes: Value;
  options: Value;
  location: Location;
}

/** An association, before its ends are known as models. */
export interface Link {
  kind: string;
  source: Value;
  target: Value;
  options: Value;
  location: Location;
}

const TYPES = new Map(
  Object.entries({
    string: "varchar(255)",
    number: "integer",
    bigint: "bigint",
    boolean: "boolean",
    Date: "timestamp",
    Buffer: "blob",
  }),
);
/** Decorators that set one option of an attribute. With no argument they set it to true. */
const OPTIONS = new Map(
  Object.entries({
    PrimaryKey: "primaryKey",
    AutoIncrement: "autoIncrement",
    AllowNull: "allowNull",
    Unique: "unique",
    Default: "defaultValue",
    Comment: "comment",
    ColumnName: "field",
  }),
);
const lowerFirst = (word: string): string => word.charAt(0).toLowerCase() + word.slice(1);
const callsOf = ({ calls }: Decorated): Call[] => calls.filter((call) => packageOf(call).includes("sequelize"));

/** Reads the models of sequelize-typescript. */
export class DecoratedModels {
  constructor(
    private readonly decorators: Decorators,
    private readonly script: Script,
  ) {}

  async declarationOf(type: Class): Promise<Declaration | undefined> {
    const { own } = await this.decorators.of(type);
    const table = callsOf(own).find(({ name }) => name === "Table");
    if (!table) return undefined;
    const root = classesOf(type).at(-1)?.base;
    const [attributes, options] = [dictOf([], !packageOf(root).includes("sequelize")), dictOf()];
    for (const each of classesOf(type).reverse()) {
      const decorated = await this.decorators.of(each);
      for (const member of decorated.members) addAttribute(member, attributes, options);
      merged(options, callsOf(decorated.own).find(({ name }) => name === "Table")?.args[0]);
    }
    options.entries.set("indexes", [
      ...itemsOf(options.entries.get("indexes")),
      ...indexesOf(await this.#membersOf(type)),
    ]);
    const name = entryOf(table.args[0], "modelName") ?? type.node.name;
    return { value: type, name, attributes, options, location: own.location };
  }

  async linksOf(source: Class): Promise<Link[]> {
    const links = new Map<string, Link>();
    for (const member of await this.#membersOf(source)) {
      const call = callsOf(member).find(({ name }) => ASSOCIATIONS.includes(lowerFirst(name)));
      if (!call) continue;
      const kind = lowerFirst(call.name);
      const [getter, second, ...keys] = call.args;
      const target = await this.script.invoke(getter, []);
      const isJoin = kind === "belongsToMany";
      const options = merged(
        dictOf([["as", member.name]]),
        is(second, "dict") ? second : dictOf([[isJoin ? "through" : "foreignKey", second]]),
      );
      const { entries } = options;
      const given = entries.get("through");
      const inner = entryOf(given, "model") ?? given;
      const through = is(inner, "closure") ? await this.script.invoke(inner, []) : inner;
      if (isJoin)
        entries.set("through", merged(dictOf(), is(given, "dict") ? given : undefined, dictOf([["model", through]])));
      const [holder, related] = isJoin ? [through, source] : kind === "belongsTo" ? [source, target] : [target, source];
      entries.set("foreignKey", await this.#keyIn(holder, related, keys[0] ?? entries.get("foreignKey")));
      if (isJoin) entries.set("otherKey", await this.#keyIn(holder, target, keys[1] ?? entries.get("otherKey")));
      links.set(member.name, { kind, source, target, options, location: member.location });
    }
    return [...links.values()];
  }

  async #membersOf(type: Value): Promise<Decorated[]> {
    const members: Decorated[] = [];
    for (const each of classesOf(type).reverse()) members.push(...(await this.decorators.of(each)).members);
    return members;
  }

  /** A key that is not named is the first member whose `@ForeignKey` leads to the related model. */
  async #keyIn(holder: Value, related: Value, given: Value): Promise<Value> {
    if (is(given, "dict") ? given.entries.has("name") : given !== undefined) return given;
    for (const member of await this.#membersOf(holder)) {
      const call = callsOf(member).find(({ name }) => name === "ForeignKey");
      const target = call && (await this.script.invoke(call.args[0], []));
      if (classesOf(related).some((each) => each === target)) return merged(dictOf([["name", member.name]]), given);
    }
    return UNKNOWN;
  }
}

/** Members whose `@Index` has the same name share that index. */
function indexesOf(members: readonly Decorated[]): Dict[] {
  const indexes = new Map<Value, Dict>();
  for (const member of members)
    for (const call of callsOf(member).filter(({ name }) => name === "Index")) {
      const [given] = call.args;
      const name = is(given, "dict") ? entryOf(given, "name") : given;
      const index = merged(indexes.get(name ?? call) ?? dictOf([["name", name]]), given);
      index.entries.set("fields", [...itemsOf(entryOf(index, "fields")), member.name]);
      indexes.set(name ?? call, index);
    }
  return [...indexes.values()];
}

function addAttribute(member: Decorated, attributes: Dict, modelOptions: Dict): void {
  const calls = callsOf(member);
  if (member.isUncertain) return void (attributes.isOpen = true);
  for (const { name } of calls.filter((each) => /^(?:Cre|Upd|Del)\w+edAt$/.test(each.name))) {
    modelOptions.entries.set(lowerFirst(name), member.name).set("timestamps", true);
    if (name === "DeletedAt") modelOptions.entries.set("paranoid", true);
  }
  const column = calls.find(({ name }) => name === "Column" || name === "Attribute");
  if (!column) return;
  const [given] = column.args;
  const options = merged(
    dictOf([["type", TYPES.get(member.type)]]),
    is(given, "dict") ? given : given && dictOf([["type", given]]),
  );
  for (const { name, args } of calls) {
    const option = OPTIONS.get(name);
    if (option) options.entries.set(option, args[0] ?? true);
  }
  attributes.entries.set(member.name, options);
  attributes.places.set(member.name, member.location);
}
