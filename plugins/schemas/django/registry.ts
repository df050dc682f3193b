import {
  groupBy,
  isTestCode,
  type Located,
  type Location,
  memo,
  type SchemaProject,
  sharedFolders,
  type TypeValue,
} from "../../../core/index.js";
import { argument, lastName, qualified, resolve, resolveText } from "../shared/index.js";
import { CONTRIB_MODELS, fieldsIn, USER_SETTING } from "./contrib.js";
import type { Field } from "./fields.js";
import { type Model, modelOf } from "./models.js";

/** The project's models, and what their relations lead to. */
export class Registry {
  /** It grows as relations lead to Django's own models, and to those of other files. */
  readonly models = new Set<Model>();
  readonly #byType = new Map<TypeValue, Promise<Model | undefined>>();
  readonly #contrib = new Map<string, Model>();
  #byName = new Map<string, Model[]>();

  constructor(private readonly project: SchemaProject) {}

  async addAll(types: readonly Located<TypeValue>[]): Promise<void> {
    for (const type of types) await this.#add(type);
    this.#byName = groupBy(this.models, ({ name }) => name.toLowerCase());
  }

  /** The models of those of Django's own apps that the settings install. */
  addInstalled(): void {
    const { code, paths } = this.project;
    for (const path of paths.filter((each) => this.models.size > 0 && !isTestCode(each))) {
      const text = code.readText(path) ?? "";
      if (!/\bINSTALLED_APPS\b/.test(text)) continue;
      const lines = text.replace(/#.*/g, "").split("\n");
      for (const label of CONTRIB_MODELS.keys()) {
        const entry = new RegExp(String.raw`["']django\.contrib\.${label.replace(/\..*/, "")}(?:\.apps\.\w+)?["']`);
        const line = lines.findIndex((each) => entry.test(each)) + 1;
        const isReplaced = label === "auth.User" && this.#userLabel(path) !== label;
        if (line > 0 && !isReplaced) this.#contribModel(label, { path, line });
      }
    }
  }

  /** A string in the settings file that is nearest to `path`. */
  setting(name: string, path: string): string | undefined {
    return nearest(this.#settings(name), path)?.text;
  }

  /** For a proxy, the model whose table it uses. */
  async concrete(model: Model | undefined): Promise<Model | undefined> {
    const seen = new Set<Model>();
    let found = model;
    while (found?.isProxy && !seen.has(found)) {
      seen.add(found);
      found = found.parents[0] && (await this.#add(found.parents[0]));
    }
    return found;
  }

  async parentsOf({ parents }: Model): Promise<(Model | undefined)[]> {
    return Promise.all(parents.map(async (parent) => this.concrete(await this.#add(parent))));
  }

  async targetOf({ to, call, location }: Field, owner: Model): Promise<Model | undefined> {
    const given = argument(call?.value, 0, "to");
    const user = (): string => this.#userLabel(owner.location.path);
    if (!call || !given) return to ? this.#labelled(to === USER_SETTING ? user() : to, owner, location) : undefined;
    const { value, file } = await resolve(this.project, given, call.file);
    if (value.kind === "type") return this.concrete(await this.#add({ value, file }));
    const isUser = [given, value].some((each) => [USER_SETTING, "get_user_model"].includes(lastName(each)));
    const [, app, name] =
      (value.kind === "name" && /^django\.contrib\.(\w+)\.models\.(\w+)$/.exec(qualified(value.name, file))) || [];
    const label = isUser ? user() : name ? `${app}.${name}` : await resolveText(this.project, value, file);
    return label ? this.concrete(this.#labelled(label, owner, location)) : undefined;
  }

  #userLabel(path: string): string {
    return this.setting(USER_SETTING, path) ?? "auth.User";
  }

  #labelled(label: string, owner: Model, location: Location): Model | undefined {
    if (label === "self") return owner;
    const [name = "", app = owner.app] = label.split(".").reverse();
    const named = (this.#byName.get(name.toLowerCase()) ?? []).filter((model) => model.app === app);
    return nearest(named, owner.location.path) ?? this.#contribModel(label, location);
  }

  #contribModel(label: string, location: Location): Model | undefined {
    const [key, contrib] = [...CONTRIB_MODELS].find(([each]) => each.toLowerCase() === label.toLowerCase()) ?? [];
    if (!key || !contrib) return undefined;
    const [app = "", name = ""] = key.split(".");
    const model = this.#contrib.get(key) ?? {
      name,
      app,
      location,
      table: contrib.table,
      fields: fieldsIn(contrib.fields, location),
      parents: [],
      option: () => undefined,
      autoField: "AutoField",
    };
    this.#contrib.set(key, model);
    this.models.add(model);
    return model;
  }

  async #add(type: Located<TypeValue>): Promise<Model | undefined> {
    if (!this.#byType.has(type.value)) this.#byType.set(type.value, modelOf(this.project, type));
    const model = await this.#byType.get(type.value);
    if (model) this.models.add(model);
    return model;
  }

  readonly #settings = memo((name: string): { text: string; location: { path: string } }[] => {
    const assignment = new RegExp(String.raw`^[ \t]*${name}\s*(?::\s*str\s*)?=\s*["']([\w.]+)["']`, "m");
    return this.project.paths.flatMap((path) => {
      const text = assignment.exec(this.project.code.readText(path) ?? "")?.[1];
      return text ? [{ text, location: { path } }] : [];
    });
  });
}

function nearest<Item extends { location: { path: string } }>(items: readonly Item[], path: string): Item | undefined {
  return items.toSorted((a, b) => sharedFolders(b.location.path, path) - sharedFolders(a.location.path, path))[0];
}
