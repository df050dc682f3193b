import type { Located, Schema, SchemaProject, SourceValue, TypeValue } from "../../../core/index.js";
import {
  annotation,
  chainOf,
  declared,
  lastName,
  ofKind,
  plural,
  qualified,
  resolveText,
  returnedBy,
  singular,
  textsOf,
  withTraits,
} from "../shared/index.js";

const MODEL = /^Illuminate\.(?:Database\.Eloquent|Foundation\.Auth)\.|^Eloquent$/;
const MODEL_FILE = /(?:^|\/)(?:Models?|Entities)\/|(?:^|\/)app\/\w+\.php$/;
const RELATION = /^\$this\.(?:has(?:One|Many)(?:Through)?|belongsTo(?:Many)?|morph(?:To|One|Many|ToMany|edByMany))$/;

/** As `Str::snake`, which parts every capital: `HTTPLog` gives `h_t_t_p_log`. */
export const snake = (name: string): string => name.replace(/(?<=.)(?=[A-Z])/g, "_").toLowerCase();

/** A member that a class declares, or has from a trait or a base. */
export async function memberOf<Kind extends "function" | "variable">(
  project: SchemaProject,
  type: Located<TypeValue>,
  name: string,
  kind: Kind,
): Promise<Located<Extract<SourceValue, { kind: Kind }>> | undefined> {
  for (const { value: owner, file } of (await withTraits(project, type, { hasBases: true })).types) {
    const value = declared(owner, kind, name);
    if (value) return { value, file };
  }
  return undefined;
}

export interface Model {
  /** Nothing where it is computed. */
  table?: string;
  key?: string;
  hasTextKey: boolean;
}

export async function modelOf(project: SchemaProject, type: Located<TypeValue>): Promise<Model> {
  const bases = (await withTraits(project, type, { hasBases: true })).outside.map(({ value }) => lastName(value));
  async function setting(name: string, getter: string, fallback: string | undefined): Promise<string | undefined> {
    const found =
      (await memberOf(project, type, getter, "function")) ?? (await memberOf(project, type, name, "variable"));
    if (!found) return fallback;
    return resolveText(
      project,
      found.value.kind === "function" ? returnedBy(found.value) : found.value.value,
      found.file,
    );
  }
  const name = snake(type.value.name);
  const given = annotation(type.value, "Table");
  const conventional = bases.some((base) => base.endsWith("Pivot")) ? singular(name) : plural(name);
  return {
    table: await setting(
      "table",
      "getTable",
      (await resolveText(project, given?.named.name ?? given?.args[0], type.file)) ?? conventional,
    ),
    key: await setting("primaryKey", "getKeyName", "id"),
    hasTextKey:
      bases.some((base) => /^Has\w*U[ul]ids$/.test(base)) ||
      (await setting("keyType", "getKeyType", "int")) === "string",
  };
}

/** Gives each table the names of its Eloquent models, and of their relations. */
export async function addModels(project: SchemaProject, { tables }: Schema, root: string): Promise<void> {
  const { code } = project;
  const paths = [...new Set([...code.paths().filter((path) => MODEL_FILE.test(path)), ...project.paths])].filter(
    (path) =>
      path.endsWith(".php") &&
      (root === "." || path.startsWith(`${root}/`)) &&
      (MODEL_FILE.test(path) || /\bextends\s+\S*(?:Model|Pivot|Authenticatable)\b/.test(code.readText(path) ?? "")),
  );
  for (const file of await project.read(paths)) {
    for (const value of ofKind(file.body, "type").filter(
      ({ bases, modifiers }) => bases.length > 0 && !modifiers.includes("abstract"),
    )) {
      const { types, outside } = await withTraits(project, { value, file }, { hasBases: true });
      if (!outside.some((each) => each.value.kind === "name" && MODEL.test(qualified(each.value.name, each.file))))
        continue;
      const { table: name } = await modelOf(project, { value, file });
      const table = tables.find((each) => each.name === name);
      if (!table) continue;
      const fields = types.flatMap(({ value: owner }) => [
        ...ofKind(owner.body, "function").flatMap((each) =>
          RELATION.test(chainOf(returnedBy(each))[0]?.name ?? "") ? [each.name] : [],
        ),
        ...(textsOf(declared(owner, "variable", "appends")?.value) ?? []),
      ]);
      table.aliases = [...new Set([...(table.aliases ?? []), value.name])];
      if (fields.length > 0) table.virtualFields = [...new Set([...(table.virtualFields ?? []), ...fields])];
    }
  }
}
