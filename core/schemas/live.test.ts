import { cli, kernelIn, lines, project } from "../../cli/e2e/harness.js";
import { outline, schemasIn } from "../../cli/e2e/schemas.js";
import { liveSchemas } from "../index.js";

const MODELS = lines(
  "from django.db import models",
  "class Hive(models.Model):",
  "    name = models.TextField()",
  "class Bee(models.Model):",
  "    hive = models.ForeignKey(Hive, models.CASCADE)",
);
const hive = (columns) => `CREATE TABLE yard_hive (id int PRIMARY KEY, ${columns});`;
const BEE = "CREATE TABLE yard_bee (id int PRIMARY KEY, hive_id int NOT NULL);";
const liveIn = async (files) => liveSchemas(await schemasIn(files));
const pathsOf = (schemas) => schemas.map(({ path }) => path);

test.each([
  ["lacks a column of the models", "db/schema.sql", hive("paint text") + BEE],
  ["lacks a table of the models", "db/schema.sql", hive("name text, paint text")],
  ["is named as a backup", "backup/all.sql", hive("name text, paint text") + BEE],
])("a dump that %s is left over", async (_name, path, text) => {
  const [live, ...others] = await liveIn({ "yard/models.py": MODELS, [path]: text });
  expect([outline(live).yard_hive, pathsOf(live.leftovers), others]).toEqual([["id*", "name"], [path], []]);
});

test("a dump that has all that the models have adds what they do not map", async () => {
  const [live] = await liveIn({ "yard/models.py": MODELS, "schema.sql": hive("name text, paint text") + BEE });
  expect(outline(live).yard_hive).toEqual(["id*", "name", "paint?"]);
});

test("migrations give the types, and models their names and keys, but nothing that was dropped", async () => {
  const [live, ...others] = await liveIn({
    "yard/models.py": MODELS,
    "db/V1__a.sql": hive("name text, paint text") + BEE,
    "db/V2__b.sql": "ALTER TABLE yard_hive DROP name;",
  });
  expect(outline(live)).toEqual({ yard_hive: ["id*", "paint?"], yard_bee: ["hive_id -> yard_hive.id", "id*"] });
  expect(live.tables[0]).toMatchObject({ aliases: ["Hive"], columns: [{ type: "int" }, {}] });
  expect([pathsOf(live.sources), others]).toEqual([["db", "yard/models.py"], []]);
});

test("migrations that start from a dump are completed by it", async () => {
  const [live] = await liveIn({ "schema.sql": hive("name text"), "db/V2__b.sql": "ALTER TABLE yard_hive ADD z int;" });
  expect([outline(live), live.tables[0].isOpen]).toEqual([{ yard_hive: ["id*", "name?", "z?"] }, undefined]);
});

test("each service has its own schema, and those of tests come last", async () => {
  const service = (name) => ({
    [`${name}/manage.py`]: "",
    [`${name}/yard/models.py`]: MODELS,
    [`${name}/db/V1__a.sql`]: hive("name text") + BEE,
  });
  const live = await liveIn({ ...service("a"), ...service("b"), "tests/all.sql": `${BEE}CREATE TABLE c (x int);` });
  expect(live.map(({ sources }) => pathsOf(sources))).toEqual([
    ["a/db", "a/yard/models.py"],
    ["b/db", "b/yard/models.py"],
    ["tests/all.sql"],
  ]);
});

test("a draft takes the live schema, says what it left out, and takes a model's name as its focus", async () => {
  const kernel = await kernelIn(project({ "yard/models.py": MODELS, "dump.sql": hive("paint text") + BEE }));
  const draft = await kernel.call("diagrams_generate", { kind: "er", focus: "Bee" });
  expect(draft.source).not.toContain("paint");
  expect(draft).toMatchObject({
    entities: ["yard_hive", "yard_bee"],
    dialect_note: "Drawn from yard/models.py. Left out as older: dump.sql.",
  });
});

test("an ER draft of nothing fails, and says where it looked", async () => {
  const { exitCode, stdout, stderr } = await cli(project({ "src/a.ts": "" }), ["generate", "src", "--kind", "er"]);
  expect([exitCode, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(/No table was found in src \(1 code file\)\. .*\.sql.*django/);
});
