import type { Location, Schema } from "../../../core/index.js";
import type { Class } from "./classes.js";

/** What the builder, attributes and conventions say of a property. Names are those of C#. */
export interface Property {
  name: string;
  location: Location;
  column?: string;
  type?: string;
  sqlType?: string;
  length?: number;
  /** By its type. */
  isNullable?: boolean;
  isRequired?: boolean;
}

export interface Entity {
  name: string;
  location: Location;
  type?: Class;
  /** The name of its `DbSet`. */
  set?: string;
  /** `null` if it is mapped to none. */
  table?: string | null;
  schema?: string;
  view?: string;
  base?: Entity;
  strategy?: "tph" | "tpt" | "tpc";
  discriminator?: string;
  properties: Map<string, Property>;
  ignored: Set<string>;
  /** Empty if it is said to have none. */
  key?: string[];
  indexes: { properties: string[]; isUnique: boolean; isPartial?: boolean }[];
  /** Set on an owned or complex type. */
  owner?: { entity: Entity; navigation: string; isMany: boolean; isOptional?: boolean; keys?: string[] };
  /** The one column that holds all of an owned type. */
  json?: string;
  isJoin?: boolean;
  /** It is a library's class or extends one, and what that maps has been added. */
  isLibraryKnown?: boolean;
  isOpen?: boolean;
}

/** One side of a relationship. */
export interface End {
  entity?: Entity;
  /** Its property that leads to the other side. */
  navigation?: string;
  isMany: boolean;
}

export interface Relation {
  from: End & { entity: Entity };
  to: End;
  /** The name of the side that holds the key of a one-to-one. */
  dependent?: string;
  keys?: string[];
  principalKeys?: string[];
  isRequired?: boolean;
  onDelete?: string;
  /** No `WithOne` or `WithMany` follows, so conventions find its other side. */
  isHalf?: boolean;
  /** That of a many-to-many. */
  join?: Entity;
  location: Location;
}

/** Entity types as one context or one snapshot declares them. */
export interface Model {
  entities: Entity[];
  relations: Relation[];
  /** Stands for the entity types that a loop or a generic helper configures. */
  any: Entity;
  schema?: string;
  ignored: Set<string>;
  /** Types that a conversion stores in one column. */
  scalars: Set<string>;
  doubts: Schema["skipped"];
}

export function newEntity(name: string, location: Location, more: Partial<Entity> = {}): Entity {
  return { name, location, properties: new Map(), ignored: new Set(), indexes: [], ...more };
}

export function newModel(location: Location): Model {
  return {
    entities: [],
    relations: [],
    any: newEntity("", location),
    ignored: new Set(),
    scalars: new Set(),
    doubts: [],
  };
}

/** Finds an entity type that no other owns, or adds it. */
export function entityIn({ entities }: Model, name: string, location: Location, type?: Class): Entity {
  const known = entities.find(
    (each) => each.name === name && !each.owner && (!type || !each.type || each.type === type),
  );
  if (known) return Object.assign(known, { type: known.type ?? type });
  const entity = newEntity(name, location, { type });
  entities.push(entity);
  return entity;
}

export function ownedBy(model: Model, owner: NonNullable<Entity["owner"]>, location: Location): Entity {
  const known = model.entities.find(
    (each) => each.owner?.entity === owner.entity && each.owner.navigation === owner.navigation,
  );
  const entity = known ?? newEntity(owner.navigation, location, { owner });
  if (!known) model.entities.push(entity);
  return entity;
}

export function propertyOf({ properties }: Entity, name: string, location: Location): Property {
  const property = properties.get(name) ?? { name, location };
  properties.set(name, property);
  return property;
}

/** The entity type, and then those that it derives from. */
export function lineOf(entity: Entity): Entity[] {
  const all: Entity[] = [];
  for (let each: Entity | undefined = entity; each && !all.includes(each); each = each.base) all.push(each);
  return all;
}

export const rootOf = (entity: Entity): Entity => lineOf(entity).at(-1) ?? entity;
export const propertiesOf = (entity: Entity): Property[] =>
  lineOf(entity)
    .reverse()
    .flatMap(({ properties }) => [...properties.values()]);
export const keyOf = (entity: Entity): string[] => rootOf(entity).key ?? [];
/** `Yard.Hive` and `Yard.Row<int>` give `Hive` and `Row`. */
export const shortName = ({ name }: Pick<Entity, "name">): string => name.replace(/<.*/, "").replace(/.*[.+#]/, "");
