import type { Location } from "../../../core/index.js";
import { annotation, at, COMPUTED, textOf } from "../shared/index.js";
import type { Navigation } from "./discovery.js";
import {
  type End,
  type Entity,
  entityIn,
  keyOf,
  lineOf,
  type Model,
  propertiesOf,
  propertyOf,
  type Relation,
  shortName,
} from "./model.js";
import { usualTypeOf } from "./types.js";

/** A foreign key, in the names of properties. */
export interface Link {
  dependent: Entity;
  principal: Entity;
  keys: string[];
  principalKeys: string[];
  isUnique: boolean;
  onDelete?: string;
  location: Location;
}

type Known = End & { entity: Entity };

/** The keys of all relationships, be they configured or found by convention. It adds the shadow properties and join types. */
export function linksOf(model: Model, navigations: readonly Navigation[]): Link[] {
  const navigationAt = ({ entity, navigation }: End): Navigation | undefined =>
    navigations.find((each) => each.value.name === navigation && entity && lineOf(entity).includes(each.entity));
  const relations: Relation[] = [];
  const configured = model.relations.filter(({ isHalf, from }) => !isHalf || !navigationAt(from));
  for (const relation of configured) {
    relation.to.entity ??= navigationAt(relation.from)?.target;
    // Both sides may configure one relationship.
    const own = [relation.from, relation.to].flatMap((end) => navigationAt(end) ?? []);
    const twin = relations.find(({ from, to }) =>
      own.some((each) => each === navigationAt(from) || each === navigationAt(to)),
    );
    if (twin)
      for (const key of ["keys", "dependent", "principalKeys", "isRequired", "onDelete", "join"] as const)
        Object.assign(twin, { [key]: relation[key] ?? twin[key] });
    else relations.push(relation);
  }
  const taken = new Set(configured.flatMap(({ from, to }) => [navigationAt(from), navigationAt(to)]));
  relations.push(...paired(navigations.filter((each) => !taken.has(each))));

  const links: Link[] = [];
  const isManyToMany = ({ from, to }: Relation): boolean => from.isMany && to.isMany;
  // Those that name their keys go first, so that no other takes them by convention.
  const rank = (each: Relation): number =>
    isManyToMany(each) ? 2 : each.keys || navigationAt(each.from)?.keys ? 0 : 1;
  for (const relation of relations.toSorted((a, b) => rank(a) - rank(b))) {
    const { from } = relation;
    const to = relation.to.entity && { ...relation.to, entity: relation.to.entity };
    if (!to) from.entity.isOpen = true;
    else if (isManyToMany(relation)) addJoin(relation, [from, to], model, links);
    else {
      const [holder, other] = sidesOf(relation, from, to, navigationAt, links) ?? [];
      if (!holder || !other) from.entity.isOpen = to.entity.isOpen = true;
      else {
        const keys = relation.keys ?? navigationAt(holder)?.keys ?? navigationAt(other)?.keys;
        addLink({ ...relation, keys }, holder, other.entity, links, navigationAt(holder)?.isRequired);
      }
    }
  }
  return links;
}

/** Two navigations are one relationship if `[InverseProperty]` says so, or if they are the only ones between their types. */
function paired(navigations: readonly Navigation[]): Relation[] {
  const relations: Relation[] = [];
  const left = new Set(navigations);
  const inverseOf = ({ value }: Navigation): string | undefined =>
    textOf(annotation(value, "InverseProperty")?.args[0]);
  for (const own of navigations.toSorted((a, b) => Number(!inverseOf(a)) - Number(!inverseOf(b)))) {
    if (!left.delete(own)) continue;
    const backs = [...left].filter((each) => each.target === own.entity && lineOf(own.target).includes(each.entity));
    const rivals = [...left].filter(
      (each) => each.entity === own.entity && each.target === own.target && !backs.includes(each),
    );
    const isSelfTwin = own.entity === own.target && !own.isMany && backs.every((each) => !each.isMany && each.keys);
    const only = backs.length === 1 && rivals.length === 0 && !isSelfTwin ? backs[0] : undefined;
    const back = inverseOf(own) ? backs.find(({ value }) => value.name === inverseOf(own)) : only;
    if (back) left.delete(back);
    // EF Core refuses to guess, so something that we cannot see tells it.
    else if (backs.length > 0 && own.isMany) {
      own.target.isOpen = true;
      continue;
    }
    relations.push({
      from: { entity: own.entity, navigation: own.value.name, isMany: back ? back.isMany : !own.isMany },
      to: { entity: own.target, navigation: back?.value.name, isMany: own.isMany },
      location: at(own.file, own.value),
    });
  }
  return relations;
}

