import { posix } from "node:path";
import { groupBy, isTestCode, type Schema, type SchemaProject } from "../../../core/index.js";
import { commonFolder, Database, folderAround, operationsIn } from "../shared/index.js";
import { addModels } from "./classes.js";
import { Replay } from "./replay.js";

const MIGRATION = /(?:^|\/)\d[\d_]*_[^/]+\.php$/;
/** The release from which `change` drops the modifiers that it does not repeat. */
const STRICT_CHANGE_VERSION = 11;

/** Each application is one schema: its migrations in the order of their names, whichever module holds them. */
export async function provide(project: SchemaProject): Promise<Schema[]> {
  const { code } = project;
  const textOf = (path: string): string => code.readText(path) ?? "";
  const folders = new Set(
    project.paths
      .filter((path) => MIGRATION.test(path) && /\bfunction\s+up\b/.test(textOf(path)))
      .map((path) => posix.dirname(path)),
  );
  const paths = code.files
    .map(({ path }) => path)
    .filter((path) => MIGRATION.test(path) && folders.has(posix.dirname(path)));
  const schemas: Schema[] = [];
  for (const all of groupBy(
    paths,
    (path) => `${isTestCode(posix.dirname(path) + "/")} ${folderAround(code, path, ["artisan"])}`,
  ).values()) {
    for (const own of databasesOf(all, textOf)) {
      const root = folderAround(code, own[0] ?? "", ["artisan"]);
      const version = /"laravel\/framework"\s*:\s*"\D*(\d+)/.exec(textOf(posix.join(root, "composer.json")))?.[1];
      const database = new Database();
      // `schema:dump` stands for the migrations that it lists, which may since have been deleted.
      const dumps = posix.join(root, "database/schema");
      const [dump] = code
        .filesIn(dumps)
        .filter((name) => /-schema\.(?:sql|dump)$/.test(name))
        .sort()
        .map((name) => posix.join(dumps, name));
      const squashed =
        dump && own.some((path) => posix.dirname(path) === posix.join(root, "database/migrations")) ? textOf(dump) : "";
      for (const operation of operationsIn(squashed, dump ?? "")) database.apply(operation, dump ?? "");
      const done = new Set(squashed.match(/\b\d[\d_]*_[\w-]+/g));
      const pending = own
        .filter((path) => !done.has(posix.parse(path).name))
        .sort((a, b) => (posix.basename(a) < posix.basename(b) ? -1 : 1));
      const application = { project, root, database, keepsModifiers: Number(version) < STRICT_CHANGE_VERSION };
      for (const file of await project.read(pending)) await new Replay(application, file).up();
      const schema = database.schemaAt(commonFolder(own.map((path) => posix.dirname(path))));
      await addModels(project, schema, root);
      schemas.push(schema);
    }
  }
  return schemas;
}

/** A folder that makes a table again, such as the tenants' own `users`, is for another database. */
function databasesOf(paths: readonly string[], textOf: (path: string) => string): string[][] {
  const databases: { paths: string[]; tables: Set<string> }[] = [];
  for (const own of groupBy(paths, (path) => posix.dirname(path)).values()) {
    const tables = own.flatMap((path) =>
      Array.from(textOf(path).matchAll(/\bSchema::create\(\s*["'](\w+)/g), ([, name = ""]) => name),
    );
    const home = databases.find((each) => !tables.some((name) => each.tables.has(name)));
    if (home) Object.assign(home, { paths: [...home.paths, ...own], tables: new Set([...home.tables, ...tables]) });
    else databases.push({ paths: own, tables: new Set(tables) });
  }
  return databases.map((each) => each.paths);
}
