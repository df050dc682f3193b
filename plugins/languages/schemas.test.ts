import { lines } from "../../cli/e2e/harness.js";
import { verifyLanguage, withProject } from "../../core/testing.js";
import { preset } from "../preset.js";

const schemasOf = (files) => withProject({ plugins: preset, files }, ({ code }) => code.schemas());
async function tablesOf(files) {
  const [schema, ...others] = await schemasOf(files);
  expect(others).toEqual([]);
  return schema.tables.map(({ name, columns, foreignKeys, isOpen }) =>
    [
      `${name}(${columns.map((each) => each.name)})`,
      ...foreignKeys.map(({ table }) => `->${table}`),
      isOpen ? "?" : "",
    ].join(""),
  );
}

const CREATE = "CREATE TABLE a (id int, old int);";
const RENAME = "ALTER TABLE a RENAME COLUMN old TO new;";
const DROP = "DROP TABLE a;";

test.each([
  ["Flyway", { "V2__a.sql": CREATE, "V10__b.sql": RENAME, "U10__b.sql": DROP }],
  ["golang-migrate", { "1_a.up.sql": CREATE, "2_b.up.sql": RENAME, "2_b.down.sql": DROP }],
  ["goose", { "1_a.sql": `-- +goose Up\n${CREATE}\n-- +goose Down\n${DROP}`, "2_b.sql": `-- +goose Up\n${RENAME}` }],
  [
    "dbmate",
    { "1_a.sql": `-- migrate:up\n${CREATE}\n-- migrate:down\n${DROP}`, "2_b.sql": `-- migrate:up\n${RENAME}` },
  ],
  ["Prisma", { "20240101_a/migration.sql": CREATE, "20240202_b/migration.sql": RENAME }],
  [
    "Liquibase",
    {
      "001-a.sql": `--liquibase formatted sql\n--changeset x:1\n${CREATE}\n--rollback ${DROP}\n--changeset x:2\n${RENAME}`,
    },
  ],
])("%s migrations apply in order, without their down halves", async (_name, scripts) => {
  const files = Object.fromEntries(Object.entries(scripts).map(([name, text]) => [`db/migrations/${name}`, text]));
  expect(await tablesOf(files)).toEqual(["a(id,new)"]);
});

test.each([
  [
    "PostgreSQL",
    lines(
      "\\connect shop",
      "CREATE FUNCTION f() RETURNS void AS $x$ CREATE TABLE ghost (x int); $x$ LANGUAGE sql;",
      'CREATE TABLE public.a (id int, "order" text);',
      "COPY a (id) FROM stdin;",
      "it's; data",
      "\\.",
      "CREATE TABLE b (a_id int);",
      "ALTER TABLE ONLY b ADD CONSTRAINT k FOREIGN KEY (a_id) REFERENCES public.a(id);",
    ),
  ],
  [
    "MySQL",
    lines(
      "CREATE TABLE `a` (`id` int, `order` text COMMENT 'it\\'s', KEY k (id)) ENGINE=InnoDB;",
      "DELIMITER //",
      "CREATE PROCEDURE p() BEGIN DROP TABLE scratch; END//",
      "DELIMITER ;",
      "CREATE TABLE b (a_id int, FOREIGN KEY (a_id) REFERENCES a (id));",
    ),
  ],
  [
    "SQL Server",
    lines(
      "CREATE TABLE [dbo].[a] ([id] INT IDENTITY(1,1), [order] NVARCHAR(MAX))",
      "GO",
      "CREATE TABLE b (a_id INT REFERENCES [dbo].[a] ([id]))",
      "GO",
    ),
  ],
  [
    "SQLite",
    lines(
      "CREATE TABLE IF NOT EXISTS a (id INTEGER PRIMARY KEY AUTOINCREMENT, [order]);",
      "CREATE TABLE b (a_id REFERENCES a) WITHOUT ROWID;",
    ),
  ],
])("a %s dump is read", async (_name, text) => {
  expect(await tablesOf({ "schema.sql": text })).toEqual(["a(id,order)", "b(a_id)->a"]);
  expect((await schemasOf({ "schema.sql": text }))[0].isOpen).toBeFalsy();
});

