import type { Location } from "../../../core/index.js";
import { COMPUTED } from "../shared/index.js";
import { type Entity, type Model, newEntity, ownedBy, type Property, propertyOf, type Relation } from "./model.js";
import { isValueType, type Shape } from "./types.js";

/** What a call of the fluent API gives, and so what the next one configures. */
export type Builder =
  | { is: "model" }
  | { is: "entity"; entity: Entity }
  | { is: "property"; entity: Entity; property: Property }
  | { is: "index"; index: Entity["indexes"][number] }
  | { is: "relation"; relation: Relation }
  | { is: "ownership"; entity: Entity }
  | { is: "other" };

/** A call, with its arguments read. */
export interface Call {
  method: string;
  location: Location;
  /** Its strings, and the properties that its lambdas select. One that is computed is `COMPUTED`. */
  names: string[];
  /** Its first argument is `null`. */
  isNull: boolean;
  hasNull: boolean;
  flag?: boolean;
  number?: number;
  /** The last word of a constant such as `DeleteBehavior.Cascade`. */
  constant: string;
  types: Shape[];
  /** The entity type that its type argument, or else its string of this place, names. */
  entity(place?: number): Promise<Entity | undefined>;
  /** Runs its lambdas that configure, and gives what each gave. */
  configure(builder: Builder): Promise<(Builder | undefined)[]>;
}

const OTHER: Builder = { is: "other" };
const ON_DELETE = new Map(Object.entries({ Cascade: "cascade", SetNull: "set null", Restrict: "restrict" }));

/** Applies a method of EF Core's. Nothing if it is none that bears on tables, columns or keys. */
export async function apply(builder: Builder, call: Call, model: Model): Promise<Builder | undefined> {
  switch (builder.is) {
    case "model":
      return onModel(call, model);
    case "entity":
      return onEntity(builder.entity, call, model);
    case "property":
      return onProperty(builder.property, call) ? builder : undefined;
    case "relation":
      return onRelation(builder.relation, call, model);
    case "index":
      if (call.method === "IsUnique") builder.index.isUnique = call.flag ?? true;
      // SQL Server's filter that lets a unique column be null in many rows changes nothing.
      if (call.method === "HasFilter")
        builder.index.isPartial = !call.isNull && !/IS NOT NULL$/.test(call.names[0] ?? "");
      return builder;
    case "ownership":
      if (call.method === "HasForeignKey" && builder.entity.owner) builder.entity.owner.keys = call.names;
      if (call.method === "IsRequired" && builder.entity.owner) builder.entity.owner.isOptional = call.flag === false;
      return builder;
    case "other":
      return builder;
  }
}

async function onModel(call: Call, model: Model): Promise<Builder | undefined> {
  const type = call.types[0]?.name ?? call.constant;
  switch (call.method) {
    case "Entity":
    case "SharedTypeEntity": {
      const builder: Builder = { is: "entity", entity: (await call.entity(0)) ?? model.any };
      return (await call.configure(builder)).length > 0 ? { is: "model" } : builder;
    }
    case "HasDefaultSchema":
      model.schema = call.names[0];
      return { is: "model" };
    case "Ignore":
    case "IgnoreAny":
      model.ignored.add(type);
      return { is: "model" };
    case "HasSequence":
    case "HasDbFunction":
      return OTHER;
    case "Properties":
      model.scalars.add(type);
      return OTHER;
  }
  return undefined;
}

function typed(entity: Entity, name: string, { types: [shape], location }: Call): Property {
  const property = propertyOf(entity, name, location);
  if (!shape) return property;
  const isNullable = shape.isMarkedNullable || shape.isMany || !isValueType(shape.name);
  return Object.assign(property, { type: shape.isMany ? "" : shape.name, isNullable });
}

