import type {
  Located,
  Location,
  ReadFile,
  SchemaProject,
  SourceValue,
  TypeValue,
  VariableValue,
} from "../../../core/index.js";
import { annotation, at, lastName, type MethodFinder, ofKind, qualified, textOf } from "../shared/index.js";
import type { Naming } from "./naming.js";

/** A tag's settings. Names are in lower case with no `_` or space, so that those of versions 1 and 2 are one. */
export type Tags = ReadonlyMap<string, string>;

export interface Field {
  name: string;
  column: string;
  type: string;
  tags: Tags;
  location: Location;
  /** The struct that it holds, if it is a relation and no column. */
  target?: Located<TypeValue>;
  isList?: boolean;
}

export interface Struct extends Located<TypeValue> {
  fields: Field[];
  /** The project's structs whose fields it takes in, at any depth. */
  embedded: Located<TypeValue>[];
  isOpen: boolean;
}

export interface Reading {
  project: SchemaProject;
  naming: Naming;
  methodOf: MethodFinder;
}

const GORM_MODEL = /\bgorm\.Model$/;
const SQL_TYPES: readonly [RegExp, string][] = [
  [/^(?:string|NullString)$/, "text"],
  [/^(?:bool|NullBool)$/, "boolean"],
  [/^(?:u?int(?:64)?|NullInt64|Duration)$/, "bigint"],
  [/^(?:u?int(?:8|16|32)|byte|NullInt(?:16|32))$/, "integer"],
  [/^(?:float\d+|NullFloat64|Decimal)$/, "decimal"],
  [/^(?:Time|NullTime|DeletedAt)$/, "timestamp"],
  [/^JSON/, "json"],
  [/^UUID$/, "uuid"],
];

export function tagsOf(field: VariableValue): Tags {
  const text = ["sql", "gorm"].map((name) => textOf(annotation(field, name)?.args[0]) ?? "").join(";");
  const settings = text.split(/(?<!\\);/).map((each) => /^([^:]*):?(.*)$/s.exec(each.trim()) ?? []);
  return new Map(
    settings.flatMap(([, key, value = ""]) => (key ? [[key.replace(/[_ ]/g, "").toLowerCase(), value.trim()]] : [])),
  );
}

export const isOn = (tags: Tags, name: string): boolean => tags.has(name) && tags.get(name)?.toLowerCase() !== "false";

interface Resolved {
  /** Of the struct, or of the library's or the language's type. */
  name: string;
  struct?: Located<TypeValue>;
  isList: boolean;
  /** It stores itself in one column. */
  isValue: boolean;
}

/** Follows slices and named types to a struct or to a type from outside. */
export async function underlying(given: SourceValue | undefined, from: ReadFile, reading: Reading): Promise<Resolved> {
  const found: Resolved = { name: "", isList: false, isValue: false };
  const seen = new Set<SourceValue>();
  for (let [type, file] = [given, from]; type?.kind === "name" && !seen.has(type);) {
    seen.add(type);
    if (type.name === "[]") {
      [found.isList, type] = [true, type.typeArguments?.[0]];
      continue;
    }
    found.name = qualified(type.name, file);
    const next = await reading.project.lookUp(type.name, file);
    if (next?.value.kind !== "type") break;
    const own = { value: next.value, file: next.file };
    for (const name of ["Value", "GormDataType"]) found.isValue ||= !!(await reading.methodOf(own, name));
    if (own.value.modifiers.includes("struct")) return { ...found, struct: own };
    [type, file] = [own.value.bases[0], own.file];
  }
  return found;
}

function sqlTypeOf({ name, isList }: Resolved, tags: Tags): string {
  const own = name.replace(/.*\./, "");
  const type = isList ? (own === "byte" ? "blob" : "") : (SQL_TYPES.find(([pattern]) => pattern.test(own))?.[1] ?? "");
  return tags.get("type") ?? (type === "text" && tags.has("size") ? `varchar(${tags.get("size")})` : type);
}

function fieldsOfModel(location: Location, { column }: Naming): Field[] {
  return ["ID", "CreatedAt", "UpdatedAt", "DeletedAt"].map((name, index) => ({
    name,
    column: column(name),
    type: index === 0 ? "bigint" : "timestamp",
    tags: new Map(index === 0 ? [["primarykey", ""]] : []),
    location,
  }));
}

export async function structOf(type: Located<TypeValue>, reading: Reading, outer: TypeValue[] = []): Promise<Struct> {
  const struct: Struct = { ...type, fields: [], embedded: [], isOpen: false };
  const taken: Field[] = [];
  for (const field of ofKind(type.value.body, "variable")) {
    const [tags, location] = [tagsOf(field), at(type.file, field)];
    if (tags.has("-") || !/^\p{Lu}/u.test(field.name)) continue;
    const held = await underlying(field.type, type.file, reading);
    const isColumn = held.isValue || ["serializer", "json", "type"].some((name) => tags.has(name));
    const isAnonymous = field.modifiers.includes("embedded") && !held.isValue && lastName(field.type) !== "Time";
    if (tags.has("embedded") || (isAnonymous && (held.struct || held.name.includes(".")))) {
      const isNew = held.struct && !outer.includes(held.struct.value);
      const inner = held.struct && isNew ? await structOf(held.struct, reading, [...outer, type.value]) : undefined;
      const fields = GORM_MODEL.test(held.name) ? fieldsOfModel(location, reading.naming) : inner?.fields;
      struct.isOpen ||= !fields || !!inner?.isOpen;
      if (inner) struct.embedded.push(inner, ...inner.embedded);
      taken.push(
        ...(fields ?? []).map((each) => ({ ...each, column: (tags.get("embeddedprefix") ?? "") + each.column })),
      );
      struct.fields.push(...taken.filter((each) => !struct.fields.includes(each)));
      continue;
    }
    const isRelation = ["foreignkey", "many2many", "polymorphic", "references"].some((name) => tags.has(name));
    const target = isColumn && !isRelation ? undefined : held.struct;
    // A relation to a library's model.
    if (isRelation && !target && (held.isList || held.name.includes("."))) struct.isOpen = true;
    else {
      const column = tags.get("column") ?? reading.naming.column(field.name);
      struct.fields.push({
        name: field.name,
        column,
        type: sqlTypeOf(held, tags),
        tags,
        location,
        target,
        isList: held.isList,
      });
    }
  }
  // A struct's own field hides one that it takes in.
  const own = new Set(struct.fields.filter((each) => !taken.includes(each)).map(({ column }) => column));
  struct.fields = struct.fields.filter((each) => !taken.includes(each) || !own.has(each.column));
  return struct;
}

export function keyOf({ fields }: Struct): Field[] {
  const columns = fields.filter(({ target }) => !target);
  const tagged = columns.filter(({ tags }) => isOn(tags, "primarykey"));
  return tagged.length > 0
    ? tagged
    : columns.filter(({ name, column }) => name === "ID" || column === "id").slice(0, 1);
}
