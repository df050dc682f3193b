import type { ForeignKey, Location, SourceValue, Table } from "../../../core/index.js";
import { addColumn, at, type ColumnSpec, lastName } from "../shared/index.js";
import { type Arguments, type Bound, type Evaluator, isNone, libraryName, ownerOf } from "./evaluator.js";
import { sqlTypeOf } from "./types.js";

export type Parts = Pick<Table, "columns" | "primaryKey" | "foreignKeys" | "indexes" | "isOpen">;

/** Where a foreign key leads. */
interface Target {
  table: string;
  namespace?: string;
  column?: string;
  /** The model or the `Table(…)` that the code gives in place of a name. */
  owner?: SourceValue;
}

export interface ColumnCall {
  /** Left out, the attribute names it. */
  name?: string;
  spec: Omit<ColumnSpec, "name" | "references">;
  keys: (Target & Pick<ForeignKey, "name" | "onDelete">)[];
  /** Its name is computed. */
  isNameless?: boolean;
  /** It may have other keys. */
  isOpen?: boolean;
}

export const COLUMN = /^(?:Column|mapped_column)$/;
const CHANGES_NOTHING = /^(?:CheckConstraint|ExcludeConstraint|Computed|Identity|Sequence|FetchedValue|DefaultClause)$/;

export const placeOf = ({ value, scope }: Bound): Location => at(scope.file, value);

/** Reads what a `Table` takes, in models and migrations alike: columns, constraints and indexes. */
export class Items {
  /** The keys that lead to a model or a table object, and so wait until every table has its name. */
  readonly pending = new Map<ForeignKey, SourceValue>();

  constructor(readonly python: Evaluator) {}

  async column({ args, named, isOpen }: Arguments, location: Location): Promise<ColumnCall> {
    const { python } = this;
    const column: ColumnCall = { spec: { location }, keys: [], isOpen };
    let type = named.type_;
    for (const [place, given] of args.entries()) {
      const each = await python.follow(given);
      const [text, name] = [place === 0 ? await python.text(each) : undefined, libraryName(each)];
      if (text !== undefined) column.name = text;
      else if (name === "ForeignKey") await this.#addKeyTo(column, each);
      else if (name === "Identity") column.spec.isAutoIncrement = true;
      else if (CHANGES_NOTHING.test(name) || isNone(each)) continue;
      // A type is a class, or one made of it. Whatever else comes first is a name that is computed.
      else if (place === 0 && !isTypeLike(each)) column.isNameless = true;
      else if (type) column.isOpen = true;
      else type = each;
    }
    if (named.name) column.name = await python.text(named.name);
    column.isNameless ||= column.name === undefined && (named.name !== undefined || isOpen);
    const stated = {
      type: type && (await sqlTypeOf(python, type)),
      isNullable: named.nullable && ((await python.flag(named.nullable)) ?? true),
      isPrimary: await python.flag(named.primary_key),
      isUnique: await python.flag(named.unique),
      isAutoIncrement: (await python.flag(named.autoincrement)) || undefined,
      description: await python.text(named.comment),
    };
    Object.assign(column.spec, Object.fromEntries(Object.entries(stated).filter(([, each]) => each !== undefined)));
    column.isOpen ||= named.primary_key && stated.isPrimary === undefined;
    return column;
  }

  addColumn(parts: Parts, { name: given, spec, keys, isOpen, isNameless }: ColumnCall, field?: string): void {
    const name = isNameless ? undefined : (given ?? field);
    if (isOpen || !name) parts.isOpen = true;
    if (!name) return;
    addColumn(parts, { ...spec, name, field });
    for (const { column = name, ...key } of keys)
      this.#addKey(parts, key, { columns: [name], references: [column], location: spec.location });
  }

