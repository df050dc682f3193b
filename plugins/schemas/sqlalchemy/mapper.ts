import type {
  FunctionValue,
  Located,
  Location,
  Schema,
  SourceValue,
  Table,
  TypeValue,
  VariableValue,
} from "../../../core/index.js";
import { at, declared, lastName, newTable, snakeCase } from "../shared/index.js";
import { attributeOf, isDeclaredAttribute, makesColumns, valueOf } from "./attributes.js";
import {
  type Arguments,
  type Bound,
  type Evaluator,
  isNone,
  libraryName,
  literal,
  type Scope,
  withLocals,
} from "./evaluator.js";
import { type Family, familyOf, holderOf } from "./family.js";
import { Items, placeOf } from "./items.js";

interface Member {
  member: VariableValue | FunctionValue;
  scope: Scope;
}

/** Turns classes and `Table(…)` calls into tables, each once. */
export class Mapper {
  /** Each table, with what holds its metadata. */
  readonly roots = new Map<Table, SourceValue | undefined>();
  readonly doubts: Schema["skipped"] = [];
  /** The names of the classes from which a model may derive. */
  readonly baseNames = new Set<string>();
  /** The `Table(…)` calls inside functions that are known to run. */
  readonly madeByHelpers = new Set<SourceValue>();
  readonly #tables = new Map<SourceValue, Table | undefined>();
  readonly #items: Items;

  constructor(private readonly python: Evaluator) {
    this.#items = new Items(python);
  }

  /** The table that a class is mapped to, or that a call makes. */
  async tableOf(given: Bound): Promise<Table | undefined> {
    const { value, scope } = await this.python.follow(given);
    // Inside a helper, one call makes another table each time.
    const key = value.kind === "call" && scope.depth ? await this.#callerOf(given) : value;
    if (key !== value) this.madeByHelpers.add(value);
    if (this.#tables.has(key)) return this.#tables.get(key);
    this.#tables.set(key, undefined);
    const table =
      value.kind === "type" ? await this.#mapped({ value, file: scope.file }) : await this.#made({ value, scope });
    this.#tables.set(key, table);
    return table;
  }

  /** Gives their names to the ends of keys that lead to a model or a table object. */
  finish(): void {
    for (const [key, owner] of this.#items.pending) {
      const table = this.#tables.get(owner);
      const columnOf = (field: string): string =>
        table?.columns.find(({ aliases }) => aliases?.includes(field))?.name ?? field;
      if (table)
        Object.assign(key, { table: table.name, namespace: table.namespace, references: key.references.map(columnOf) });
    }
  }

  async #callerOf({ value, scope }: Bound): Promise<SourceValue> {
    const found = value.kind === "name" ? (await this.python.project.lookUp(value.name, scope.file))?.value : value;
    return (found?.kind === "variable" && found.value) || value;
  }

