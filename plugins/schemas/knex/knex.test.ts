import { lines } from "../../../cli/e2e/harness.js";
import { openIn, outline, schemasIn } from "../../../cli/e2e/schemas.js";

const migration = (body) => lines("const lib = require('some-library');", "exports.up = async (knex) => {", body, "};");
const START = migration(
  "await knex.schema.createTable('hives', (t) => t.text('paint')).createTable('bees', (t) => t.text('nick'));",
);
const after = async (body) => (await schemasIn({ "db/1.js": START, "db/2.js": migration(body) }))[0];

test("what was dropped or renamed is recorded, with the migration", async () => {
  const body = "await knex.schema.table('hives', (t) => t.dropColumn('paint')).renameTable('bees', 'workers');";
  expect(await after(body)).toMatchObject({
    origin: "migrations",
    tables: [
      { droppedColumns: [{ name: "paint", location: { path: "db/2.js", line: 3 } }] },
      { name: "workers", formerNames: ["bees"] },
    ],
  });
});

test.each([
  ["a condition", "if (process.env.WINGS) await knex.schema.table('bees', (t) => t.text('span'));"],
  ["a lone case", "switch (lib.dialect) { case 'pg': await knex.schema.table('bees', (t) => t.text('span')); }"],
  ["a loop", "for (const name of lib.names()) await knex.schema.table('bees', (t) => t.text(name));"],
  ["a library's columns", "await knex.schema.table('bees', (t) => lib.audit(t));"],
  ["a method that a plugin adds", "await knex.schema.table('bees', (t) => t.vector('scent'));"],
  ["computed SQL", "await knex.raw('ALTER TABLE bees ADD ?? int', [lib.name()]);"],
])("%s leaves that table open, and no other", async (_name, body) => {
  const schema = await after(body);
  expect([outline(schema).bees, openIn(schema), schema.isOpen]).toEqual([["nick?"], ["bees"], undefined]);
});

test.each([
  "if (lib.dialect === 'mysql') t.text('log'); else t.jsonb('log');",
  "switch (lib.dialect) { case 'mysql': case 'sqlite': t.text('log'); break; case 'pg': t.jsonb('log'); }",
  "switch (lib.dialect) { case 'pg': t.jsonb('log'); break; default: throw new Error('Not supported'); }",
  "switch ('b') { case 'a': t.text('a'); case 'b': case 'c': t.text('log'); break; default: t.text('d'); }",
  "t.text('log'); if (lib.dialect === 'mysql') t.text('nick', 'longtext').alter();",
])("a column that each kind of database gets in its own way is there: %s", async (body) => {
  const schema = await after(`await knex.schema.table('bees', (t) => { ${body} });`);
  expect([outline(schema).bees, openIn(schema)]).toEqual([["log?", "nick?"], []]);
});

test("a table under a condition leaves the schema open, and is reported once", async () => {
  const schema = await after(
    "if (lib.isCloud) await knex.schema.createTable('plans', (t) => t.text('a').notNullable());",
  );
  expect(schema).toMatchObject({ isOpen: true, tables: { length: 2 }, skipped: [{ path: "db/2.js", line: 3 }] });
});

test.each([
  ["by letter, as Knex does", "", "b?"],
  ["by number, with a source of the project's own", "knex.migrate.latest({ migrationSource });", "a?"],
])("migrations are ordered %s", async (_name, setup, last) => {
  const makes = (name) =>
    migration(`await knex.schema.dropTableIfExists('t').createTable('t', (t) => t.text('${name}'));`);
  const [schema] = await schemasIn({ "db/2.10.js": makes("a"), "db/2.9.js": makes("b"), "setup.js": setup });
  expect(outline(schema)).toEqual({ t: [last] });
});

test.each([
  ["SQL from a file", "await knex.raw(lib.read('x.sql'));"],
  ["a helper that never ends", "const again = () => [again(), again()]; again();"],
])("%s may have changed any table", async (_name, body) => {
  expect(openIn(await after(body))).toEqual(["hives", "bees"]);
});

test("the migrations of Kysely and Sequelize are not read as those of Knex", async () => {
  const files = {
    "a/1.ts": "export async function up(db) { await db.schema.createTable('a').addColumn('id', 'int').execute(); }",
    "b/1.js": "exports.up = (queryInterface, { TEXT }) => queryInterface.createTable('b', { name: TEXT });",
  };
  expect(await schemasIn(files)).toEqual([]);
});
