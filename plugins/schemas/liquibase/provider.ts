import { posix } from "node:path";
import { groupBy, type Schema, type SchemaProject } from "../../../core/index.js";
import { type Tag, tagsIn } from "./changelog.js";
import { Changelogs } from "./files.js";
import { databasesOf } from "./preconditions.js";
import { Update } from "./update.js";

/** Each changelog that no other includes is one schema. Where nothing includes any, a folder of them is. */
export function provide({ code, paths }: SchemaProject): Schema[] {
  const files = new Changelogs(code);
  const changelogs = paths.filter((path) => files.read(path) !== undefined);
  const includesOf = (path: string): string[] =>
    (files.read(path) || { children: [] }).children.flatMap((tag) => files.includedBy(tag, path));
  const included = new Set(changelogs.flatMap(includesOf));
  const roots = changelogs.filter((path) => !included.has(path));
  const groups = groupBy(roots, (path) => (includesOf(path).length > 0 ? path : posix.dirname(path)));
  return [...groups].flatMap(([place, own]) => {
    const reached = new Set(own);
    for (const path of reached) for (const each of includesOf(path)) reached.add(each);
    const dbms = dbmsOf([...reached].flatMap((path) => tagsAt(files, path)));
    const runs = runsOf(own, files);
    return runs.flatMap((run) => {
      const update = new Update(files, dbms);
      for (const path of run) update.include(path);
      const schema = update.schemaAt(run.length === 1 || runs.length > 1 ? (run[0] ?? place) : place);
      return schema.tables.length > 0 || schema.isOpen ? [schema] : [];
    });
  });
}

function tagsAt(files: Changelogs, path: string): Tag[] {
  const root = files.read(path);
  return root ? tagsIn(root) : [];
}

/** The changelogs of a folder in order. One that creates most tables again is a snapshot, and starts a new run. */
function runsOf(paths: readonly string[], files: Changelogs): string[][] {
  const runs: string[][] = [];
  const made = new Set<string>();
  for (const path of paths.toSorted((a, b) => a.localeCompare(b, "en", { numeric: true }))) {
    const created = tagsAt(files, path).flatMap(
      ({ name, attributes }) => (name === "createTable" && attributes.tableName) || [],
    );
    const again = created.filter((name) => made.has(name)).length;
    if (runs.length === 0 || (again > 1 && again * 2 > made.size)) {
      runs.push([]);
      made.clear();
    }
    runs.at(-1)?.push(path);
    for (const name of created) made.add(name);
  }
  return runs;
}

/** Of the databases that a changelog is written for, the one to follow: PostgreSQL, or else the most named. */
function dbmsOf(tags: readonly Tag[]): string {
  const names = tags.flatMap(
    ({ name, attributes }) =>
      (name === "dbms" ? attributes.type : databasesOf(attributes))?.toLowerCase().match(/(?<![!\w])\w+/g) ?? [],
  );
  const ranked = [
    ...groupBy(
      names.filter((name) => !/^(?:all|none|h2|hsqldb|derby)$/.test(name)),
      String,
    ),
  ].sort(([, a], [, b]) => b.length - a.length);
  return names.includes("postgresql") ? "postgresql" : (ranked[0]?.[0] ?? "postgresql");
}
