import type { Codebase, Target } from "../../core/index.js";

/** The code files that a target is declared in. */
export function pathsOf(target: Target): string[] {
  if (target.is === "types") return target.types.flatMap(({ parts }) => parts.map(({ file }) => file.path));
  if (target.is === "table") return [target.table, ...target.table.columns].map(({ location }) => location.path);
  return target.is === "other" ? [target.location.path] : target.files.map(({ path }) => path);
}

/** The same, with the files of what it inherits. */
export async function pathsBehind(code: Codebase, target: Target): Promise<string[]> {
  const ancestries = await Promise.all(target.is === "types" ? target.types.map(code.ancestryOf) : []);
  const inherited = ancestries.flatMap(({ ancestors }) =>
    ancestors.flatMap(({ parts }) => parts.map(({ file }) => file.path)),
  );
  return [...pathsOf(target), ...inherited];
}
