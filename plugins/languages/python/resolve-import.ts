import { posix } from "node:path";
import type { ImportRequest, ImportTarget } from "../../../core/index.js";
import { filesEndingIn } from "../tree-sitter/index.js";

const ENDINGS = [".py", "/__init__.py", ".pyi", "/__init__.pyi"];

export function resolveImport({ import: { specifier, names = [] }, from, code }: ImportRequest): ImportTarget {
  const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
  const module = specifier.slice(dots).replaceAll(".", "/");

  function fileOf(path: string): string | undefined {
    if (dots > 0)
      return ENDINGS.map((ending) =>
        posix.normalize(posix.join(posix.dirname(from.path), "../".repeat(dots - 1), path) + ending),
      ).find((each) => code.fileAt(each));
    // Imports start from a folder that is no package itself. Far from the importer, a lone `types.py` is not `import types`.
    const startsAtRoot = (file: string, ending: string): boolean => {
      const root = file.slice(0, -(path + ending).length);
      const isNear = from.path.startsWith(root) || /(?:^|\/)(?:src|lib)\/$/.test(root);
      // A stray `__init__.py` is common in a project's own top folder.
      const isTop =
        root === "" || !code.fileAt(`${root}__init__.py`) || (module.includes("/") && from.path.startsWith(root));
      return isTop && (isNear || code.fileAt(`${root}${path.replace(/\/.*/, "")}/__init__.py`) !== undefined);
    };
    return ENDINGS.flatMap((ending) =>
      filesEndingIn(code, path + ending, from.path).filter((file) => startsAtRoot(file, ending)),
    )[0];
  }

  // In `from shop import cart`, `cart` may be a module.
  const submodules = names.map(({ imported }) => (imported === "*" ? undefined : fileOf(posix.join(module, imported))));
  const own = submodules.length > 0 && submodules.every(Boolean) ? undefined : fileOf(module);
  const paths = [own, ...submodules].filter((path) => path !== undefined);
  if (paths.length > 0) return { kind: "files", paths };
  const isOurs = dots > 0 || (module.includes("/") && fileOf(module.replace(/\/.*/, "")) !== undefined);
  return { kind: !isOurs ? "external" : /_pb2|generated/.test(module) ? "unknown" : "missing" };
}
