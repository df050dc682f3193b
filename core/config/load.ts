import path from "node:path";
import { type CosmiconfigResult, defaultLoaders, getDefaultSearchPlaces, type Loader } from "cosmiconfig";
import { Explorer } from "cosmiconfig/dist/Explorer.js";
import { DiagramsError, explain } from "../errors.js";
import { validate } from "../validate.js";
import { readTextSync } from "../workspace/text.js";
import { ConfigSchema, type ResolvedConfig } from "./schema.js";

const MODULE_NAME = "diagrams";

interface LoadedConfig {
  config: ResolvedConfig;
  /** Absolute. Absent if there is no config file. */
  file?: string;
}

/** `given` is a file's path, or false for no config. Otherwise the project root is searched, and nowhere else. */
export async function loadConfig(projectRoot: string, given?: string | false): Promise<LoadedConfig> {
  const found = given === false ? null : await find(projectRoot, given);
  const checked = validate(ConfigSchema, found?.config ?? {}, "option");
  if ("value" in checked) return { config: checked.value, file: found?.filepath };
  throw new DiagramsError("CONFIG", `${path.basename(found?.filepath ?? "")}: ${checked.complaint}`, {
    nextStep: "diagrams.config.example.js shows every option.",
  });
}

async function find(projectRoot: string, given: string | undefined): Promise<CosmiconfigResult> {
  // Not cosmiconfig() itself: it also runs the working directory's .config/config.js, and fails on a package.json with a BOM.
  const explorer = new Explorer({
    moduleName: MODULE_NAME,
    metaConfigFilePath: null,
    searchPlaces: getDefaultSearchPlaces(MODULE_NAME),
    searchStrategy: "none",
    ignoreEmptySearchPlaces: true,
    mergeImportArrays: true,
    mergeSearchPlaces: true,
    cache: false,
    transform: (result) => result,
    loaders: Object.fromEntries(Object.entries(defaultLoaders).map(([ending, loader]) => [ending, guarded(loader)])),
  });
  if (given === undefined) return explorer.search(projectRoot);
  return explorer.load(path.resolve(given)).catch((error: unknown) => {
    throw error instanceof DiagramsError ? error : unreadable(given, error);
  });
}

function guarded(loader: Loader): Loader {
  return async (file) => {
    try {
      const text = readTextSync(file);
      // A broken package.json that never mentions us is not ours to complain about.
      if (path.basename(file) === "package.json" && !text.includes(`"${MODULE_NAME}"`)) return {};
      const config: unknown = await loader(file, text);
      if (config === undefined && /\.[cm]?[jt]s$/.test(file)) throw new Error("it has no default export");
      return config;
    } catch (error) {
      throw unreadable(path.basename(file), error);
    }
  };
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
