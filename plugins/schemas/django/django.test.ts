import { fileURLToPath } from "node:url";
import { lines } from "../../../cli/e2e/harness.js";
import { filesIn, openIn, outline, savedByWindows, schemasIn } from "../../../cli/e2e/schemas.js";

const models = (...more) =>
  lines(
    "from django.db import models",
    "class Hive(models.Model):",
    "    name = models.CharField(max_length=9)",
    ...more,
  );
const BEE = ["class Bee(models.Model):", "    hive = models.ForeignKey(Hive, models.CASCADE)"];

test("a table keeps the names that its model gives", async () => {
  const [{ tables }] = await schemasIn({ "yard/models.py": models(...BEE, "    seen = models.ManyToManyField(Hive)") });
  expect(tables).toMatchObject([
    { name: "yard_hive", aliases: ["Hive"], columns: [{ name: "id" }, { type: "varchar(9)" }] },
    { virtualFields: ["seen"], columns: [{}, { name: "hive_id", aliases: ["hive"], type: "integer" }] },
    { name: "yard_bee_seen", isImplicit: true },
  ]);
});

test.each([
  ["a computed name", [...BEE, "    nick = models.TextField(db_column=name_for('nick'))"]],
  ["a condition", [...BEE, "    if WINGS:", "        span = models.FloatField()"]],
  ["a library's mixin", ["class Bee(audit.Logged, models.Model):", BEE[1]]],
  ["a later addition", [...BEE, "Bee.add_to_class('span', models.FloatField())"]],
])("%s leaves that table open, and no other", async (_name, source) => {
  const [schema] = await schemasIn({ "yard/models.py": models(...source) });
  expect(outline(schema).yard_bee).toEqual(["hive_id -> yard_hive.id", "id*"]);
  expect([openIn(schema), schema.isOpen]).toEqual([["yard_bee"], undefined]);
});

test("Django's own tables are there only if the settings install them", async () => {
  const settings = lines("INSTALLED_APPS = [", "  'django.contrib.sessions',  # 'django.contrib.sites',", "]");
  const [schema] = await schemasIn({ "yard/models.py": models(), "config/settings.py": settings });
  expect(Object.keys(outline(schema))).toEqual(["yard_hive", "django_session"]);
  expect(await schemasIn({ "config/settings.py": settings })).toEqual([]);
});

test("files as Windows saves them read the same", async () => {
  const files = filesIn(fileURLToPath(new URL("fixtures", import.meta.url)));
  expect(await schemasIn(savedByWindows(files))).toEqual(await schemasIn(files));
});
