import { posix } from "node:path";
import { parse } from "jsonc-parser";
import { type Codebase, groupBy, lazy, memo, sharedFolders, weakMemo } from "../../../core/index.js";
import { type Aliases, aliasesIn, type Json, type Package, stringsIn } from "./manifest.js";
import { type CompilerPaths, compilerPathsOf, type ConfigFiles } from "./tsconfig.js";

export const projectOf = weakMemo((code: Codebase) => new Project(code));

/** What `package.json` and `tsconfig.json` files say about where imports lead. */
class Project {
  constructor(private readonly code: Codebase) {}

  readonly packageAround = memo((folder: string): Package => {
    const manifest = this.#json(posix.join(folder, "package.json"));
    if (!manifest && folder !== ".") return this.packageAround(posix.dirname(folder));
    const { name, exports, imports, source, types, module, main } = manifest ?? {};
    const subpaths = Object.keys(Object(exports)).some((key) => key.startsWith("."))
      ? exports
      : { ".": [exports, source, types, module, main] };
    return { folder, name, exports: aliasesIn(subpaths, folder), imports: aliasesIn(imports, folder) };
  });

  /** A package of this repository. Examples and fixtures may repeat a name, so the nearest is taken. */
  packageNamed(name: string, from: string): Package | undefined {
    return nearest(this.#packages().get(name), from);
  }

  readonly aliasesAt = memo((folder: string): Aliases[] =>
    this.#configsAt(folder).flatMap(({ baseUrl, paths }) =>
      paths ? [aliasesIn(paths.map, baseUrl ?? paths.folder)] : [],
    ),
  );

  baseUrlsAt(folder: string): string[] {
    return this.#configsAt(folder).flatMap(({ baseUrl }) => baseUrl ?? []);
  }

  readonly #packages = lazy(() => {
    const scripts = this.code.files.filter(({ language }) => language.family === "javascript");
    return groupBy(new Set(scripts.map(({ path }) => this.packageAround(posix.dirname(path)))), ({ name }) => name);
  });

  /** The nearest config, and those that it refers to, since a solution-style one holds no options itself. */
  readonly #configsAt = memo((folder: string): CompilerPaths[] => {
    const file = ["tsconfig.json", "jsconfig.json", "tsconfig.base.json"]
      .map((name) => posix.join(folder, name))
      .find(this.#json);
    if (!file) return folder === "." ? [] : this.#configsAt(posix.dirname(folder));
    const references = [this.#json(file)?.references].flat().flatMap((each) => stringsIn(Object(each).path));
    const siblings = references.filter((path) => path.endsWith(".json")).map((path) => posix.join(folder, path));
    return [file, ...siblings].map((each) => compilerPathsOf(each, this.#configFiles));
  });

  readonly #configFiles: ConfigFiles = {
    json: (file) => this.#json(file),
    packageAt: (folder) => (this.#json(posix.join(folder, "package.json")) ? this.packageAround(folder) : undefined),
    // A package of configs has no code to be found by.
    ownPackage: (name, from) => nearest(this.#manifests().get(name), from),
  };

  readonly #manifests = lazy(() => {
    const manifests = this.code.paths().filter((path) => posix.basename(path) === "package.json");
    return groupBy(
      manifests.map((path) => this.packageAround(posix.dirname(path))),
      ({ name }) => name,
    );
  });

  readonly #json = memo((file: string): Json | undefined => {
    const text = this.code.readText(file);
    return text === undefined ? undefined : Object(parse(text));
  });
}

function nearest(packages: readonly Package[] | undefined, from: string): Package | undefined {
  const nearness = ({ folder }: Package): number => sharedFolders(`${folder}/`, `${from}/`);
  return packages?.toSorted((a, b) => nearness(b) - nearness(a))[0];
}
