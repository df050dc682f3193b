import { posix } from "node:path";
import { parse } from "jsonc-parser";
import { type Codebase, groupBy, lazy, memo, sharedFolders, weakMemo } from "../../../core/index.js";

/** Patterns with at most one `*`, the most specific first, and the paths from the project root that they stand for. */
export type Aliases = readonly [pattern: string, targets: string[]][];

interface Package {
  folder: string;
  name: unknown;
  exports: Aliases;
  imports: Aliases;
}

interface CompilerPaths {
  baseUrl?: string;
  paths?: { folder: string; map: unknown };
}

type Json = Partial<Record<string, unknown>>;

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
    const nearness = ({ folder }: Package): number => sharedFolders(`${folder}/`, `${from}/`);
    return this.#packages()
      .get(name)
      ?.toSorted((a, b) => nearness(b) - nearness(a))[0];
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
    return [file, ...siblings].map((each) => this.#compilerPaths(each, []));
  });

  #compilerPaths(file: string, heirs: readonly string[]): CompilerPaths {
    const config = heirs.includes(file) ? undefined : this.#json(file);
    const folder = posix.dirname(file);
    const { baseUrl, paths }: Json = Object(config?.compilerOptions);
    const bases = stringsIn(config?.extends).map((base) =>
      this.#compilerPaths(this.#baseFile(base, folder), [...heirs, file]),
    );
    const own = posix.relative(folder, posix.dirname(heirs[0] ?? file)) || ".";
    const map: unknown = paths && JSON.parse(JSON.stringify(paths).replaceAll("${configDir}", own));
    return Object.assign(
      {},
      ...bases,
      typeof baseUrl === "string" && { baseUrl: posix.join(folder, baseUrl) },
      paths && { paths: { folder, map } },
    );
  }

  /** A config extends a path, or a file of another package. */
  #baseFile(base: string, folder: string): string {
    const [, name = "", rest = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)/.exec(base) ?? [];
    // A package of configs has no code to be found by, so it is looked for where workspaces are usually kept.
    const places = ["packages", "tooling", "config"].flatMap((shelf) =>
      [posix.basename(name), "tsconfig", "typescript-config", "typescript"].map((each) => posix.join(shelf, each)),
    );
    const sibling = base.startsWith(".") ? undefined : places.find((place) => this.packageAround(place).name === name);
    return (sibling ? posix.join(sibling, rest || "tsconfig") : posix.join(folder, base)).replace(
      /(?:\.json)?$/,
      ".json",
    );
  }

  readonly #json = memo((file: string): Json | undefined => {
    const text = this.code.readText(file);
    return text === undefined ? undefined : Object(parse(text));
  });
}

function aliasesIn(map: unknown, folder: string): Aliases {
  return Object.entries(Object(map))
    .map(([pattern, targets]): Aliases[number] => [
      pattern,
      stringsIn(targets).map((target) => posix.join(folder, target)),
    ])
    .sort(([a], [b]) => b.length - a.length);
}

/** The paths in a value, under whatever conditions they stand. */
function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}
