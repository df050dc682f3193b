import type { CodeType } from "../contracts/codebase.js";
import type { LanguageModule } from "../contracts/language.js";

type Part = CodeType["parts"][number];

/** All the members of the library type that one of these declarations derives from, if the language lists them. */
export function membersOfLibrary(
  name: string,
  parts: readonly Part[],
  knownBases: NonNullable<LanguageModule["knownBases"]>,
): readonly string[] | undefined {
  const key = [...parts.flatMap((part) => fullNames(name, part)), name].find((each) => Object.hasOwn(knownBases, each));
  return key === undefined ? undefined : knownBases[key];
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
