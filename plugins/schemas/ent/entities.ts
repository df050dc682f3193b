import { pluralize } from "inflected";
import type { CallValue, Located, ReadFile, SourceValue, Table, TypeValue } from "../../../core/index.js";
import { addColumn, at, chainOf, flagOf, lastName, newTable, qualified, resolveText } from "../shared/index.js";
import { listed } from "./evaluator.js";
import { type Part, partsOf, type Reading } from "./parts.js";

export interface Entity {
  name: string;
  table: Table;
  edges: Builder[];
  indexes: Builder[];
  hasUnreadEdges?: boolean;
  /** The fields of an edge schema's composite key. */
  key?: string[];
}

/** A chain such as `field.String("name").Optional()`. */
export interface Builder {
  calls: CallValue[];
  file: ReadFile;
}

const TIME_MIXINS = new Map(
  Object.entries({
    Time: ["create_time", "update_time"],
    CreateTime: ["create_time"],
    UpdateTime: ["update_time"],
    Schema: [],
  }),
);
const SQL_TYPES: readonly [RegExp, string][] = [
  [/^(?:String|Enum)$/, "varchar"],
  [/^(?:Int|Uint)(?:64)?$/, "bigint"],
  [/^(?:Int|Uint)\d+$/, "integer"],
  [/^Float/, "double"],
  [/^(?:JSON|Strings|Ints|Any)$/, "json"],
  [/^Time$/, "timestamp"],
  [/^Bytes$/, "blob"],
  [/^Bool$/, "boolean"],
  [/^Other$/, ""],
];

export const sqlTypeOf = (kind: string): string =>
  SQL_TYPES.find(([pattern]) => pattern.test(kind))?.[1] ?? kind.toLowerCase();

/** A final capital starts no word: `HiveA` is `hivea`. */
export const snake = (name: string): string =>
  name.replace(/(?<=\p{Ll})(?=\p{Lu}.)|(?<=\p{Lu}{2}|^\p{Lu}{2})(?=\p{Lu}\p{Ll})/gu, "_").toLowerCase();

/** ent's rules are in lower case, so they see only what follows the last capital: `Person` gives `persons`. */
function tableNameOf(name: string): string {
  const isUncountable = pluralize(name) === name && pluralize(`x${name}`) !== `x${name}`;
  return snake(isUncountable ? name : name.replace(/[^\p{Lu}]*$/u, (tail) => pluralize(`_${tail}`).slice(1)));
}

export const callIn = ({ calls }: Builder, name: string): CallValue | undefined =>
  calls.find((call) => lastName(call) === name);

/** Nothing for one that migrations skip. `isUnnamed` is set if the name of its table is computed. */
export async function entityOf(
  type: Located<TypeValue>,
  isView: boolean,
  reading: Reading,
): Promise<(Entity & { isUnnamed?: boolean }) | undefined> {
  const { name } = type.value;
  const location = at(type.file, type.value);
  const table = newTable(tableNameOf(name), location, { aliases: [name], kind: isView ? "view" : "table" });
  const entity: Entity & { isUnnamed?: boolean } = { name, table, edges: [], indexes: [] };
  const text = (value: SourceValue | undefined, file: ReadFile): Promise<string | undefined> =>
    resolveText(reading.project, value, file);
  const settings: Located<CallValue>[] = [];

  function addLibraryMixin(library: string): void {
    const columns = TIME_MIXINS.get(/\/ent\/schema\/mixin\.(\w+)$/.exec(library)?.[1] ?? "");
    for (const column of columns ?? [])
      addColumn(table, { name: column, type: "timestamp", isNullable: false, location });
    if (!columns && !/\/ent\.(?:Schema|View)$/.test(library)) table.isOpen = true;
  }
  async function builders(part: Part, method: string, library: string): Promise<Builder[]> {
    const all = (await listed(part, method, reading)).map(
      (item) => item && { calls: chainOf(item.value), file: item.file },
    );
    const known = all.filter(
      (each): each is Builder =>
        !!each?.calls[0] && qualified(each.calls[0].name, each.file).includes(`/schema/${library}.`),
    );
    if (known.length < all.length && library !== "index") table.isOpen = true;
    if (known.length < all.length && library === "edge") entity.hasUnreadEdges = true;
    return known;
  }
  async function add(part: Part): Promise<void> {
    for (const library of (await partsOf(part, reading))[1]) addLibraryMixin(library);
    for (const field of await builders(part, "Fields", "field")) await addField(table, field, text);
    entity.edges.push(...(await builders(part, "Edges", "edge")));
    entity.indexes.push(...(await builders(part, "Indexes", "index")));
    for (const item of [...(await listed(part, "Config", reading)), ...(await listed(part, "Annotations", reading))])
      if (item?.value.kind === "call") settings.push({ value: item.value, file: item.file });
  }

  for (const mixin of await listed(type, "Mixin", reading)) {
    const found = mixin?.value.kind === "call" ? await reading.project.lookUp(mixin.value.name, mixin.file) : undefined;
    if (found?.value.kind === "type") await add({ value: found.value, file: found.file, literal: mixin });
    else addLibraryMixin(mixin?.value.kind === "call" ? qualified(mixin.value.name, mixin.file) : "");
  }
  await add(type);
  for (const { value: call, file } of settings) {
    const setting = (key: string): SourceValue | undefined =>
      call.named[key] ?? (lastName(call) === key ? call.args[0] : undefined);
    if (/\/entsql\.Skip$/.test(qualified(call.name, file)) || flagOf(call.named.Skip)) return undefined;
    const given = await text(setting("Table"), file);
    if (setting("Table")) [table.name, entity.isUnnamed] = [given ?? table.name, !given];
    table.namespace = (await text(setting("Schema"), file)) ?? table.namespace;
    if (/\/field\.ID$/.test(qualified(call.name, file)))
      entity.key = (await Promise.all(call.args.map((each) => text(each, file)))).filter((each) => each !== undefined);
  }
  if (!isView && !entity.key && table.primaryKey.length === 0) {
    addColumn(table, { name: "id", type: "bigint", isPrimary: true, isAutoIncrement: true, location });
    table.columns.unshift(...table.columns.splice(-1));
  }
  return entity;
}

async function addField(
  table: Table,
  builder: Builder,
  text: (value: SourceValue | undefined, file: ReadFile) => Promise<string | undefined>,
): Promise<void> {
  const {
    calls: [first],
    file,
  } = builder;
  const field = await text(first?.args[0], file);
  const stored = callIn(builder, "StorageKey");
  const name = stored ? await text(stored.args[0], file) : field;
  if (!first || !name) return void (table.isOpen = true);
  addColumn(table, {
    name,
    field,
    type: sqlTypeOf(lastName(first)),
    isNullable: !!callIn(builder, "Optional"),
    isPrimary: field === "id",
    isUnique: !!callIn(builder, "Unique") && field !== "id",
    description: await text(callIn(builder, "Comment")?.args[0], file),
    location: at(file, first),
  });
}
