import { posix } from "node:path";

/** Splits a specifier into a package's name and the rest. */
export const PACKAGE_NAME = /^((?:@[^/]+\/)?[^/]+)(.*)/;

export type Json = Partial<Record<string, unknown>>;

/** Patterns with at most one `*`, the most specific first, and the paths from the project root that they stand for. */
export type Aliases = readonly [pattern: string, targets: string[]][];

export interface Package {
  folder: string;
  name: unknown;
  exports: Aliases;
  imports: Aliases;
}

export function expanded(aliases: Aliases, specifier: string): string[] {
  return aliases.flatMap(([pattern, targets]) => {
    const [before = "", after] = pattern.split("*");
    if (after === undefined) return pattern === specifier ? targets : [];
    if (!specifier.startsWith(before) || !specifier.endsWith(after)) return [];
    const middle = specifier.slice(before.length, specifier.length - after.length);
    return targets.map((target) => posix.normalize(target.replace("*", () => middle)));
  });
}

export function aliasesIn(map: unknown, folder: string): Aliases {
  return Object.entries(Object(map))
    .map(([pattern, targets]): Aliases[number] => [
      pattern,
      stringsIn(targets).map((target) => posix.join(folder, target)),
    ])
    .sort(([a], [b]) => b.length - a.length);
}

/** The paths in a value, under whatever conditions they stand. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}
