import type { CodeType } from "../contracts/codebase.js";

type Part = CodeType["parts"][number];

/** What a language's table says of the library type that one of these declarations derives from. */
export function libraryEntry<Entry>(
  name: string,
  parts: readonly Part[],
  table: Readonly<Record<string, Entry>> = {},
): Entry | undefined {
  const key = [...parts.flatMap((part) => fullNames(name, part)), name].find((each) => Object.hasOwn(table, each));
  return key === undefined ? undefined : table[key];
}

/** What a base of this name may be called in full. Many libraries have a `Repository` or a `BaseModel`. */
function fullNames(name: string, { facts, file }: Part): string[] {
  const imports = file.facts.imports ?? [];
  return (facts.heritage ?? []).flatMap(({ name: written }) => {
    const [first, ...rest] = written.split(".");
    const bound = imports.flatMap(({ specifier, names = [] }) =>
      names
        .filter(({ local }) => local === first)
        .map(({ imported }) =>
          imported === "*" || specifier.endsWith(`.${imported}`) ? [specifier] : [specifier, imported],
        )
        .map((path) => [...path, ...rest].join(".")),
    );
    const wildcards = imports.filter(({ isWildcard }) => isWildcard).map(({ specifier }) => `${specifier}.${written}`);
    return (bound.length > 0 ? bound : [written, ...wildcards]).filter((each) => each.endsWith(`.${name}`));
  });
}
