import { posix } from "node:path";
import { type Codebase, groupBy, type ImportRequest, type ImportTarget, weakMemo } from "../../../core/index.js";

const packagesOf = weakMemo((code: Codebase) => {
  const files = groupBy(
    code.files.filter(({ path }) => /(?<!_test)\.go$/i.test(path)),
    ({ path }) => posix.dirname(path),
  );
  const importPathOf = (folder: string): string | undefined => {
    const module = /^module\s+"?([^\s"]+)/m.exec(code.readText(posix.join(folder, "go.mod")) ?? "")?.[1];
    const above = module ?? (folder === "." ? undefined : importPathOf(posix.dirname(folder)));
    // The standard library's module adds nothing to its paths.
    return module
      ? module.replace(/^std$/, "")
      : above === undefined
        ? undefined
        : posix.join(above, posix.basename(folder));
  };
  return groupBy(
    Array.from(files, ([folder, own]) => ({
      folder,
      importPath: importPathOf(folder),
      paths: own.map(({ path }) => path),
    })),
    ({ folder, importPath }) => posix.basename(importPath ?? folder),
  );
});

export function resolveImport({ import: { specifier }, code }: ImportRequest): ImportTarget {
  // With no go.mod, the end of the path is all there is to go by.
  const found = packagesOf(code)
    .get(posix.basename(specifier))
    ?.find(({ folder, importPath }) =>
      importPath === undefined
        ? `/${specifier}`.endsWith(`/${folder.replace(/^src\//, "")}`)
        : importPath === specifier,
    );
  return found ? { kind: "files", paths: found.paths, isNamespace: true } : { kind: "external" };
}