/** The side that holds the key, and then the other. */
function sidesOf(
  relation: Relation,
  from: Known,
  to: Known,
  navigationAt: (end: End) => Navigation | undefined,
  links: readonly Link[],
): Known[] | undefined {
  const holds = (own: Known, other: Known): boolean => {
    if (from.isMany || to.isMany) return own.isMany;
    if (relation.dependent)
      return relation.dependent === own.entity.name || relation.dependent === shortName(own.entity);
    const given = navigationAt(own)?.keys ?? navigationAt(other)?.keys;
    const names = propertiesOf(own.entity).map(({ name }) => name);
    return given
      ? given.every((name) => names.includes(name))
      : !!usualKeys(own, other.entity, keyOf(other.entity), links);
  };
  return holds(from, to) ? [from, to] : holds(to, from) ? [to, from] : undefined;
}

/** The properties that are the key by their names: `HomeId`, then `HiveId`. */
function usualKeys(
  { entity, navigation, isMany }: Known,
  principal: Entity,
  targets: readonly string[],
  links: readonly Link[],
): string[] | undefined {
  const used = links.filter(({ dependent }) => dependent === entity).map(({ keys }) => keys.join());
  const own = shortName(principal);
  const prefixes = [navigation ?? [], own].flat();
  const guesses = prefixes.flatMap((prefix) => [
    targets.map((each) => prefix + each),
    targets.length === 1 ? [`${prefix}Id`] : [],
  ]);
  if (targets.length > 1 || targets[0]?.toLowerCase().startsWith(own.toLowerCase()))
    guesses.push(targets.map((each) => (/^id$/i.test(each) ? own + each : each)));
  for (const guess of guesses) {
    const found = guess.flatMap((name, index) => {
      const property = propertiesOf(entity).find((each) => each.name.toLowerCase() === name.toLowerCase());
      const target = propertiesOf(principal).find((each) => each.name === targets[index]);
      const [ours, theirs] = [property, target].map((each) => usualTypeOf(each?.type ?? ""));
      return property && (!ours || !theirs || ours === theirs) ? property.name : [];
    });
    const isTaken =
      used.includes(found.join()) || ((isMany || entity === principal) && found.join() === keyOf(entity).join());
    if (found.length > 0 && found.length === guess.length && !isTaken) return found;
  }
  return undefined;
}

function addLink(
  relation: Omit<Relation, "from" | "to">,
  holder: Known,
  principal: Entity,
  links: Link[],
  isAlwaysSet = false,
): Link | undefined {
  const { entity: dependent, navigation } = holder;
  const { location, isRequired, onDelete } = relation;
  const principalKeys = relation.principalKeys ?? keyOf(principal);
  const find = (name: string): ReturnType<typeof propertiesOf>[number] | undefined =>
    propertiesOf(dependent).find((each) => each.name === name);
  const shadowName = (target: string): string => {
    const prefix = navigation ?? shortName(principal);
    const usual = target.toLowerCase().startsWith(prefix.toLowerCase()) ? target : prefix + target;
    let count = 0;
    while (find(usual + (count || ""))) count++;
    return usual + (count || "");
  };
  const keys =
    relation.keys ??
    usualKeys(holder, principal, principalKeys.length > 0 ? principalKeys : ["Id"], links) ??
    principalKeys.map(shadowName);
  if (keys.length === 0 || keys.includes(COMPUTED)) return void (dependent.isOpen = true);
  for (const name of keys) {
    const property = find(name) ?? propertyOf(dependent, name, location);
    property.isNullable ??= !isAlwaysSet;
    if (isRequired) property.isRequired = true;
  }
  const link = { dependent, principal, keys, principalKeys, isUnique: !holder.isMany, onDelete, location };
  links.push(link);
  return link;
}

function addJoin({ join: given, location }: Relation, ends: readonly Known[], model: Model, links: Link[]): void {
  const sorted = ends.toSorted((a, b) => (shortName(a.entity) < shortName(b.entity) ? -1 : 1));
  const name = sorted.map(({ entity }) => shortName(entity)).join("");
  const join = given ?? Object.assign(entityIn(model, name, location), { isJoin: true });
  join.name ||= name;
  const own: Link[] = [];
  for (const end of sorted) {
    const known = links.find((each) => each.dependent === join && each.principal === end.entity && !own.includes(each));
    // A key is named after the collection that leads to its side.
    const holder = { entity: join, navigation: ends.find((each) => each !== end)?.navigation, isMany: true };
    const link = known ?? addLink({ location, onDelete: "cascade" }, holder, end.entity, links, true);
    if (link) own.push(link);
  }
  join.key ??= own.flatMap(({ keys }) => keys);
}