test("types, defaults, keys and indexes are kept exactly", async () => {
  const [{ tables }] = await schemasOf({
    "s.sql":
      "CREATE TABLE a (x numeric(7,3) NOT NULL DEFAULT 1.5, y text UNIQUE, PRIMARY KEY (x, y)); CREATE INDEX i ON a (y, x);",
  });
  expect(tables[0]).toMatchObject({
    columns: [{ type: "numeric(7,3)", isNullable: false, default: "1.5" }, { type: "text" }],
    primaryKey: ["x", "y"],
    indexes: [
      { columns: ["y"], isUnique: true },
      { name: "i", columns: ["y", "x"], isUnique: false },
    ],
  });
});

test("a migration that cannot be understood leaves its table open, and no other", async () => {
  const files = {
    "m/V1__a.sql": `${CREATE} CREATE TABLE b (id int);`,
    "m/V2__b.sql": "DO $$ BEGIN IF x THEN ALTER TABLE a ADD z int; END IF; END $$;",
  };
  expect(await tablesOf(files)).toEqual(["a(id,old)?", "b(id)"]);
});

test.each([
  [
    "sql",
    {
      "s.sql":
        "-- CREATE TABLE Ghost (x int);\nCREATE TABLE users (id int);\nCREATE TABLE posts (user_id int REFERENCES users);",
    },
  ],
  [
    "prisma",
    {
      "schema.prisma": lines(
        "// model Ghost {}",
        "model User {",
        "  id Int @id",
        "  posts Post[]",
        '  @@map("users")',
        "}",
        "model Post {",
        '  userId Int @map("user_id")',
        "  user User @relation(fields: [userId], references: [id])",
        '  @@map("posts")',
        "}",
      ),
    },
  ],
  [
    "dbml",
    {
      "s.dbml": lines(
        "// Table Ghost {}",
        "Table users as U {",
        "  id int [pk]",
        "}",
        "Table posts {",
        "  user_id int [ref: > U.id]",
        "}",
      ),
    },
  ],
])("%s gives tables and keys, and keeps the language contract", async (name, files) => {
  expect(await tablesOf(files)).toEqual(["users(id)", "posts(user_id)->users"]);
  await verifyLanguage(
    preset.find((plugin) => plugin.name === name),
    { files, decoys: ["Ghost"] },
  );
});

test("old Mac line ends, and accents as separate marks, change nothing", async () => {
  expect(await tablesOf({ "s.prisma": "model bee {\r  id Int @id\r  name String\r}\r" })).toEqual(["bee(id,name)"]);
  expect(await tablesOf({ "s.sql": "CREATE TABLE bee (cafe\u0301s int);" })).toEqual(["bee(cafe\u0301s)"]);
});

const KEY = "CREATE TABLE b (a int REFERENCES a);";
test.each([
  ["a name that only ends in down", { "V1__a.sql": CREATE, "V2__drill_down.sql": RENAME }, ["a(id,new)"]],
  ["a down half with a twin", { "1_a_up.sql": CREATE, "1_a_down.sql": DROP, "2_b.sql": RENAME }, ["a(id,new)"]],
  ["an unnumbered start", { "init.sql": CREATE, "001_b.sql": RENAME }, ["a(id,new)"]],
  ["node-pg-migrate", { "1.sql": lines("-- Up Migration", CREATE, "-- Down Migration", DROP) }, ["a(id,old)"]],
  ["MyBatis", { "1.sql": lines(CREATE, "-- //@UNDO", DROP) }, ["a(id,old)"]],
  ["MySQL's comments", { "1.sql": "#x\nCREATE TABLE a (id int,\n#the name\nold int);" }, ["a(id,old)"]],
  ["changesets", { "1.sql": lines(CREATE.slice(0, -1), "--changeset x:2", "RENAME TABLE a TO b") }, ["b(id,old)"]],
  ["MySQL's name for a key", { "1.sql": `${KEY} ALTER TABLE b DROP FOREIGN KEY b_ibfk_1;` }, ["b(a)"]],
  [
    "a key that is renamed, with its column",
    { "1.sql": `${KEY} ALTER TABLE b RENAME a TO c, RENAME CONSTRAINT b_a_fkey TO k, DROP CONSTRAINT k;` },
    ["b(c)"],
  ],
  ["a cascade", { "1.sql": `${CREATE} ${KEY} DROP TABLE a CASCADE;` }, ["b(a)"]],
])("migrations: %s", async (_, files, tables) => {
  const placed = Object.entries(files).map(([name, text]) => [`migrations/${name}`, text]);
  expect(await tablesOf(Object.fromEntries(placed))).toEqual(tables);
});

