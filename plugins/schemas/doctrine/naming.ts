import { posix } from "node:path";
import { isTestCode, type SchemaProject } from "../../../core/index.js";

/** How the names of classes and fields become those of tables and columns. */
export interface Naming {
  of(name: string): string;
  /** For the names of a join table and its columns. */
  joined(...names: string[]): string;
  /** The strategy is the project's own, so these names are only the usual ones. */
  isUnknown?: boolean;
}

const AS_WRITTEN: Naming = { of: (name) => name, joined: (...names) => names.join("_").toLowerCase() };
const SETTING = /^[^#\n]*?\b(?:naming[_-]strategy["']?\s*(?:=>|[:=])|(?:set)?[nN]amingStrategy\()\s*(.+)/m;

/** What the application's configuration or its set-up code chooses. */
export function namingOf({ code, paths }: SchemaProject, root: string): Naming {
  const inRoot = (path: string): string => posix.relative(root, path);
  const configs = code
    .paths()
    .filter((path) => /^(?:app\/)?config\/(?:.*\/)?(?:doctrine|config)[^/]*\.(?:ya?ml|php|xml)$/.test(inRoot(path)));
  for (const path of [
    ...configs,
    ...paths.filter((each) => !inRoot(each).startsWith("../") && !isTestCode(inRoot(each))),
  ]) {
    const text = code.readText(path) ?? "";
    const written = /[nN]aming[_-]?[sS]trategy/.test(text) ? SETTING.exec(text)?.[1] : undefined;
    if (!written) continue;
    const chosen = written.startsWith("$") ? (/\bnew\s+(\S*NamingStrategy.*)/.exec(text)?.[1] ?? "") : written;
    if (/naming_strategy\.default\b|\bDefaultNamingStrategy\b/.test(chosen)) return AS_WRITTEN;
    if (!/naming_strategy\.underscore|\bUnderscoreNamingStrategy\b/.test(chosen))
      return { ...AS_WRITTEN, isUnknown: true };
    // From ORM 3 on, a digit always ends a word.
    const isRecent = /"doctrine\/orm"\s*:\s*"\D*[3-9]/.test(code.readText(posix.join(root, "composer.json")) ?? "");
    const gap = isRecent || /number_aware|\btrue\b/.test(chosen) ? /(?<=[a-z\d])(?=[A-Z])/g : /(?<=[a-z])(?=[A-Z])/g;
    const of = (name: string): string =>
      name.replace(gap, "_")[chosen.includes("CASE_UPPER") ? "toUpperCase" : "toLowerCase"]();
    return { of, joined: (...names) => names.map(of).join("_") };
  }
  return AS_WRITTEN;
}
