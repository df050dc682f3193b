import type { Located, ReadFile, SchemaProject, SourceValue, TypeValue } from "../../../core/index.js";
import { textOf } from "./values.js";

/** Constants that name each other go no deeper than this, unless they go round in a circle. */
const MAX_HOPS = 12;

/** A name as its library spells it, by the file's imports: `django.db.models.Model` for `models.Model`. */
export function qualified(name: string, { facts }: ReadFile): string {
  for (const { specifier, names = [] } of facts.imports ?? []) {
    const found = names.find(({ local }) => name === local || name.startsWith(`${local}.`));
    if (!found) continue;
    const isWhole = found.imported === "*" || found.imported === "default";
    return specifier + (isWhole ? "" : `.${found.imported}`) + name.slice(found.local.length);
  }
  return name;
}

/** Follows a name, through constants and imports, to a value, a type or a function. Anything else stays as it is. */
export async function resolve(project: SchemaProject, value: SourceValue, file: ReadFile): Promise<Located> {
  let found: Located = { value, file };
  for (let hop = 0; hop < MAX_HOPS; hop++) {
    const { value: current } = found;
    const next =
      current.kind === "variable"
        ? current.value && { value: current.value, file: found.file }
        : current.kind === "name" && !current.on && (await project.lookUp(current.name, found.file));
    if (!next) break;
    found = next;
  }
  return found;
}

/** A string that is written out, or is made of constants. */
export async function resolveText(
  project: SchemaProject,
  given: SourceValue | undefined,
  from: ReadFile,
  hop = 0,
): Promise<string | undefined> {
  if (!given || hop > MAX_HOPS) return undefined;
  const { value, file } = await resolve(project, given, from);
  if (value.kind !== "operation" || value.operator !== "+") return textOf(value);
  let text = "";
  for (const operand of value.operands) {
    const piece = await resolveText(project, operand, file, hop + 1);
    if (piece === undefined) return undefined;
    text += piece;
  }
  return text;
}

export interface Lineage {
  /** The type and its ancestors in the project, each before its own bases, and earlier bases before later ones. */
  types: Located<TypeValue>[];
  /** The bases that are not types of the project: a library's name, or a call. */
  outside: Located[];
}

export async function lineageOf(project: SchemaProject, type: Located<TypeValue>): Promise<Lineage> {
  const lineage: Lineage = { types: [], outside: [] };
  const seen = new Set<SourceValue>();
  // Last base first, and reversed at the end, so that a shared ancestor follows all that derive from it.
  async function visit({ value, file }: Located): Promise<void> {
    if (seen.has(value)) return;
    seen.add(value);
    if (value.kind !== "type") return void lineage.outside.unshift({ value, file });
    for (const base of value.bases.toReversed()) {
      const found = await resolve(project, base, file);
      // `class Model(Model)` derives from the one that it hides.
      await visit(found.value === value ? { value: base, file } : found);
    }
    lineage.types.unshift({ value, file });
  }
  await visit(type);
  return lineage;
}
