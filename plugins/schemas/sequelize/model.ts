import inflection from "inflection";
import type { Location, Table } from "../../../core/index.js";
import { addColumn, newTable } from "../shared/index.js";
import {
  type Dict,
  dictOf,
  entryOf,
  is,
  isUnknown,
  isVague,
  itemsOf,
  merged,
  pathTo,
  sized,
  sqlLiteral,
  textOf,
  type Value,
} from "../shared/script/index.js";

/** A model as Sequelize keeps it, to which associations then add attributes. */
export interface Model {
  name: string;
  /** Nothing where it is computed. */
  tableName: string | undefined;
  aliases: string[];
  location: Location;
  options: Dict;
  attributes: Map<string, Attribute>;
  virtualFields: string[];
  isOpen?: boolean;
  isImplicit?: boolean;
}

export interface Attribute {
  options: Map<string, Value>;
  location: Location;
  /** Sequelize added it. */
  isAutomatic?: boolean;
  /** Set by an association. */
  target?: { model: Model; attribute: string };
}

const TYPES = new Map(
  Object.entries({ STRING: "varchar", DATE: "timestamp", DATEONLY: "date", DOUBLE: "double precision" }),
);
const SHAPING = ["underscored", "timestamps", "paranoid", "createdAt", "updatedAt", "deletedAt", "version"];

export const attributeOf = (options: Record<string, Value>, location: Location): Attribute => ({
  options: new Map(Object.entries(options)),
  location,
  isAutomatic: true,
});

export function newModel(name: string, given: Value, options: Dict, location: Location): Model {
  const get = (key: string): Value => options.entries.get(key);
  const plural = inflection.pluralize(name);
  const made = get("freezeTableName") ? name : get("underscored") ? inflection.underscore(plural) : plural;
  const isNamed = !isUnknown(get("freezeTableName")) && !isUnknown(get("underscored"));
  const tableName = get("tableName") === undefined && isNamed ? made : textOf(get("tableName"));
  const written = merged(dictOf(), given);
  const attributes = new Map<string, Attribute>();
  for (const [key, value] of written.entries) {
    const own = is(value, "dict") ? value : dictOf([["type", value]]);
    // One that is not known may be virtual, or have another name.
    if (isVague(own, "field") || (!is(value, "dict") && !typeOf(value))) written.isOpen = true;
    else attributes.set(key, { options: new Map(own.entries), location: written.places.get(key) ?? location });
  }
  const isOpen = written.isOpen || isVague(options, ...SHAPING) || !tableName;
  const model: Model = { name, tableName, aliases: [name], location, options, attributes, virtualFields: [], isOpen };
  const add = (key: Value, fallback: string, more: Record<string, Value>): void => {
    const attribute = textOf(key) ?? fallback;
    if (key !== false && !isUnknown(key) && !attributes.has(attribute))
      attributes.set(attribute, attributeOf(more, location));
  };
  // Hidden options may switch these off.
  if (!options.isOpen && (get("timestamps") ?? true) === true) {
    for (const key of ["createdAt", "updatedAt"]) add(get(key), key, { type: "timestamp", allowNull: false });
    if (get("paranoid") === true) add(get("deletedAt"), "deletedAt", { type: "timestamp" });
  }
  if (get("version")) add(get("version"), "version", { type: "integer", allowNull: false });
  if (keysOf(model).length > 0 || written.isOpen) return model;
  const id = attributeOf({ type: "integer", primaryKey: true, autoIncrement: true }, location);
  return { ...model, attributes: new Map([["id", id], ...attributes]) };
}

export function keysOf({ attributes }: Model): string[] {
  return [...attributes].filter(([, { options }]) => options.get("primaryKey") === true).map(([name]) => name);
}

export function singularOf({ name, options }: Model): string {
  return textOf(entryOf(options.entries.get("name"), "singular")) ?? inflection.singularize(name);
}

