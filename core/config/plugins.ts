import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import type { Plugin } from "../contracts/plugin.js";
import { blame, DiagramsError, explain } from "../errors.js";
import { validate } from "../validate.js";
import type { Settings } from "./settings.js";

interface LoadedPlugin {
  plugin: Plugin;
  options: unknown;
}

/** The preset and then the config's plugins. A plugin takes the place of an earlier one of the same name. */
export async function loadPlugins(settings: Settings, preset: readonly Plugin[]): Promise<LoadedPlugin[]> {
  const byName = new Map<string, LoadedPlugin>();
  const add = (plugin: Plugin, options: unknown): void => {
    byName.set(plugin.name, { plugin, options });
  };
  if (settings.preset) preset.forEach((plugin) => add(plugin, {}));
  for (const [index, entry] of settings.plugins.entries()) {
    const [target, options = {}]: unknown[] = Array.isArray(entry) ? entry : [entry];
    const label = typeof target === "string" ? target : `plugins[${index}]`;
    const value =
      typeof target === "string"
        ? (preset.find(({ name }) => name === target) ?? (await importPlugin(target, settings)))
        : target;
    const plugin: unknown =
      typeof value === "function" ? await blame(label, "its factory", () => value(options)) : value;
    if (!isPlugin(plugin)) {
      throw new DiagramsError("CONFIG", `"${label}" is not a plugin.`, {
        nextStep:
          "A plugin is { name, apply(host) }, or a function that returns one; a module exports it as its default.",
      });
    }
    add(plugin, options);
  }
  return Array.from(byName.values(), withValidOptions);
}

async function importPlugin(specifier: string, { configFile, projectRoot }: Settings): Promise<unknown> {
  const from = pathToFileURL(configFile ?? path.join(projectRoot, "package.json"));
  const { resolve } = await import("import-meta-resolve");
  try {
    // Paths resolve as CommonJS does, so the extension may be left out; packages as ESM does, for `exports.import`.
    const isPath = specifier.startsWith(".") || path.isAbsolute(specifier);
    const url = isPath ? pathToFileURL(createRequire(from).resolve(specifier)).href : resolve(specifier, from.href);
    const module: { default?: unknown } = await import(url);
    return module.default;
  } catch (cause) {
    const [reason] = explain(cause).split("\n");
    throw new DiagramsError("CONFIG", `The plugin "${specifier}" could not be loaded: ${reason}.`, {
      nextStep: "Install it or correct its path, which starts from the config file's folder.",
      cause,
    });
  }
}

function isPlugin(value: unknown): value is Plugin {
  const { name, apply }: Partial<Plugin> = Object(value);
  return typeof name === "string" && typeof apply === "function";
}

function withValidOptions({ plugin, options }: LoadedPlugin): LoadedPlugin {
  if (!plugin.options) return { plugin, options };
  const checked = validate(plugin.options, options, "option");
  if ("value" in checked) return { plugin, options: checked.value };
  throw new DiagramsError("CONFIG", `The plugin "${plugin.name}": ${checked.complaint}`, {
    nextStep: "Correct its entry in the config's plugins.",
  });
}
