import { fileURLToPath } from "node:url";
import { lines } from "../../../cli/e2e/harness.js";
import { filesIn, outline, schemasIn } from "../../../cli/e2e/schemas.js";

const HEAD = ["package yard", 'import "gorm.io/gorm"', "type Hive struct { ID uint }"];
const migrating = (models) => `func Migrate(db *gorm.DB) { db.AutoMigrate(${models}) }`;
const modelsWith = async (...more) => (await schemasIn({ "yard.go": lines(...HEAD, ...more) }))[0];

test("embedded structs, the four relations and join tables follow GORM's conventions", async () => {
  const [schema] = await schemasIn(filesIn(fileURLToPath(new URL("fixtures/v2", import.meta.url))));
  expect(outline(schema)).toEqual({
    hives: ["code", "created_at?", "id*", "notes?", "paint?", "site_lat?"],
    queens: ["hive_id? -> hives.id", "id*"],
    bees: ["finder_no? -> keepers.id", "hive_id? -> hives.id", "id*", "mentor_id? -> bees.id"],
    yard_frames: ["box* -> hives.code", "slot_no*"],
    keepers: ["created_at?", "deleted_at?", "id*", "updated_at?"],
    photos: ["id*", "owner_id?", "owner_type?"],
    hive_keepers: ["hive_id* -> hives.id", "keeper_id* -> keepers.id"],
    friendships: ["friend_id* -> keepers.id", "keeper_id* -> keepers.id"],
  });
  expect([schema.isOpen, schema.tables.filter(({ isOpen }) => isOpen)]).toEqual([undefined, []]);
});

test("a library's embedded struct leaves that table open, and no other", async () => {
  const { tables } = await modelsWith("type Bee struct { audit.Logged; ID uint }", migrating("&Hive{}, &Bee{}"));
  expect(tables.map(({ name, isOpen }) => [name, isOpen])).toEqual([
    ["hives", undefined],
    ["bees", true],
  ]);
});

test("models that are computed leave the schema open", async () => {
  const schema = await modelsWith(migrating("&Hive{}, registry.Load()"));
  expect([Object.keys(outline(schema)), schema.isOpen]).toEqual([["hives"], true]);
});
