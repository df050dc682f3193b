import { lines } from "../../../cli/e2e/harness.js";
import { openIn, outline, savedByWindows, schemasIn } from "../../../cli/e2e/schemas.js";

const dump = (...body) =>
  lines(
    "ActiveRecord::Schema[7.1].define(version: 2024_02_01_000000) do",
    '  create_table "hives", force: :cascade do |t|',
    '    t.string "name", limit: 9, default: "Zoë\'s", null: false',
    "  end",
    ...body,
    "end",
  );
const bees = (...body) => ['  create_table "bees" do |t|', '    t.bigint "hive_id"', ...body, "  end"];
const migration = (...body) => lines("class Step < ActiveRecord::Migration[7.1]", ...body, "end");
const schemaOf = async (files) => (await schemasIn(files)).find(({ provider }) => provider === "rails");

test("columns have their types and defaults, and a key finds its column", async () => {
  const schema = await schemaOf({
    "db/schema.rb": dump(
      '  create_enum "mood", ["calm", "cross"]',
      ...bees('    t.enum "temper", enum_type: "mood"', '    t.datetime "seen", default: -> { "now()" }'),
      '  add_foreign_key "bees", "hives", on_delete: :nullify',
    ),
  });
  expect(outline(schema).bees).toEqual(["hive_id? -> hives.id", "id*", "seen?", "temper?"]);
  expect(schema.tables).toMatchObject([
    { columns: [{ type: "bigint" }, { type: "varchar(9)", default: "'Zoë''s'", location: { line: 3 } }] },
    { kind: "enum", columns: [{ name: "calm" }, { name: "cross" }] },
    { columns: [{}, {}, { type: "mood" }, { default: "now()" }], foreignKeys: [{ onDelete: "set null" }] },
  ]);
});

test("models give their names, their associations and their join tables", async () => {
  const schema = await schemaOf({
    "db/schema.rb": dump(...bees(), '  create_table "bees_hives", id: false do |t|', "  end"),
    "app/models/box.rb": lines(
      "class Box < ApplicationRecord",
      '  self.table_name = "hives"',
      "  include Lived",
      "  alias_attribute :title, :name",
      "  has_and_belongs_to_many :bees",
      "end",
    ),
    "app/models/concerns/lived.rb": lines("module Lived", "  included do", "    has_one :queen", "  end", "end"),
    "app/models/bee.rb": lines("class Bee", "end"),
  });
  expect(schema.tables).toMatchObject([
    { aliases: ["Box"], virtualFields: ["bees", "queen"], columns: [{}, { aliases: ["title"] }] },
    expect.not.objectContaining({ aliases: ["Bee"] }),
    { isImplicit: true },
  ]);
});

test("migrations tell what was dropped or renamed, but not by their undoing half", async () => {
  const path = "db/migrate/20240101000000_step.rb";
  const schema = await schemaOf({
    "db/schema.rb": dump(),
    [path]: migration(
      ...["def up", "remove_column :boxes, :paint", "rename_table :boxes, :hives", "drop_table :smokers", "end"],
      ...["def down", "remove_column :hives, :roof", "end"],
    ),
  });
  expect(schema).toMatchObject({
    droppedTables: [{ name: "smokers" }],
    tables: [{ formerNames: ["boxes"], droppedColumns: [{ name: "paint", location: { path, line: 3 } }] }],
  });
});

test.each([
  ["a computed column", { "db/schema.rb": dump(...bees("    t.string column_name")) }],
  ["a loop", { "db/schema.rb": dump(...bees("    SIDES.each { |side| t.float side }")) }],
  ["a table that was not dumped", { "db/schema.rb": dump('# Could not dump table "bees" because of an error') }],
  [
    "a migration that is newer than the dump",
    {
      "db/schema.rb": dump(...bees()),
      "db/migrate/20240301000000_step.rb": migration("def change", "add_column :bees, :span, :float", "end"),
    },
  ],
])("%s leaves that table open, and no other", async (_name, files) => {
  expect(openIn(await schemaOf(files))).toEqual(["bees"]);
});

test("structure.sql wins over a schema.rb that the application no longer writes", async () => {
  const files = { "db/schema.rb": dump(), "db/structure.sql": "CREATE TABLE hives (code int PRIMARY KEY);" };
  const config = { "config/application.rb": "config.active_record.schema_format = :sql" };
  expect(outline(await schemaOf(files))).toEqual({ hives: ["id*", "name"] });
  expect(outline(await schemaOf({ ...files, ...config }))).toEqual({ hives: ["code*"] });
});

test("a dump with the marks of a merge proves no absence", async () => {
  const text = dump(...bees("<<<<<<< ours", '    t.text "nick"', "=======", '    t.text "call"', ">>>>>>> theirs"));
  const schema = await schemaOf({ "db/schema.rb": text });
  expect([schema.isOpen, openIn(schema)]).toEqual([true, schema.tables.map(({ name }) => name)]);
});

test("files as Windows saves them read the same", async () => {
  const files = { "my café/db/schema.rb": dump(...bees(), '# Could not dump table "combs" because of an error') };
  const schema = await schemaOf(files);
  expect(Object.keys(outline(schema))).toEqual(["hives", "bees", "combs"]);
  expect(await schemaOf(savedByWindows(files))).toEqual(schema);
});
