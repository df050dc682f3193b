import { fileURLToPath } from "node:url";
import { lines } from "../../../cli/e2e/harness.js";
import { filesIn, openIn, outline, savedByWindows, schemasIn } from "../../../cli/e2e/schemas.js";

const FIXTURES = filesIn(fileURLToPath(new URL("fixtures", import.meta.url)));
const [FIRST, SECOND] = ["database/migrations/2024_01_01_000000_a.php", "database/migrations/2024_02_01_000000_b.php"];
const migration = (...body) =>
  lines(
    "<?php use Illuminate\\Database\\Migrations\\Migration;",
    "return new class extends Migration { public function up() {",
    ...body,
    "} };",
  );
const START = migration(
  "Schema::create('hives', fn ($t) => $t->string('paint'));",
  "Schema::create('bees', fn ($t) => $t->text('nick')->nullable());",
);
const onBees = (...body) => ["Schema::table('bees', function ($t) {", ...body, "});"];
const allIn = async (files) => (await schemasIn(files)).filter(({ provider }) => provider === "laravel");
const after = async (body, more) => (await allIn({ [FIRST]: START, [SECOND]: migration(...body), ...more }))[0];

test("models give their names and relations, and migrations what was dropped or renamed", async () => {
  const [{ tables, droppedTables }] = await allIn(FIXTURES);
  const named = (wanted) => tables.find(({ name }) => name === wanted);
  expect(named("people")).toMatchObject({ aliases: ["Keeper"], virtualFields: ["hives"] });
  expect(named("hives")).toMatchObject({ aliases: ["Hive"], formerNames: ["boxes"] });
  const location = { path: "database/migrations/2024_03_01_000000_reshape.php", line: 21 };
  expect([named("hives").droppedColumns[0], droppedTables]).toMatchObject([
    { name: "paint", location },
    [{ name: "smokers" }],
  ]);
});

test.each([
  ["a condition", onBees("if (Wings::enabled()) { $t->float('span'); }")],
  ["a computed name", onBees("$t->float(env('SPAN'));")],
  ["a macro", onBees("$t->auditable();")],
  ["a library's helper", onBees("NestedSet::columns($t);")],
  ["a loop", onBees("foreach (sides() as $side) { $t->float($side); }")],
  ["a list that grows", onBees("$gone = []; $gone[] = x(); $t->dropColumn($gone);")],
  ["computed SQL", ["DB::statement('ALTER TABLE bees ADD ' . name() . ' int');"]],
])("%s leaves that table open, and no other", async (_name, body) => {
  const schema = await after(body);
  expect([outline(schema).bees, openIn(schema), schema.isOpen]).toEqual([["nick?"], ["bees"], undefined]);
});

test.each([
  ["a name in backticks", onBees("$t->renameColumn('`nick`', 'call');"), ["call?"]],
  ["a wrapped name", ["DB::statement('ALTER TABLE ' . DB::getQueryGrammar()->wrapTable('bees') . ' DROP nick');"], []],
  [
    "a column that one side adds and the other changes",
    onBees("if (found()) { $t->float('span')->change(); } else { $t->float('span'); }"),
    ["nick?", "span"],
  ],
])("%s is understood", async (_name, body, columns) => {
  const schema = await after(body);
  expect([outline(schema).bees, openIn(schema)]).toEqual([columns, []]);
});

test.each([
  [10, "nick?"],
  [11, "nick"],
])("under Laravel %d, a change that does not repeat `nullable` gives %s", async (version, column) => {
  const more = { "composer.json": `{ "require": { "laravel/framework": "^${version}.0" } }` };
  expect(outline(await after(onBees("$t->string('nick')->change();"), more)).bees).toEqual([column]);
});

test("a dump stands for the migrations that it lists", async () => {
  const dump = "CREATE TABLE bees (id int PRIMARY KEY); INSERT INTO migrations VALUES (1, '2024_01_01_000000_a', 1);";
  const schema = await after(onBees("$t->float('span');"), { "database/schema/mysql-schema.sql": dump });
  expect(outline(schema)).toEqual({ bees: ["id*", "span"] });
});

test("the tenants' migrations are another database", async () => {
  const tenant = { "database/migrations/tenant/2024_01_01_000000_a.php": START.replace("paint", "roof") };
  const schemas = await allIn({ [FIRST]: START, ...tenant });
  expect(schemas.map((schema) => outline(schema).hives)).toEqual([["paint"], ["roof"]]);
});

test("a helper that calls itself ends, and a broken migration proves no absence", async () => {
  const endless = await after(["$this->up(); $this->up();"]);
  expect([endless.isOpen, openIn(endless)]).toEqual([true, ["hives", "bees"]]);
  const broken = await after(["Schema::table('bees', function ($t) { $t->float('span'"]);
  expect([broken.isOpen, openIn(broken)]).toEqual([true, ["bees"]]);
});

test("files as Windows saves them read the same", async () => {
  expect(await allIn(savedByWindows(FIXTURES))).toEqual(await allIn(FIXTURES));
});