test("Prisma's implicit many-to-many has its join table, by the relation's name if it has one", async () => {
  const text = lines(
    "model Keeper {",
    "  id String @id",
    "  hives Hive[]",
    "  tags String[]",
    '  mentors Keeper[] @relation("teaches")',
    '  pupils Keeper[] @relation(name: "teaches")',
    '  owned Hive[] @relation("owns")',
    "}",
    "model Hive {",
    "  id Int @id",
    "  keepers Keeper[]",
    "  ownerId String",
    '  owner Keeper @relation("owns", fields: [ownerId], references: [id])',
    '  @@map("hives")',
    "}",
  );
  expect((await tablesOf({ "schema.prisma": text })).slice(2)).toEqual([
    "_HiveToKeeper(A,B)->hives->Keeper",
    "_teaches(A,B)->Keeper->Keeper",
  ]);
});

test("a renamed type is renamed in its columns, and a change to a type makes no table", async () => {
  const [{ tables }] = await schemasOf({
    "V1__a.sql": `CREATE TYPE "Next" AS ENUM ('calm'); CREATE TABLE a (x "Next", y public."Next"[], z spot);`,
    "V2__b.sql": `ALTER TYPE "Next" RENAME TO "Mood"; ALTER TYPE spot RENAME TO place;
      ALTER TYPE place ADD ATTRIBUTE height int; ALTER TYPE elsewhere ADD VALUE 'x';`,
  });
  expect(Object.fromEntries(tables.map(({ name, columns }) => [name, columns.map(({ type }) => type)]))).toEqual({
    a: ['"Mood"', 'public."Mood"[]', "place"],
    Mood: [""],
  });
});

test("a schema knows which migration dropped what, unless it came back", async () => {
  const [schema] = await schemasOf({
    "V1__a.sql": `${CREATE} CREATE TABLE b (id int);`,
    "V2__b.sql": lines("ALTER TABLE a DROP id, DROP old;", "DROP TABLE b;"),
    "V3__c.sql": "ALTER TABLE a ADD id int;",
  });
  expect(schema).toMatchObject({
    origin: "migrations",
    provider: "sql",
    droppedTables: [{ name: "b", location: { path: "V2__b.sql", line: 2 } }],
    tables: [{ droppedColumns: [{ name: "old", location: { path: "V2__b.sql", line: 1 } }] }],
  });
});

const ROWS = "INSERT INTO b VALUES (1);\n".repeat(50_000);
describe.each([
  ["migration", "V1__a.sql", "V2__b.sql"],
  ["script beside a dump", "schema.sql", "more.sql"],
])("a %s", (_kind, first, second) => {
  const withScript = (text) => ({ [first]: `${CREATE} CREATE TABLE b (id int);`, [second]: text });

  test.each([
    ["has an open quote", "INSERT INTO b VALUES ('it's');\nALTER TABLE a ADD z int;"],
    ["has an open comment", "/* next\nALTER TABLE a ADD z int;"],
    ["has an open bracket", "ALTER TABLE a ADD CHECK (id > 0, ADD z int;"],
    ["has a merge conflict", "<<<<<<< HEAD\nALTER TABLE a ALTER id SET NOT NULL;\n=======\n>>>>>>> other\n"],
    ["is huge", `${ROWS}ALTER TABLE a ADD z int;`],
  ])("that %s leaves open the tables that it may change", async (_fault, text) => {
    expect(await tablesOf(withScript(text))).toEqual(["a(id,old)?", "b(id)"]);
  });

  test("that is huge but only holds data leaves nothing open", async () => {
    expect(await tablesOf(withScript(ROWS))).toEqual(["a(id,old)", "b(id)"]);
  });
});
