import type { Location, Schema, SchemaProject } from "../../../core/index.js";
import { commonFolder } from "../shared/index.js";
import {
  applicationsOf,
  classesOf,
  type Dict,
  dictOf,
  entryOf,
  is,
  isCall,
  merged,
  type Setting,
  settingsFor,
  settingsNamed,
  textOf,
  UNKNOWN,
  type Value,
  withSharedTables,
} from "../shared/script/index.js";
import { addJoin, addKey, type Association, implicitJoin } from "./associations.js";
import type { Link } from "./decorated.js";
import { Finder } from "./find.js";
import { type Model, newModel, tableOf } from "./model.js";

export async function provide(project: SchemaProject): Promise<Schema[]> {
  const finder = new Finder(project);
  await finder.find();
  const { declarations, doubts, script } = finder;
  if (declarations.length === 0) return [];
  const settings = [...(await settingsNamed(script, "define", /dialect|sequelize/i)), ...settingsInJson(project)];
  const defaultsAt = ({ path }: Location): Dict => defaultsFrom(settingsFor(project, settings, path));
  const models = new Models();
  for (const { value, name: given, attributes, options, location } of declarations) {
    const name = textOf(given);
    // A function that was followed with no caller in sight says nothing new, if it has a caller after all.
    const isBlank = !name || !is(attributes, "dict");
    if (
      isBlank &&
      declarations.some(
        (each) =>
          each.location.path === location.path &&
          each.location.line === location.line &&
          is(each.attributes, "dict") &&
          textOf(each.name),
      )
    )
      continue;
    const all = merged(defaultsAt(location), options);
    const model = name ? models.add(value, newModel(name, attributes, all, location)) : undefined;
    if (!model?.tableName) doubts.push({ ...location, reason: "The name of this table is computed." });
  }
  for (const { of, args, at } of finder.removals) models.at(of, at)?.attributes.delete(textOf(args[0]) ?? "");

  const associations = finder.links.flatMap((link) => associationOf(link, models) ?? []);
  const throughOf = (each: Association): Value =>
    entryOf(each.options.entries.get("through"), "model") ?? each.options.entries.get("through");
  const joinOf = (each: Association): Model | undefined => {
    const through = throughOf(each);
    const name = textOf(through);
    return (
      models.at(through, each.location) ??
      (name ? models.add(name, implicitJoin(name, each, defaultsAt(each.location))) : undefined)
    );
  };
  for (const each of associations) {
    const through = each.kind === "belongsToMany" ? joinOf(each) : undefined;
    const isPaired = (other: Association): boolean =>
      other.kind === each.kind &&
      other.source === each.target &&
      other.target === each.source &&
      joinOf(other) === through &&
      other.options.entries.get("as") !== (each.source === each.target ? each.options.entries.get("as") : UNKNOWN);
    if (through) addJoin(each, through, associations.find(isPaired));
    else if (each.kind !== "belongsToMany") addKey(each);
    else doubts.push({ ...each.location, reason: "The join table of this association is computed." });
  }
  return applicationsOf(
    project,
    withSharedTables(models.all.map((model) => tableOf(model, (value) => models.at(value, model.location)))),
    doubts,
  );
}

class Models {
  readonly all: Model[] = [];
  readonly #byValue = new Map<Value, Model>();

  /** A function that declares a model may be followed more than once. */
  add(value: Value, model: Model): Model {
    const known = this.all.find(({ name, location }) => name === model.name && location.path === model.location.path);
    if (!known) this.all.push(model);
    if (is(value, "class") && !model.aliases.includes(value.node.name)) model.aliases.push(value.node.name);
    if (typeof value !== "string") this.#byValue.set(value, known ?? model);
    return known ?? model;
  }

  /** The model that a value is, or that it names, as `models.Hive` does. Of several, the nearest. */
  at(value: Value, from: Location): Model | undefined {
    const known = [value, ...classesOf(value)].map((each) => this.#byValue.get(each)).find(Boolean);
    if (known) return known;
    if (isCall(value))
      return /^(?:scope|unscoped|schema)$/.test(value.name)
        ? this.at(value.of, from)
        : value.name === "model"
          ? this.at(value.args[0], from)
          : undefined;
    const name = is(value, "outside") ? value.name : textOf(value);
    const nearness = ({ location }: Model): number => commonFolder([from.path, location.path]).length;
    const exact = this.all.filter((each) => each.name === name);
    const isAlike = ({ aliases }: Model): boolean =>
      typeof value !== "string" && aliases.some((each) => each.toLowerCase() === name?.toLowerCase());
    return (exact.length > 0 ? exact : this.all.filter(isAlike)).sort((a, b) => nearness(b) - nearness(a))[0];
  }
}

function associationOf({ kind, location, ...link }: Link, models: Models): Association | undefined {
  const [source, target] = [models.at(link.source, location), models.at(link.target, location)];
  if (source && target) return { kind, source, target, options: merged(dictOf(), link.options), location };
  const [holder, other] = kind === "belongsTo" ? [source, target] : [target, source];
  // Where the model that gets the key is not known, it may be any.
  for (const model of holder ? [holder] : other && kind !== "belongsToMany" ? models.all : []) model.isOpen = true;
  return undefined;
}

/** The options that each connection gives to all models. One on which they differ is not known. */
function defaultsFrom(settings: readonly Value[]): Dict {
  const all = settings.filter((each) => is(each, "dict"));
  const defaults = merged(dictOf(), ...all);
  for (const [key, value] of defaults.entries)
    if (all.some((each) => each.entries.has(key) && each.entries.get(key) !== value))
      defaults.entries.set(key, UNKNOWN);
  return defaults;
}

/** Those of sequelize-cli's `config.json`, which has a connection for each environment. */
function settingsInJson({ code }: SchemaProject): Setting[] {
  return code
    .paths()
    .filter((path) => /(?:^|\/)(?:config|database)\.json$/.test(path))
    .flatMap((path) =>
      Array.from((code.readText(path) ?? "").matchAll(/"define"\s*:\s*\{([^{}]*)\}/g), ([, body = ""]) => ({
        path,
        value: dictOf(
          Array.from(body.matchAll(/"(\w+)"\s*:\s*(?:"([^"]*)"|(true|false))/g), ([, key = "", text, flag]) => [
            key,
            text ?? flag === "true",
          ]),
        ),
      })),
    );
}