  async #made(call: Bound): Promise<Table | undefined> {
    const { python } = this;
    if (call.value.kind !== "call" || libraryName(call) !== "Table") return undefined;
    const { args, named, isOpen } = await python.argumentsOf(call);
    const holder = await holderOf(python, call);
    const second = args[1] && (await python.follow(args[1]));
    // Flask-SQLAlchemy's `db.Table` needs no metadata.
    const hasMetadata = second && !(second.value.kind === "call" && /Column|Constraint/.test(libraryName(second)));
    const table = newTable((await python.text(named.name ?? args[0])) ?? "", placeOf(call), { aliases: [] });
    await this.#items.add(table, args.slice(hasMetadata ? 2 : 1));
    await this.#applyOptions(table, { args: [], named, isOpen });
    if (table.columns.length === 0 && !named.autoload_with && !isOpen) return undefined;
    if (!table.name) return this.#doubt(table.location);
    const isMember = hasMetadata && lastName(second.value) === "metadata";
    const root = isMember ? await holderOf(python, second) : hasMetadata ? second : holder;
    this.roots.set(table, root?.value);
    return table;
  }

  async #mapped(type: Located<TypeValue>): Promise<Table | undefined> {
    const { python } = this;
    const family = await familyOf(python, type);
    if (!family) return undefined;
    const { name } = type.value;
    if (family.style !== "sqlmodel" || family.isBase)
      for (const { value } of family.types) this.baseNames.add(value.name);
    if (family.isBase) return undefined;
    const { parent, inherited } = await this.#parentOf(family);
    const location = at(type.file, type.value);
    const members = membersOf(family, inherited);
    const special = (key: string): Bound | undefined => {
      const found = members.get(key);
      return found && valueOf(found.member, found.scope);
    };
    const given = special("__table__");
    const own = (given && (await this.tableOf(given))) || newTable("", location);
    if (given && !own.name) return this.#doubt(location);
    await this.#addMembers(own, members, family);
    await this.#addTableArguments(own, special("__table_args__"), members.has("__table_args__"));
    if (family.isOpen && !parent) own.isOpen = true;
    if (family.types.some(({ value, file }) => !inherited.has(value) && (file.hasErrors || hidesColumns(value))))
      own.isOpen = true;

    const written = special("__tablename__");
    const isNamed = members.has("__tablename__") && !isNone(written && (await python.follow(written)));
    const isAutomatic = !members.has("__tablename__") && family.style !== "declarative";
    const text = own.name || (await python.text(written));
    // With no key of its own, a class can only share its parent's table.
    const isShared = parent && !given && (text ? text === parent.name : own.primaryKey.length === 0);
    const table = isShared ? merge(parent, own) : own;
    if (!isShared) {
      if (!text && !isNamed && !isAutomatic) return undefined;
      const automatic = family.style === "sqlmodel" ? name.toLowerCase() : snakeCase(name).replace(/^_+/, "");
      const isKnown = text || (isAutomatic && family.style !== "library");
      table.name = text || (isKnown ? automatic : name);
      if (!isKnown) this.#doubt(location);
      this.roots.set(table, family.root);
      const isConcrete = (await python.argumentsOf(special("__mapper_args__"))).named.concrete;
      // They are in the parent's table, but they are the model's too.
      if (parent && !isConcrete) (table.virtualFields ??= []).push(...fieldsOf(parent));
    }
    table.aliases = [...new Set([...(table.aliases ?? []), name])];
    return table;
  }

  /** The table of the nearest ancestor that has one, and the classes whose attributes that ancestor took. */
  async #parentOf({ types }: Family): Promise<{ parent?: Table; inherited: Set<SourceValue> }> {
    for (const { value, file } of types.slice(1)) {
      const parent = await this.tableOf({ value, scope: { file } });
      const line = parent && (await familyOf(this.python, { value, file }));
      if (line) return { parent, inherited: new Set(line.types.map((each) => each.value)) };
    }
    return { inherited: new Set() };
  }

  async #addMembers(table: Table, members: ReadonlyMap<string, Member>, { style }: Family): Promise<void> {
    for (const [name, { member, scope }] of members) {
      const attribute = /^__\w+__$/.test(name)
        ? undefined
        : await attributeOf(this.#items, member, scope, style === "sqlmodel");
      if (!attribute) continue;
      if (attribute.isOpen) table.isOpen = true;
      const { columns, isComposite } = attribute;
      for (const column of columns) this.#items.addColumn(table, column, isComposite ? undefined : name);
      if (columns.length === 0 || isComposite) (table.virtualFields ??= []).push(name);
    }
  }

  async #addTableArguments(table: Table, given: Bound | undefined, isDeclared: boolean): Promise<void> {
    if (!given) return void (isDeclared && (table.isOpen = true));
    const { python } = this;
    for (const each of (await python.items(given)) ?? [given]) {
      const item = await python.follow(each);
      const isOptions = item.value.kind === "record" || libraryName(item) === "dict";
      await (isOptions ? this.#applyOptions(table, await python.argumentsOf(item)) : this.#items.add(table, [item]));
    }
  }

  async #applyOptions(table: Table, { named, isOpen }: Arguments): Promise<void> {
    table.namespace ??= await this.python.text(named.schema);
    table.description ??= await this.python.text(named.comment);
    if (isOpen || named.autoload_with || named.autoload) table.isOpen = true;
  }

  #doubt(location: Location): undefined {
    this.doubts.push({ ...location, reason: "The name of this table is computed." });
  }
}

