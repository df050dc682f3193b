import type {
  CallValue,
  Located,
  SchemaProject,
  SourceValue,
  Table,
  TypeValue,
  VariableValue,
} from "../../../core/index.js";
import {
  addColumn,
  argument,
  at,
  columnFor,
  flagOf,
  itemsOf,
  lastName,
  newTable,
  ofKind,
  qualified,
  within,
} from "../shared/index.js";
import { bind, type Bound, callsOf, sqlTypeOf, textIn, unbound } from "./columns.js";

/** A foreign key as it is written: fields of this table, and a table or its columns. */
export interface Reference {
  columns: string[];
  targets: Bound[];
  call: Bound<CallValue>;
}

export interface Declared {
  table: Table;
  references: Reference[];
  isUnnamed?: boolean;
}

/** Exposed's own tables, with the type of the `id` that each brings. */
const BASES = new Map(
  Object.entries({
    Table: "",
    IdTable: "",
    CompositeIdTable: "",
    IntIdTable: "integer",
    UIntIdTable: "integer",
    LongIdTable: "bigint",
    ULongIdTable: "bigint",
    UUIDTable: "uuid",
    UuidTable: "uuid",
  }),
);

/** The type and its ancestors, furthest first, and the call of Exposed's constructor. Nothing if it is no table. */
async function lineageOf(
  type: Located<TypeValue>,
  project: SchemaProject,
): Promise<[Bound<TypeValue>[], Bound<CallValue>] | undefined> {
  const types: Bound<TypeValue>[] = [];
  for (let own: Bound<TypeValue> = { ...type, given: new Map() }; !types.some(({ value }) => value === own.value);) {
    types.unshift(own);
    const [base] = ofKind(own.value.bases, "call");
    if (!base) return undefined;
    const [call, found] = [{ ...own, value: base }, await project.lookUp(base.name, own.file)];
    if (found?.value.kind !== "type") {
      const name = qualified(base.name, own.file);
      const isExposed = name.includes(".")
        ? name.includes(".exposed.")
        : own.file.facts.imports?.some(({ specifier }) => specifier.includes(".exposed"));
      return isExposed && /Table$/.test(name) ? [types, { ...call, value: { ...base, name } }] : undefined;
    }
    const parameters = ofKind(found.value.body, "variable").filter(({ modifiers }) => modifiers.includes("parameter"));
    own = { value: found.value, file: found.file, given: bind(parameters, found.file, call) };
  }
  return undefined;
}

