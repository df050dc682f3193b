import type { Located, TypeValue } from "../../../core/index.js";
import { isOn, keyOf, type Reading, type Struct, structOf } from "./structs.js";
import type { Uses } from "./uses.js";

const importsGorm = ({ file }: Struct): boolean =>
  !!file.facts.imports?.some(({ specifier }) => specifier.endsWith("/gorm"));

/**
 * Any struct may be a model, so it takes evidence, and the surest come first: it is migrated, names its table, is
 * stored, or is related to one of those. A key alone will do only where the project migrates no model by name.
 */
export async function modelsAmong(
  declared: readonly Located<TypeValue>[],
  uses: Uses,
  reading: Reading,
): Promise<{ structs: Struct[]; unsure: Struct[] }> {
  const known = new Map<TypeValue, Struct>();
  async function read(type: Located<TypeValue>): Promise<Struct> {
    const struct = known.get(type.value) ?? (await structOf(type, reading));
    known.set(type.value, struct);
    return struct;
  }
  const chosen = new Map<TypeValue, Struct>();
  const related: Struct[] = [];
  async function choose(struct: Struct): Promise<void> {
    if (chosen.has(struct.value) || uses.dropped.has(struct.value)) return;
    chosen.set(struct.value, struct);
    for (const { target, isList } of struct.fields) {
      const held = target && (await read(target));
      if (held && (isList || keyOf(held).length > 0 || held.isOpen)) related.push(held);
    }
  }
  const all: Struct[] = [];
  for (const type of declared) if (type.value.modifiers.includes("struct")) all.push(await read(type));
  const mayBeStored = (struct: Struct): boolean =>
    struct.fields.some(({ tags }) => tags.size > 0) || keyOf(struct).length > 0;
  const extendsTable = ({ embedded }: Struct): boolean => embedded.some(({ value }) => chosen.has(value));

  for (const type of uses.migrated) await choose(await read(type));
  for (const struct of all.toSorted((a, b) => a.embedded.length - b.embedded.length))
    if ((mayBeStored(struct) || importsGorm(struct)) && (await reading.methodOf(struct, "TableName")))
      await choose(struct);
  for (const type of uses.stored) if (mayBeStored(await read(type))) await choose(await read(type));
  for (const struct of related) await choose(struct);

  const parts = new Set(all.flatMap(({ embedded }) => embedded.map(({ value }) => value)));
  const keyed = all.filter(
    (struct) =>
      struct.fields.some(({ tags }) => isOn(tags, "primarykey")) &&
      ![parts, chosen, uses.dropped].some((each) => each.has(struct.value)) &&
      !extendsTable(struct),
  );
  if (uses.migrated.length > 0 && uses.unknown.length === 0) return { structs: [...chosen.values()], unsure: keyed };
  for (const struct of keyed) await choose(struct);
  for (const struct of related) await choose(struct);
  return { structs: [...chosen.values()], unsure: [] };
}