/** The attributes that the class maps itself: its own, and those of its mixins. */
function membersOf({ types }: Family, inherited: ReadonlySet<SourceValue>): Map<string, Member> {
  const members = new Map<string, Member>();
  const className = types[0]?.value.name ?? "";
  const hidden = new Set<string>();
  for (const { value, file } of types) {
    const own = new Map<string, Member>();
    let body: Scope = { file };
    for (const member of value.body) {
      if (member.kind !== "variable" && member.kind !== "function") continue;
      // `None` hides a mixin's column, but not one that is a bare annotation.
      const hider = members.get(member.name);
      const isBare = member.kind === "variable" && !member.value;
      if (hidden.has(member.name) && !(isBare && hider && isNone(valueOf(hider.member, hider.scope)))) continue;
      // A setter repeats the name of its property.
      if (member.annotations.some(({ name }) => name.startsWith(`${member.name}.`))) continue;
      const self = member.kind === "function" ? (member.parameters[0]?.name ?? "cls") : undefined;
      const scope = self ? withLocals({ file }, [[`${self}.__name__`, literal(className, body)]]) : body;
      if (!inherited.has(value) || isPassedDown(member)) own.set(member.name, { member, scope });
      if (member.kind === "variable" && member.value && member.value.kind !== "call")
        body = withLocals(body, [[member.name, { value: member.value, scope: body }]]);
    }
    for (const each of value.body) if (each.kind === "variable" || each.kind === "function") hidden.add(each.name);
    const tableName = members.get("__tablename__") ?? own.get("__tablename__");
    const nameBound = tableName && valueOf(tableName.member, tableName.scope);
    for (const [name, { member, scope }] of own) {
      const locals: [string, Bound][] = nameBound && name !== "__tablename__" ? [["cls.__tablename__", nameBound]] : [];
      members.set(name, { member, scope: withLocals(scope, locals) });
    }
  }
  return members;
}

/** These run again for each subclass, though an ancestor is mapped. */
function isPassedDown(member: VariableValue | FunctionValue): boolean {
  if (member.kind !== "function" || !isDeclaredAttribute(member)) return false;
  return /^__\w+__$/.test(member.name) || member.annotations.some((each) => lastName(each) === "cascading");
}

/** A condition, a loop or a hook of the class may add columns. */
function hidesColumns(type: TypeValue): boolean {
  const hooks = ["__init_subclass__", "__declare_first__", "__declare_last__", "__table_cls__"];
  const statements = type.body.filter(({ kind }) => kind !== "variable" && kind !== "function" && kind !== "type");
  return makesColumns([...statements, ...hooks.flatMap((name) => declared(type, "function", name) ?? [])]);
}

function fieldsOf({ columns, virtualFields = [] }: Table): string[] {
  return [...columns.flatMap(({ name, aliases = [] }) => [name, ...aliases]), ...virtualFields];
}

/** Single-table inheritance. */
function merge(parent: Table, { columns, foreignKeys, indexes, virtualFields = [], isOpen }: Table): Table {
  const added = columns.filter(({ name }) => !parent.columns.some((each) => each.name === name));
  const isAdded = (each: { columns: string[] }): boolean => added.some(({ name }) => each.columns.includes(name));
  parent.columns.push(...added);
  parent.foreignKeys.push(...foreignKeys.filter(isAdded));
  parent.indexes.push(...indexes.filter(isAdded));
  (parent.virtualFields ??= []).push(...virtualFields);
  parent.isOpen ||= isOpen;
  return parent;
}