async function onEntity(entity: Entity, call: Call, model: Model): Promise<Builder | undefined> {
  const { method, names, location } = call;
  const [first] = names;
  const self: Builder = { is: "entity", entity };
  switch (method) {
    case "Property":
    case "IndexerProperty":
    case "PrimitiveCollection":
      return { is: "property", entity, property: typed(entity, first ?? COMPUTED, call) };
    case "ToTable":
      if (call.isNull) entity.table = null;
      else if (first) Object.assign(entity, { table: first, schema: names[1] ?? entity.schema });
      await call.configure(self);
      return self;
    case "ToView":
    case "ToSqlQuery":
    case "ToFunction":
      if (method === "ToView" && !call.isNull)
        Object.assign(entity, { view: first, schema: entity.schema ?? names[1] });
      entity.table ??= null;
      return self;
    case "ToJson":
      entity.json = first ?? entity.owner?.navigation;
      return self;
    case "HasKey":
    case "HasNoKey":
      entity.key = names;
      return OTHER;
    case "HasIndex":
    case "HasAlternateKey": {
      const index = { properties: names, isUnique: method === "HasAlternateKey" };
      entity.indexes.push(index);
      return { is: "index", index };
    }
    case "Ignore":
      entity.ignored.add(first ?? COMPUTED);
      return self;
    case "HasBaseType":
      entity.base = call.isNull ? undefined : await call.entity(0);
      return self;
    case "HasDiscriminator":
      entity.discriminator = first ?? entity.discriminator ?? "Discriminator";
      entity.strategy = "tph";
      return OTHER;
    case "UseTptMappingStrategy":
    case "UseTpcMappingStrategy":
      entity.strategy = method.includes("Tpt") ? "tpt" : "tpc";
      return self;
    case "HasOne":
    case "HasMany": {
      // With a type argument or a lambda, the one name is the navigation's.
      const other = await call.entity(names.length > 1 || /[.+]/.test(first ?? "") || call.hasNull ? 0 : undefined);
      const navigation = other && call.types.length === 0 && first === other.name ? names[1] : first;
      const relation = {
        from: { entity, navigation, isMany: method === "HasOne" },
        to: { entity: other, isMany: method === "HasMany" },
        location,
        isHalf: true,
      };
      model.relations.push(relation);
      return { is: "relation", relation };
    }
    case "OwnsOne":
    case "OwnsMany":
    case "ComplexProperty":
    case "ComplexCollection": {
      const navigation = (method.startsWith("Owns") ? names.at(-1) : first) ?? COMPUTED;
      const owned = ownedBy(
        model,
        { entity, navigation, isMany: /Many|Collection/.test(method), isOptional: method === "OwnsOne" },
        location,
      );
      if (names.length > 1) owned.name = names.find((each) => each !== navigation) ?? owned.name;
      const builder: Builder = { is: "entity", entity: owned };
      return (await call.configure(builder)).length > 0 ? self : builder;
    }
    case "WithOwner":
      entity.ignored.add(first ?? "");
      return { is: "ownership", entity };
    case "SplitToTable":
      entity.isOpen = true;
      model.doubts.push({ ...location, reason: "This entity is split among tables." });
      return self;
    case "Navigation": {
      const owned = model.entities.find(({ owner }) => owner?.entity === entity && owner.navigation === first);
      return owned ? { is: "ownership", entity: owned } : OTHER;
    }
  }
  return undefined;
}

function onProperty(property: Property, { method, names: [first], flag, number }: Call): boolean {
  if (method === "HasColumnName") property.column = first;
  else if (method === "HasColumnType") property.sqlType = first === COMPUTED ? "" : first;
  else if (method === "HasMaxLength") property.length = number;
  else if (method === "IsRequired") property.isRequired = flag ?? true;
  else if (method === "HasConversion") property.sqlType ??= "";
  else return false;
  return true;
}

async function onRelation(relation: Relation, call: Call, model: Model): Promise<Builder | undefined> {
  const { method, names, types } = call;
  const { from, to } = relation;
  switch (method) {
    case "WithOne":
    case "WithMany":
      [from.isMany, to.navigation, relation.isHalf] = [method === "WithMany", names[0], false];
      break;
    case "HasForeignKey":
    case "HasPrincipalKey": {
      // A one-to-one first says which side it means.
      const side = from.isMany || to.isMany ? undefined : (types[0]?.name ?? (call.constant || names[0]));
      const keys = side && side === names[0] && types.length === 0 ? names.slice(1) : names;
      if (method === "HasPrincipalKey") relation.principalKeys = keys;
      else Object.assign(relation, { keys: keys.length > 0 ? keys : undefined, dependent: side });
      break;
    }
    case "IsRequired":
      relation.isRequired = call.flag ?? true;
      break;
    case "OnDelete":
      relation.onDelete = ON_DELETE.get(call.constant) ?? "no action";
      break;
    case "UsingEntity": {
      const join = (await call.entity(0)) ?? relation.join ?? newEntity("", call.location);
      if (!model.entities.includes(join)) model.entities.push(join);
      relation.join = Object.assign(join, { isJoin: !join.type });
      const builder: Builder = { is: "entity", entity: join };
      const given = await call.configure(builder);
      return given.length % 2 === 1 && to.entity ? { is: "entity", entity: to.entity } : builder;
    }
    default:
      return undefined;
  }
  return { is: "relation", relation };
}
