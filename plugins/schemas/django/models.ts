import { posix } from "node:path";
import type { Located, Location, SchemaProject, SourceValue, TypeValue } from "../../../core/index.js";
import { at, declared, flagOf, lastName, lineageOf, ofKind, qualified, resolve, resolveText } from "../shared/index.js";
import { ABSTRACT_MODELS, fieldsIn } from "./contrib.js";
import { type Field, fieldOf, makesFields } from "./fields.js";

/** A model that is not abstract, with what it takes from abstract bases. */
export interface Model {
  name: string;
  app: string;
  location: Location;
  /** Nothing if `db_table` is computed. */
  table: string | undefined;
  fields: Field[];
  /** The bases that have tables of their own. */
  parents: Located<TypeValue>[];
  isProxy?: boolean;
  /** An option of its `Meta`. */
  option(name: string): Located | undefined;
  /** The type of the `id` that Django adds. */
  autoField?: string;
  /** A library's base may bring a primary key. */
  isKeyUnknown?: boolean;
  isOpen?: boolean;
}

const NO_MODEL = /^(?:object|abc\.\w+|typing\.\w+)$/;

const ownOption = ({ value }: Located<TypeValue>, name: string): SourceValue | undefined =>
  declared(declared(value, "type", "Meta"), "variable", name)?.value;

/** The folder of a model's app, and what its `AppConfig` sets. */
function appOf({ code }: SchemaProject, path: string): { label: string; autoField?: string } {
  let folder = posix.dirname(path);
  const isApp = (): boolean => code.filesIn(folder).some((name) => name === "apps.py" || name === "models.py");
  const fallback = /^(.*?)\/?\bmodels\//.exec(path)?.[1] ?? folder;
  while (folder !== "." && (posix.basename(folder) === "models" || (!isApp() && folder !== fallback)))
    folder = posix.dirname(folder);
  if (folder === "." && !isApp()) folder = fallback;
  const config = ["apps.py", "__init__.py"].map((name) => code.readText(posix.join(folder, name)) ?? "").join("\n");
  const setting = (name: string): string | undefined =>
    new RegExp(String.raw`^[ \t]+${name}\s*=\s*["'](?:[\w.]*\.)?(\w+)["']`, "m").exec(config)?.[1];
  return {
    label: setting("label") ?? (folder === "." ? (setting("name") ?? "") : posix.basename(folder)),
    autoField: setting("default_auto_field"),
  };
}

export async function modelOf(project: SchemaProject, type: Located<TypeValue>): Promise<Model | undefined> {
  if (type.value.bases.length === 0 || flagOf(ownOption(type, "abstract"))) return undefined;
  const { types, outside } = await lineageOf(project, type);
  const nameOf = ({ value, file }: Located): string => (value.kind === "name" ? qualified(value.name, file) : "");
  const isDjangos = (base: Located): boolean =>
    /^(?:django\.|models\.)/.test(nameOf(base)) && ABSTRACT_MODELS.has(lastName(base.value));
  const strangers = outside.filter((base) => !isDjangos(base) && !NO_MODEL.test(nameOf(base)));
  // Under a library's base, only its fields tell a model from a form or a serializer.
  const hasModelFields = types.some(({ value, file }) =>
    ofKind(value.body, "variable").some(
      ({ value: call }) =>
        call?.kind === "call" && /^django\.db\.models\..*(?:Field|Key)$/.test(qualified(call.name, file)),
    ),
  );
  if (!outside.some(isDjangos) && !(strangers.length > 0 && hasModelFields)) return undefined;

  const concrete: Located<TypeValue>[] = [];
  const inherited = new Set<SourceValue>();
  const mixins = new Set<SourceValue>();
  for (const base of types.slice(1).filter((each) => !flagOf(ownOption(each, "abstract")))) {
    if (inherited.has(base.value)) continue;
    const line = await lineageOf(project, base);
    // Django takes no fields from a class that is no model.
    if (!line.outside.some(isDjangos) && !(line.outside.length > 0 && makesFields(base.value.body))) {
      mixins.add(base.value);
      continue;
    }
    concrete.push(base);
    for (const { value } of [...line.types, ...line.outside]) inherited.add(value);
  }
  const own = types.filter(({ value }) => !inherited.has(value) && !mixins.has(value));
  const location = at(type.file, type.value);
  const fields = new Map<string, Field>();
  for (const base of outside.filter((each) => isDjangos(each) && !inherited.has(each.value)))
    for (const field of fieldsIn(ABSTRACT_MODELS.get(lastName(base.value)) ?? "", location))
      fields.set(field.name, field);
  const isKeyUnknown = !outside.some(isDjangos);
  let isOpen = strangers.some(({ value }) => !inherited.has(value));
  for (const { value, file } of own.toReversed()) {
    isOpen ||= file.hasErrors || value.named?.metaclass !== undefined;
    isOpen ||= makesFields(value.body.filter(({ kind }) => !["variable", "function", "type"].includes(kind)));
    for (const variable of ofKind(value.body, "variable").filter((each) => each.value)) {
      const field = await fieldOf(project, { value: variable, file });
      if (field) fields.set(field.name, field);
      else fields.delete(variable.name);
    }
  }

  // A model with no `Meta` takes its abstract base's, and one `Meta` may derive from another.
  const holder = own.find(({ value }) => declared(value, "type", "Meta"));
  const meta = declared(holder?.value, "type", "Meta");
  const metas = holder && meta ? (await lineageOf(project, { value: meta, file: holder.file })).types : [];
  const option: Model["option"] = (name) =>
    metas.flatMap(({ value, file }) =>
      ofKind(value.body, "variable").flatMap((each) =>
        each.name === name && each.value ? [{ value: each.value, file }] : [],
      ),
    )[0];
  const textFor = (given: Located | undefined): Promise<string | undefined> | undefined =>
    given && resolveText(project, given.value, given.file);
  const { label, autoField } = appOf(project, type.file.path);
  const app = (await textFor(option("app_label"))) ?? label;
  const { name } = type.value;
  const table = option("db_table")
    ? await textFor(option("db_table"))
    : app
      ? `${app}_${name.toLowerCase()}`
      : undefined;
  const proxy = option("proxy");
  const isProxy = proxy && flagOf((await resolve(project, proxy.value, proxy.file)).value);
  return {
    name,
    app,
    location,
    table,
    fields: [...fields.values()],
    parents: concrete,
    isProxy,
    option,
    autoField,
    isKeyUnknown,
    isOpen,
  };
}
