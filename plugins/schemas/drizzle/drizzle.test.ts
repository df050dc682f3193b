import { lines } from "../../../cli/e2e/harness.js";
import { openIn, outline, schemasIn } from "../../../cli/e2e/schemas.js";

const HEAD = lines(
  "import { int, mysqlTable, varchar } from 'drizzle-orm/mysql-core';",
  "import { audit, keepers, nameFor, point } from 'some-library';",
  "export const hive = mysqlTable('hives', { id: int('hive_no').primaryKey().autoincrement(), name: varchar({ length: 9 }) });",
);
const schemaWith = async (more) => (await schemasIn({ "schema.ts": HEAD + more }))[0];

test("a table keeps the names and types that its model gives", async () => {
  expect((await schemaWith("")).tables).toMatchObject([
    {
      name: "hives",
      aliases: ["hive"],
      columns: [{ name: "hive_no", aliases: ["id"], isAutoIncrement: true }, { type: "varchar(9)" }],
    },
  ]);
});

test.each([
  ["a computed name", "id: int(), nick: int(nameFor('nick'))"],
  ["a library's columns", "id: int(), ...audit"],
  ["a library's column", "id: int(), place: point()"],
  ["a library's table", "id: int().references(() => keepers.id)"],
  ["a condition", "id: int(), ...(process.env.WINGS ? { span: int() } : {})"],
])("%s leaves that table open, and no other", async (_name, columns) => {
  const schema = await schemaWith(`export const bees = mysqlTable('bees', { ${columns} });`);
  expect([outline(schema).bees, openIn(schema), schema.isOpen]).toEqual([["id?"], ["bees"], undefined]);
});

test.each([
  "export const log = mysqlTable(nameFor('log'), { id: int() });",
  "export const logOf = (year) => mysqlTable(`log_${year}`, { id: int() });",
])("a table with no known name leaves the schema open: %s", async (source) => {
  const schema = await schemaWith(source);
  expect([Object.keys(outline(schema)), openIn(schema), schema.isOpen]).toEqual([["hives"], [], true]);
});

test("builders may come through a module of the project", async () => {
  const [schema] = await schemasIn({
    "orm.ts": "export * from 'drizzle-orm/sqlite-core';",
    "bees.ts": "import { sqliteTable, text } from './orm'; export const bees = sqliteTable('bees', { nick: text() });",
  });
  expect(outline(schema)).toEqual({ bees: ["nick?"] });
});

test("the same tables for another database are a schema of their own", async () => {
  const schemas = await schemasIn({ "my/schema.ts": HEAD, "pg/schema.ts": HEAD.replaceAll("mysql", "pg") });
  expect(schemas.map(({ path }) => path)).toEqual(["my/schema.ts", "pg/schema.ts"]);
});