export async function tableOf(type: Located<TypeValue>, project: SchemaProject): Promise<Declared | undefined> {
  const [types, base] = (await lineageOf(type, project)) ?? [];
  if (!types || !base) return undefined;
  const text = async (value: SourceValue | undefined): Promise<string | undefined> =>
    value ? textIn({ ...base, value }, project) : "";
  const [written, key] = [
    await text(argument(base.value, 0, "name")),
    await text(argument(base.value, 1, "columnName")),
  ];
  const usual = type.value.name.replace(/(?<=.)Table$/, "");
  const [name = usual, namespace] = (written || usual).replace(/["`]/g, "").split(".").reverse();
  const location = at(type.file, type.value);
  const table = newTable(name, location, { namespace, aliases: [...new Set([type.value.name, usual])] });
  const declared: Declared = { table, references: [], isUnnamed: written === undefined };

  const idType = BASES.get(lastName(base.value));
  if (idType === undefined || (idType && key === undefined)) table.isOpen = true;
  else if (idType) {
    const isAutoIncrement = idType !== "uuid" || undefined;
    addColumn(table, { name: key || "id", field: "id", type: idType, location, isPrimary: true, isAutoIncrement });
  }
  for (const own of types)
    for (const value of own.value.body) {
      if (value.kind === "variable") await addProperty(declared, { ...own, value }, project);
      else if (value.kind === "call") await addStatement(declared, { ...own, value }, project);
      else if (value.kind !== "function" && value.kind !== "type" && ofKind(within([value]), "call").length > 0)
        table.isOpen = true;
    }
  // An `IdTable` tells its rows apart by `id`, even where the code leaves the constraint to a migration.
  if (lastName(base.value) === "IdTable" && table.primaryKey.length === 0)
    table.primaryKey = table.columns.flatMap(({ name }) => (name === columnFor(table, "id") ? name : []));
  return declared;
}

const columnsIn = (table: Table, values: readonly SourceValue[]): string[] =>
  ofKind(values, "name").map((each) => columnFor(table, lastName(each)));

async function addProperty(declared: Declared, property: Bound<VariableValue>, project: SchemaProject): Promise<void> {
  const { table } = declared;
  const { name: field, value, modifiers } = property.value;
  if (field === "primaryKey") {
    const key = ofKind(within(value ? [value] : []), "call").find((call) => lastName(call) === "PrimaryKey");
    const parts = key?.args.flatMap((each) => (each.kind === "call" ? each.args : itemsOf(each)));
    if (parts) table.primaryKey = columnsIn(table, parts);
    return;
  }
  if (!value || modifiers.includes("get") || modifiers.includes("parameter")) return;
  if (value.kind === "call" && !value.on && /^(?:index|uniqueIndex|foreignKey)$/.test(value.name))
    return addStatement(declared, { ...property, value }, project);
  const calls = await callsOf({ ...property, value }, project);
  if (calls?.length !== 0) await addColumnOf(declared, calls ?? [], property, project);
}

async function addColumnOf(
  { table, references }: Declared,
  calls: readonly Bound<CallValue>[],
  origin: Bound<VariableValue | CallValue>,
  project: SchemaProject,
): Promise<void> {
  const [first] = calls;
  const written = argument(first?.value, 0, "name");
  const name = first && written && (await textIn({ ...first, value: written }, project))?.replace(/["`]/g, "");
  if (!first || !name) return void (table.isOpen = true);
  const callOf = (pattern: RegExp): Bound<CallValue> | undefined =>
    calls.find(({ value }) => pattern.test(lastName(value)));
  addColumn(table, {
    name,
    field: origin.value.kind === "variable" ? origin.value.name : undefined,
    type: sqlTypeOf(first.value),
    location: at(origin.file, origin.value),
    isNullable: !!callOf(/^(?:nullable|optReference)$/),
    isPrimary: !!callOf(/^primaryKey$/),
    isUnique: !!callOf(/^uniqueIndex$/) || flagOf(argument(callOf(/^index$/)?.value, 1, "isUnique")),
    isAutoIncrement: !!callOf(/^autoIncrement$/) || undefined,
  });
  const call = callOf(/^(?:reference|optReference|references)$/);
  const target = argument(call?.value, call === first ? 1 : 0, "foreign", "refColumn", "ref");
  if (call && target) references.push({ columns: [name], targets: [unbound({ ...call, value: target })], call });
}

/** A call in an `init` block. */
async function addStatement(declared: Declared, call: Bound<CallValue>, project: SchemaProject): Promise<void> {
  const { table, references } = declared;
  const { args, named, on } = call.value;
  const name = on ? "" : call.value.name;
  if (name === "index" || name === "uniqueIndex") {
    const isPartial = !!named.filterCondition || args.some(({ kind }) => kind === "function");
    const isUnique = name === "uniqueIndex" || [named.isUnique, ...args].some(flagOf);
    const listed = named.columns?.kind === "call" ? named.columns.args : itemsOf(named.columns);
    const columns = columnsIn(table, [...args, ...listed]);
    if (columns.length > 0) table.indexes.push({ columns, isUnique: isUnique && !isPartial });
  } else if (name === "foreignKey") {
    const pairs = ofKind(args, "call").filter((each) => lastName(each) === "to");
    const sources = pairs.map(
      (each) => each.on ?? { ...each, kind: "name" as const, name: each.name.replace(/\.to$/, "") },
    );
    const targets = named.target ? [named.target] : pairs.flatMap((each) => each.args);
    const columns = columnsIn(table, named.target ? args : sources);
    references.push({ columns, targets: targets.map((value) => unbound({ ...call, value })), call });
  } else if (name !== "check") {
    const calls = await callsOf(call, project);
    if (calls?.length !== 0) await addColumnOf(declared, calls ?? [], call, project);
  }
}