/** The column of an attribute. Nothing where it depends on an option that is not known. */
function fieldOf({ attributes, options }: Model, name: string): string | undefined {
  const [isUnderscored, underscored] = [options.entries.get("underscored"), inflection.underscore(name)];
  const field = textOf(attributes.get(name)?.options.get("field"));
  return field ?? (isUnknown(isUnderscored) && underscored !== name ? undefined : isUnderscored ? underscored : name);
}

/** The SQL type for one of `DataTypes`. */
export function typeOf(value: Value): string {
  const path = pathTo(value);
  const step = path.find(({ name }) => /^[A-Z][A-Z\d ]+$/.test(name));
  if (!step) return textOf(value)?.toLowerCase() ?? "";
  const [first, second] = step.args ?? [];
  if (step.name === "ARRAY") return `${typeOf(first)}[]`;
  const type = TYPES.get(step.name) ?? step.name.toLowerCase();
  return /^(?:varchar|char|decimal)$/.test(type)
    ? sized(type, first ?? (type === "decimal" ? undefined : 255), second)
    : type;
}

export function tableOf(model: Model, modelAt: (value: Value) => Model | undefined): Table {
  const { location, options, isImplicit, aliases } = model;
  const namespaceOf = (each: Model): string | undefined => textOf(each.options.entries.get("schema"));
  const table = newTable(model.tableName ?? model.name, location, {
    aliases,
    isImplicit,
    namespace: namespaceOf(model),
    description: textOf(options.entries.get("comment")),
    isOpen: model.isOpen || undefined,
  });
  const virtualFields = [...model.virtualFields];
  const uniques = new Map<Value, string[]>();
  for (const [field, { options: own, location: place, target }] of model.attributes) {
    const [name, type] = [fieldOf(model, field), typeOf(own.get("type"))];
    if (!name || type === "virtual") {
      virtualFields.push(field);
      continue;
    }
    const written = own.get("references");
    const named = is(written, "dict") ? written.entries.get("model") : written;
    const other = written ? (typeof named === "string" ? undefined : modelAt(named)) : target?.model;
    const otherName = other ? (other.tableName ?? other.name) : textOf(entryOf(named, "tableName") ?? named);
    if (written && !otherName) table.isOpen = true;
    const column = written
      ? (textOf(entryOf(written, "key")) ?? "id")
      : target && fieldOf(target.model, target.attribute);
    const unique = own.get("unique");
    const group = entryOf(unique, "name") ?? unique;
    if (typeof group === "string") uniques.set(group, [...(uniques.get(group) ?? []), name]);
    addColumn(table, {
      name,
      field,
      type,
      location: place,
      isNullable: own.get("allowNull") !== false && own.get("autoIncrement") !== true,
      isPrimary: own.get("primaryKey") === true,
      isUnique: typeof group !== "string" && Boolean(unique) && !isUnknown(unique),
      isAutoIncrement: own.get("autoIncrement") === true || undefined,
      default: sqlLiteral(own.get("defaultValue")),
      description: textOf(own.get("comment")),
      references: otherName
        ? {
            table: otherName,
            namespace: other && namespaceOf(other),
            column,
            onDelete: textOf(own.get("onDelete"))?.toLowerCase(),
          }
        : undefined,
    });
  }
  for (const columns of uniques.values()) table.indexes.push({ columns, isUnique: true });
  for (const index of itemsOf(options.entries.get("indexes"))) {
    const columns = itemsOf(entryOf(index, "fields")).map(
      (each) => textOf(entryOf(each, "name") ?? entryOf(each, "attribute") ?? each) ?? "",
    );
    const partialAt = entryOf(index, "where") ? location : undefined;
    const isUnique = entryOf(index, "unique") === true && !partialAt;
    if (columns.length > 0 && !columns.includes(""))
      table.indexes.push({ name: textOf(entryOf(index, "name")), columns, isUnique, partialAt });
  }
  return virtualFields.length > 0 ? { ...table, virtualFields } : table;
}