  /** Whatever is not understood leaves the table open. */
  async add(parts: Parts, items: readonly Bound[]): Promise<void> {
    const { python } = this;
    for (const given of items) {
      const item = await python.follow(given);
      const kind = item.value.kind === "call" ? libraryName(item) : "";
      const call = await python.argumentsOf(item);
      const { args, named } = call;
      if (COLUMN.test(kind)) this.addColumn(parts, await this.column(call, placeOf(item)));
      else if (kind === "ForeignKeyConstraint") await this.#addForeignKey(parts, call, placeOf(item));
      else if (kind === "PrimaryKeyConstraint") {
        const columns = await this.#columnsIn(args, parts);
        if (columns?.length) parts.primaryKey = columns;
        if (!columns) parts.isOpen = true;
        for (const column of parts.columns) if (columns?.includes(column.name)) column.isNullable = false;
      } else if (kind === "UniqueConstraint" || kind === "Index") {
        const isIndex = kind === "Index";
        const columns = await this.#columnsIn(args.slice(Number(isIndex)), parts);
        const isUnique = !isIndex || (await this.isUniqueIndex(call));
        const name = await python.text(isIndex ? args[0] : named.name);
        if (columns?.length) parts.indexes.push({ name, columns, isUnique });
      } else if (!CHANGES_NOTHING.test(kind)) parts.isOpen = true;
    }
  }

  /** One that covers only some rows is not. */
  async isUniqueIndex({ named }: Arguments): Promise<boolean> {
    return (await this.python.flag(named.unique)) === true && !Object.keys(named).some((key) => key.endsWith("_where"));
  }

  /** `"hives.id"`, `Hive.id` or `hives.c.id`. */
  async targetOf(given: Bound | undefined): Promise<Target | undefined> {
    if (!given) return undefined;
    const text = await this.python.text(given);
    if (text !== undefined) {
      const [table = "", column] = text.split(".").slice(-2);
      return { table, column, namespace: text.split(".").at(-3) };
    }
    const { value, scope } = (given.value.kind === "name" && given.scope.locals?.get(given.value.name)) || given;
    if (value.kind !== "name" || !value.name.includes(".")) return undefined;
    const name = value.name.replace(/(?:\.__table__)?(?:\.c|\.columns)?\.\w+$/, "");
    const owner = (await this.python.follow({ value: { ...value, name }, scope })).value;
    return owner.kind === "type" || owner.kind === "call" ? { table: name, column: lastName(value), owner } : undefined;
  }

  async #addKeyTo(column: ColumnCall, call: Bound): Promise<void> {
    const { args, named } = await this.python.argumentsOf(call);
    const target = await this.targetOf(named.column ?? args[0]);
    if (target) column.keys.push({ ...target, ...(await this.optionsOfKey(named)) });
    else column.isOpen = true;
  }

  async optionsOfKey({ name, ondelete }: Arguments["named"]): Promise<Pick<ForeignKey, "name" | "onDelete">> {
    return { name: await this.python.text(name), onDelete: (await this.python.text(ondelete))?.toLowerCase() };
  }

  async #addForeignKey(parts: Parts, { args, named }: Arguments, location: Location): Promise<void> {
    const own = await this.python.items(named.columns ?? args[0]);
    const columns = own && (await this.#columnsIn(own, parts));
    const others = (await this.python.items(named.refcolumns ?? args[1])) ?? [];
    const targets = await Promise.all(others.map((each) => this.targetOf(each)));
    const references = targets.flatMap((each) => each?.column ?? []);
    if (!targets[0] || references.length !== columns?.length) return void (parts.isOpen = true);
    const { table, namespace, owner } = targets[0];
    const key = { table, namespace, owner, ...(await this.optionsOfKey(named)) };
    this.#addKey(parts, key, { columns, references, location });
  }

  #addKey(
    parts: Parts,
    { owner, ...target }: Omit<ColumnCall["keys"][number], "column">,
    ends: Pick<ForeignKey, "columns" | "references" | "location">,
  ): void {
    const key = { ...target, ...ends };
    parts.foreignKeys.push(key);
    if (owner) this.pending.set(key, owner);
  }

  /** Strings, or the attributes of the class that is being declared. */
  async #columnsIn(list: readonly Bound[], { columns }: Parts): Promise<string[] | undefined> {
    const byField = (field: string): string | undefined =>
      columns.find(({ name, aliases }) => name === field || aliases?.includes(field))?.name;
    const names = await Promise.all(
      list.map(async (each) =>
        each.value.kind === "call" ? undefined : ((await this.python.text(each)) ?? byField(lastName(each.value))),
      ),
    );
    return names.every((name) => name !== undefined) ? names : undefined;
  }
}

function isTypeLike({ value, scope }: Bound): boolean {
  const owner = libraryName({ value, scope }) === "with_variant" ? ownerOf(value) : undefined;
  if (owner || value.kind === "type") return true;
  return /^(?:_*[A-Z]|as_mutable$)/.test(libraryName({ value, scope }));
}
