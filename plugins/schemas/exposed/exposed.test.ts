import { lines } from "../../../cli/e2e/harness.js";
import { outline, schemasIn } from "../../../cli/e2e/schemas.js";

const kotlin = (...body) =>
  lines("package yard", "import org.jetbrains.exposed.dao.id.*", "import org.jetbrains.exposed.sql.*", ...body);
const HIVES = kotlin(
  'object Hives : IntIdTable("yard.hives", "hive_no") {',
  '  val code = varchar("code", 9).uniqueIndex()',
  '  val notes = jsonb<Notes>("notes", Json).nullable()',
  "}",
  "class Hive(id: EntityID<Int>) : IntEntity(id) {",
  "  companion object : IntEntityClass<Hive>(Hives)",
  "}",
);
const schemaOf = async (files) => (await schemasIn({ "Hives.kt": HIVES, ...files }))[0];

test("tables have their columns, their keys and the names of their entities", async () => {
  const schema = await schemaOf({
    "Frames.kt": kotlin(
      "object FramesTable : Table() {",
      '  val hive = reference("hive", Hives, onDelete = ReferenceOption.CASCADE)',
      '  val slot = integer("slot")',
      '  val spare = varchar("spare", 9).references(Hives.code).nullable()',
      '  val former = optReference("former", Hives.id)',
      "  override val primaryKey = PrimaryKey(hive, slot)",
      "}",
      'object Cells : Table("cells") {',
      '  val hive = integer("hive")',
      '  val slot = integer("frame_slot")',
      "  init {",
      "    foreignKey(hive to FramesTable.hive, slot to FramesTable.slot)",
      "    uniqueIndex(hive, slot)",
      "  }",
      "}",
    ),
  });
  expect(outline(schema)).toEqual({
    hives: ["code", "hive_no*", "notes?"],
    Frames: ["former? -> hives.hive_no", "hive* -> hives.hive_no", "slot*", "spare? -> hives.code"],
    cells: ["frame_slot -> Frames.slot", "hive -> Frames.hive"],
  });
  expect(schema.tables).toMatchObject([
    { foreignKeys: [{ onDelete: "cascade" }, {}, {}] },
    { indexes: [{ columns: ["hive", "frame_slot"], isUnique: true }] },
    { namespace: "yard", aliases: ["Hives", "Hive"], columns: [{}, { type: "varchar(9)" }, { type: "jsonb" }] },
  ]);
});

test("the project's own bases and column helpers are followed", async () => {
  const schema = await schemaOf({
    "Base.kt": kotlin(
      'abstract class Stamped(name: String) : LongIdTable("yard_$name") {',
      '  val made = long("made_at")',
      "}",
      'fun Table.hiveKey(name: String = "hive_id") = reference(name, Hives)',
    ),
    "Bees.kt": lines("package yard", 'object Bees : Stamped("bees") {', "  val hive = hiveKey().nullable()", "}"),
  });
  expect(outline(schema).yard_bees).toEqual(["hive_id? -> hives.hive_no", "id*", "made_at"]);
  expect(schema.tables).toHaveLength(2);
});

test("a migration's copy of a table is left out", async () => {
  const copy = kotlin("class First {", '  private class Hives : IntIdTable("yard.hives")', "}");
  expect((await schemaOf({ "migration/First.kt": copy })).tables).toMatchObject([{ location: { path: "Hives.kt" } }]);
});

test.each([
  ["a computed name", "val nick = text(nameFor(1))"],
  ["a library's column", 'val place = geoPoint("place")'],
  ["a loop", "init { for (name in extras) text(name) }"],
])("%s leaves that table open, and no other", async (_name, source) => {
  const schema = await schemaOf({ "Bees.kt": kotlin("object Bees : IntIdTable() {", source, "}") });
  const open = schema.tables.filter(({ isOpen }) => isOpen).map(({ name }) => name);
  expect([outline(schema).Bees, open, schema.isOpen]).toEqual([["id*"], ["Bees"], undefined]);
});
