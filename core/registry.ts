import { blame } from "./errors.js";

/** What a registration hook hands to a plugin. */
export interface Registrar<Item> {
  /** An item replaces an earlier one of the same name, and keeps its place. */
  add(...items: Item[]): void;
}

/** The dialects, languages, renderers, rules or tools that plugins added, in the order of adding. */
export class Registry<Item extends { name: string }> {
  readonly #entries = new Map<string, { item: Item; plugin: string }>();

  constructor(private readonly noun: string) {}

  get all(): Item[] {
    return Array.from(this.#entries.values(), ({ item }) => item);
  }

  get(name: string): Item | undefined {
    return this.#entries.get(name)?.item;
  }

  pluginOf(item: Item): string {
    return this.#entries.get(item.name)?.plugin ?? item.name;
  }

  /** Runs an item's own code, so that an accidental error names the plugin that added it. */
  run<T>(item: Item, work: () => T | Promise<T>): Promise<T> {
    return blame(this.pluginOf(item), `the ${this.noun} "${item.name}"`, work);
  }

  /** `required` lists the members without which an item would fail later, far from its cause. */
  registrar(currentPlugin: () => string, required: readonly (keyof Item & string)[]): Registrar<Item> {
    return {
      add: (...items) => {
        for (const item of items) {
          const lacking = ["name" as const, ...required].find((key) => item[key] === undefined);
          if (lacking) throw new TypeError(`it added a ${this.noun} with no "${lacking}"`);
          this.#entries.set(item.name, { item, plugin: currentPlugin() });
        }
      },
    };
  }
}
