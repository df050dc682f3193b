import type { Plugin } from "../contracts/plugin.js";
import type { Severity } from "../model/finding.js";
import type { ResolvedConfig } from "./schema.js";

/** A plugin, a package name or a path; or one of those with its options. A built-in's name configures the built-in. */
export type PluginEntry = Plugin | string | [Plugin | string, unknown];

/** What `diagrams.config.js` exports. `diagrams.config.example.js` explains each option. */
export interface Config extends Partial<Omit<ResolvedConfig, "plugins" | "overrides">> {
  plugins?: PluginEntry[];
  overrides?: { files: string | string[]; directives?: string[]; rules?: Record<string, Severity | "off"> }[];
}

/** Gives a config file its types in an editor. */
export function defineConfig(config: Config): Config {
  return config;
}
