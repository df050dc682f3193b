import { posix } from "node:path";
import { groupBy, isTestCode, type Schema, type SchemaProject, type Table } from "../../../../core/index.js";
import { commonFolder, folderAround, schemasOf } from "../tables.js";
import { ofKind, within } from "../values.js";
import type { Script } from "./script.js";
import { type Value } from "./values.js";

export const SCRIPTS = /(?<!\.d)\.[cm]?[jt]s$/i;

export interface Setting {
  path: string;
  value: Value;
}

/** The scripts that hold one of these words. */
export async function scriptsHolding({ code }: SchemaProject, ...words: string[]): Promise<string[]> {
  const paths = [...(await code.filesHolding(words)).values()].flat().map(({ path }) => path);
  return [...new Set(paths)].filter((path) => SCRIPTS.test(path)).sort();
}

/** Each value that an option of this name is given, in a script that `mentions` its ORM. */
export async function settingsNamed(script: Script, key: string, mentions: RegExp): Promise<Setting[]> {
  const { project } = script;
  const written = new RegExp(String.raw`\b${key}["']?\s*[:,}]`);
  const paths = (await scriptsHolding(project, key)).filter((path) => {
    const text = project.code.readText(path) ?? "";
    return written.test(text) && mentions.test(text);
  });
  const settings: Setting[] = [];
  for (const file of await project.read(paths))
    for (const { entries } of ofKind(within(file.body), "record"))
      if (Object.hasOwn(entries, key))
        settings.push({ path: file.path, value: await script.evaluate(entries[key], script.modules.scopeOf(file)) });
  return settings;
}

/** The settings that hold for a file: those of its own package, or else those of packages that may import it. */
export function settingsFor(project: SchemaProject, settings: readonly Setting[], path: string): Value[] {
  const live = settings.filter((each) => isTestCode(path) || !isTestCode(each.path));
  const home = packageAround(project, path);
  const own = live.filter((each) => packageAround(project, each.path) === home);
  const name = /"name"\s*:\s*("[^"]+")/.exec(project.code.readText(posix.join(home, "package.json")) ?? "")?.[1];
  const mayImport = (each: Setting): boolean => {
    const folder = packageAround(project, each.path);
    const manifest = project.code.readText(posix.join(folder, "package.json"));
    return folder === "." || home === "." || Boolean(name && manifest?.includes(name));
  };
  return (own.length > 0 ? own : live.filter(mayImport)).map(({ value }) => value);
}

const packageAround = ({ code }: SchemaProject, path: string): string => folderAround(code, path, ["package.json"]);

const keyOf = ({ name, namespace = "", location }: Table): string =>
  `${isTestCode(location.path)} ${namespace} ${name}`;
const hasTwins = (tables: readonly Table[]): boolean => new Set(tables.map(keyOf)).size < tables.length;

/** Two models of one folder may be views of the same table, each with some of its columns. */
export function withSharedTables(tables: readonly Table[]): Table[] {
  const groups = groupBy(tables, (table) => `${posix.dirname(table.location.path)} ${keyOf(table)}`);
  return [...groups.values()].flatMap((group) => {
    const [widest, ...others] = group.toSorted((a, b) => b.columns.length - a.columns.length);
    const aliases = group.flatMap((table) => table.aliases ?? []);
    if (!widest || others.length === 0 || new Set(aliases).size < aliases.length) return group;
    const all = [widest, ...others];
    const once = <Part>(parts: Part[], nameOf: (part: Part) => string): Part[] =>
      [...groupBy(parts, nameOf).values()].flatMap((same) => same.slice(0, 1));
    return {
      ...widest,
      aliases,
      columns: once(
        all.flatMap(({ columns }) => columns),
        ({ name }) => name,
      ),
      foreignKeys: once(
        all.flatMap(({ foreignKeys }) => foreignKeys),
        ({ columns, table }) => `${columns} ${table}`,
      ),
      virtualFields: all.flatMap(({ virtualFields = [] }) => virtualFields),
      isOpen: all.some(({ isOpen }) => isOpen) || undefined,
    };
  });
}

/** Models may be spread over packages, so they are one schema, unless they declare the same table twice. */
export function applicationsOf(project: SchemaProject, tables: readonly Table[], doubts: Schema["skipped"]): Schema[] {
  let parts = [[...tables]];
  for (const placeOf of [(path: string) => packageAround(project, path), posix.dirname, String])
    parts = parts.flatMap((part) =>
      hasTwins(part) ? [...groupBy(part, ({ location }) => placeOf(location.path)).values()] : [part],
    );
  const groups: Table[][] = [];
  for (const part of parts) {
    const nearness = (group: Table[]): number =>
      commonFolder([...group, ...part].map(({ location }) => location.path)).length;
    const [home] = groups.filter((group) => !hasTwins([...group, ...part])).sort((a, b) => nearness(b) - nearness(a));
    if (home) home.push(...part);
    else groups.push(part);
  }
  return groups.flatMap((group) => schemasOf(project, group, { doubts }));
}
