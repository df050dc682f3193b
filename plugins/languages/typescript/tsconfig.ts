// The libraries for this read only the disk, and give up when a base is not installed, as in any fresh clone. The
// compiler does neither, but loading it takes longer than a whole check from the cache. The tests hold this to it.
import { posix } from "node:path";
import { expanded, type Json, type Package, PACKAGE_NAME, stringsIn } from "./manifest.js";

/** Paths are from the project root, but for those in `map`, which start from `baseUrl` or else from `folder`. */
export interface CompilerPaths {
  baseUrl?: string;
  paths?: { folder: string; map: unknown };
}

export interface ConfigFiles {
  json(file: string): Json | undefined;
  packageAt(folder: string): Package | undefined;
  /** A package of this repository, installed or not. */
  ownPackage(name: string, from: string): Package | undefined;
}

/** A config's `baseUrl` and `paths`, its own or inherited. */
export function compilerPathsOf(file: string, files: ConfigFiles): CompilerPaths {
  const home = posix.dirname(file);
  const seen = new Set<string>();
  const chain = (each: string): string[] => {
    if (seen.has(each)) return [];
    seen.add(each);
    const bases = stringsIn(files.json(each)?.extends).flatMap((base) => baseFile(base, each, files) ?? []);
    return [each, ...bases.reverse().flatMap(chain)];
  };
  const configs = chain(file).map((each) => ({
    folder: posix.dirname(each),
    options: Object(files.json(each)?.compilerOptions) as Json,
  }));
  // The first to state an option wins, even with `null`.
  const [withBase, withPaths] = ["baseUrl", "paths"].map((key) => configs.find(({ options }) => key in options));
  const inHome = (text: string, from: string): string =>
    text.replaceAll("${configDir}", () => posix.relative(from, home) || ".");
  const written = withBase?.options.baseUrl;
  const baseUrl =
    withBase && typeof written === "string" ? posix.join(withBase.folder, inHome(written, withBase.folder)) : undefined;
  if (!withPaths?.options.paths) return { baseUrl };
  const { folder, options } = withPaths;
  const map: unknown = JSON.parse(inHome(JSON.stringify(options.paths), baseUrl ?? folder));
  return { baseUrl, paths: { folder, map } };
}

/** A config extends a path, or a file of a package. */
function baseFile(written: string, heir: string, files: ConfigFiles): string | undefined {
  const [base, folder] = [written.replaceAll("\\", "/"), posix.dirname(heir)];
  const firstOf = (stems: readonly string[]): string | undefined =>
    stems
      .flatMap((stem) => [stem, `${stem}.json`, posix.join(stem, "tsconfig.json")])
      .find((each) => files.json(each) !== undefined);
  if (/^\.\.?(?:\/|$)/.test(base)) return firstOf([posix.join(folder, base)]);
  const [, name = "", subpath = ""] = PACKAGE_NAME.exec(base) ?? [];
  const found = files.ownPackage(name, folder) ?? installed(name, folder, files);
  if (!found) return undefined;
  const main = subpath ? [] : stringsIn(files.json(posix.join(found.folder, "package.json"))?.tsconfig);
  return firstOf([
    ...expanded(found.exports, `.${subpath}`).filter((each) => each.endsWith(".json")),
    ...[...main, subpath].map((each) => posix.join(found.folder, each)),
  ]);
}

function installed(name: string, folder: string, files: ConfigFiles): Package | undefined {
  const found = files.packageAt(posix.join(folder, "node_modules", name));
  const parent = posix.dirname(folder);
  return found ?? (parent === folder ? undefined : installed(name, parent, files));
}
