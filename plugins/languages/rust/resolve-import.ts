import { posix } from "node:path";
import { type Codebase, type ImportRequest, type ImportTarget, memo, weakMemo } from "../../../core/index.js";

const nameUnder = (section: string, manifest = ""): string | undefined =>
  /^[^\S\r\n]*name\s*=\s*["']([^"']+)/m.exec(
    manifest.split(/^\[/m).find((part) => part.startsWith(`${section}]`)) ?? "",
  )?.[1];

const cratesOf = weakMemo((code: Codebase) => {
  const around = memo((folder: string): { source: string; name?: string } => {
    const manifest = code.readText(posix.join(folder, "Cargo.toml"));
    if (manifest === undefined && folder !== ".") return around(posix.dirname(folder));
    return {
      source: posix.join(folder, "src"),
      name: (nameUnder("lib", manifest) ?? nameUnder("package", manifest))?.replaceAll("-", "_"),
    };
  });
  const all = code.files.filter(({ path }) => path.endsWith(".rs")).map(({ path }) => around(posix.dirname(path)));
  return { around, named: new Map(all.map(({ name, source }) => [name, source])) };
});

/** A module's path is its file's, so the longest start of the path that names a file is where the item is. */
export function resolveImport({ import: { specifier }, from, code }: ImportRequest): ImportTarget {
  const crates = cratesOf(code);
  const [first = "", ...rest] = specifier.split("::");
  const fileOf = (module: string): string | undefined =>
    [".rs", "/mod.rs", "/lib.rs", "/main.rs"]
      .map((ending) => posix.normalize(module + ending))
      .find((path) => code.fileAt(path));
  const own = /(?:^|\/)(?:mod|lib|main)\.rs$/.test(from.path)
    ? posix.dirname(from.path)
    : from.path.slice(0, -".rs".length);
  const starts: Partial<Record<string, string>> = {
    crate: crates.around(posix.dirname(from.path)).source,
    self: own,
    super: posix.dirname(own),
  };
  const start = Object.hasOwn(starts, first)
    ? starts[first]
    : fileOf(posix.join(own, first))
      ? posix.join(own, first)
      : crates.named.get(first);
  if (start === undefined) return { kind: /^\p{Lu}/u.test(first) ? "unknown" : "external" };
  for (let length = rest.length; length >= 0; length -= 1) {
    const path = fileOf(posix.join(start, ...rest.slice(0, length).map((part) => (part === "super" ? ".." : part))));
    if (path) return { kind: "files", paths: [path] };
  }
  return { kind: "missing" };
}
