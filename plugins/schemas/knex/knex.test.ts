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
  ["a loop", "for (const name of lib.names()) await knex.schema.table('bees', (t) => t.text(name));"],
  ["a library's columns", "await knex.schema.table('bees', (t) => lib.audit(t));"],
  ["a method that a plugin adds", "await knex.schema.table('bees', (t) => t.vector('scent'));"],
  ["computed SQL", "await knex.raw('ALTER TABLE bees ADD ?? int', [lib.name()]);"],
])("%s leaves that table open, and no other", async (_name, body) => {
  const schema = await after(body);
  expect([outline(schema).bees, openIn(schema), schema.isOpen]).toEqual([["nick?"], ["bees"], undefined]);
});

test("a column that each kind of database gets in its own way is there", async () => {
  const schema = await after(
    "await knex.schema.table('bees', (t) => { if (knex.client.dialect === 'mysql') t.text('log'); else t.jsonb('log'); });",
  );
  expect([outline(schema).bees, openIn(schema)]).toEqual([["log?", "nick?"], []]);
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
