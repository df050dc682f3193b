import { posix } from "node:path";
import { isTestCode, type Schema, type SchemaProject } from "../../../core/index.js";
import { snakeCase } from "../shared/index.js";
import {
  GAP,
  is,
  Migrator,
  SCRIPTS,
  scriptsHolding,
  type Setting,
  settingsFor,
  settingsNamed,
  textOf,
  UNKNOWN,
  type Value,
} from "../shared/script/index.js";
import { Connection, type Spelling } from "./connection.js";

/** Kysely's `createTable` takes no callback, and Sequelize's is not below `schema`. */
const BUILDS_TABLE =
  /\bschema\b[^]*\.(?:createTable\w*|alterTable|table)\([^()]*,\s*(?:async\b|function\b|\(|\w+\s*(?:=>|\)))|\bknex\.(?:schema\.)?raw\(\s*["'`]\s*CREATE\s+TABLE/i;
const DECLARES_UP = /\b(?:exports\.|function\s+|const\s+)up\b|\bup\s*[:(]/;

/** Each folder of migrations is one schema. They run in the order of their names. */
export async function provide(project: SchemaProject): Promise<Schema[]> {
  const { code } = project;
  const isMigration = (text = ""): boolean => DECLARES_UP.test(text) && BUILDS_TABLE.test(text);
  const folders = new Set(
    project.paths.filter((path) => isMigration(code.readText(path))).map((path) => posix.dirname(path)),
  );
  const holding = async (word: string): Promise<Setting[]> =>
    folders.size > 0 ? (await scriptsHolding(project, word)).map((path) => ({ path, value: true })) : [];
  const [sources, mappers] = [await holding("migrationSource"), await holding("knexSnakeCaseMappers")];
  const schemas: Schema[] = [];
  for (const folder of folders) {
    const migrator: Migrator = new Migrator(project, (call) => connection.call(call));
    const connection = new Connection(migrator);
    const { script } = migrator;
    const names = code.filesIn(folder).filter((name) => SCRIPTS.test(name) && !isTestCode(name));
    // A source of its own is how a project gets `2.10` to run after `2.9`.
    const isNumeric = settingsFor(project, sources, `${folder}/_`).length > 0;
    const order = isNumeric ? new Intl.Collator("en", { numeric: true }).compare : undefined;
    const files = await project.read(names.sort(order).map((name) => posix.join(folder, name)));
    connection.spell = await spellingFor(posix.join(folder, names[0] ?? ""), mappers, migrator);
    for (const file of files) {
      await migrator.migrate(file, async () => {
        const [whole] = (await script.modules.exported("default", file)) ?? [];
        // In AdonisJS a migration is a class, which has the connection's `schema`.
        const self = is(whole, "class") ? script.instanceOf(whole) : whole;
        if (is(self, "dict") && self.instanceOf)
          self.entries.set("schema", await script.member(connection.symbol, "schema"));
        const [named] = (await script.modules.exported("up", file)) ?? [];
        const up = is(named, "closure") ? named : ((await script.member(self, "up")) ?? named);
        if (is(up, "closure")) await script.invoke(up, [connection.symbol, { ...UNKNOWN, name: "Promise" }], self);
        else if (is(up, "outside") && DECLARES_UP.test(code.readText(file.path) ?? ""))
          migrator.doubt("", "This migration is computed.");
      });
    }
    const schema = migrator.database.schemaAt(folder);
    if (schema.tables.length > 0) schemas.push(schema);
  }
  return schemas;
}

/** A connection may respell each name on its way to the database. */
async function spellingFor(path: string, mappers: readonly Setting[], { script }: Migrator): Promise<Spelling> {
  const { project } = script;
  if (settingsFor(project, mappers, path).length > 0) return async (name) => snakeCase(name);
  const [wrap] = settingsFor(project, await settingsNamed(script, "wrapIdentifier", /knex|client/i), path);
  const quote: Value = { ...UNKNOWN, name: "wrapIdentifier" };
  return async (name) =>
    wrap === undefined
      ? name
      : (textOf(await script.invoke(wrap, [name, quote])) ?? (/^[a-z_]+$/.test(name) ? name : GAP));
}
