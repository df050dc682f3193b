import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { defaultLoaders, getDefaultSearchPlaces, type Loader } from "cosmiconfig";
import deepmerge from "deepmerge";
import { DiagramsError, explain } from "../errors.js";
import { validate } from "../validate.js";
import { readTextSync } from "../files/text.js";
import { ConfigSchema, type ResolvedConfig } from "./schema.js";

const MODULE_NAME = "diagrams";

/** How often each config in JavaScript was loaded. */
const imported = new Map<string, number>();

interface LoadedConfig {
  config: ResolvedConfig;
  /** Absolute. Absent if there is no config file. */
  file?: string;
  /** Those that were read, or looked for. */
  files: string[];
}

interface FoundConfig {
  file: string;
  config: unknown;
}

/** `given` is a file's path, or false for no config. Otherwise the project root is searched, and nowhere else. */
export async function loadConfig(projectRoot: string, given?: string | false): Promise<LoadedConfig> {
  const files = new Set<string>();
  const found = given === false ? undefined : await find(projectRoot, given, files);
  const checked = validate(ConfigSchema, found?.config ?? {}, "option");
  if ("value" in checked) return { config: checked.value, file: found?.file, files: [...files] };
  throw new DiagramsError("CONFIG", `${path.basename(found?.file ?? "")}: ${checked.complaint}`, {
    nextStep: "diagrams.config.example.js shows every option.",
  });
}

// Only cosmiconfig's file names and loaders are used. Its search also runs the working directory's .config/config.js,
// and fails on any package.json with a BOM.
async function find(
  projectRoot: string,
  given: string | undefined,
  seen: Set<string>,
): Promise<FoundConfig | undefined> {
  if (given !== undefined) return { file: path.resolve(given), config: await read(path.resolve(given), seen) };
  for (const place of getDefaultSearchPlaces(MODULE_NAME)) {
    const file = path.join(projectRoot, place);
    seen.add(file);
    const config = isReadableFile(file) ? await read(file, seen) : undefined;
    if (config !== undefined) return { file, config };
  }
  return undefined;
}

function isReadableFile(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.R_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

/** A file's config, laid over those that its `$import` names. Nothing if it holds none. */
async function read(file: string, seen: Set<string>, importers: readonly string[] = []): Promise<unknown> {
  seen.add(file);
  try {
    if (importers.includes(file)) throw new Error("it imports itself");
    const config = await ownConfigIn(file);
    if (typeof config !== "object" || config === null || !("$import" in config)) return config ?? undefined;
    const { $import: imports, ...own } = config;
    const bases: object[] = [];
    for (const each of [imports].flat()) {
      if (typeof each !== "string") throw new Error("$import takes a path, or a list of paths");
      bases.push(Object(await read(path.resolve(path.dirname(file), each), seen, [...importers, file])));
    }
    // A copy of a plugin would lose its class.
    return deepmerge.all([...bases, own], { clone: false });
  } catch (error) {
    throw error instanceof DiagramsError && error.code === "CONFIG" ? error : unreadable(path.basename(file), error);
  }
}

async function ownConfigIn(file: string): Promise<unknown> {
  const text = readTextSync(file);
  const { name, ext, base } = path.parse(file);
  // A broken package.json that never mentions us is not ours to complain about.
  if (text.trim() === "" || (base === "package.json" && !text.includes(`"${MODULE_NAME}"`))) return undefined;
  const loaders: Partial<Record<string, Loader>> = defaultLoaders;
  const loader = imported.has(file) ? importAgain : loaders[ext || "noExt"];
  if (/^\.[cm]?js$/.test(ext)) imported.set(file, (imported.get(file) ?? 0) + 1);
  if (!loader) throw new Error(`a config is JSON, YAML, JavaScript or TypeScript, and not ${ext}`);
  const content: unknown = await loader(file, text);
  if (content === undefined && /^\.[cm]?[jt]s$/.test(ext)) throw new Error("it has no default export");
  return name === "package" ? Object(content)[MODULE_NAME] : content;
}

/** Node keeps a module, or its failure, for as long as the process lives, and a language server outlives an edit. */
async function importAgain(file: string): Promise<unknown> {
  const real = fs.realpathSync(file);
  Reflect.deleteProperty(createRequire(real).cache, real);
  return (await import(`${pathToFileURL(real).href}?${imported.get(file)}`)).default;
}

function unreadable(file: string, cause: unknown): DiagramsError {
  return new DiagramsError(
    "CONFIG",
    `The config file ${file} could not be loaded: ${explain(cause).replace(/\.?$/, ".")}`,
    {
      nextStep: "Fix it, or run with --no-config.",
      cause,
    },
  );
}
