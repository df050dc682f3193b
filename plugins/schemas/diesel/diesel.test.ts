import { lines } from "../../../cli/e2e/harness.js";
import { openIn, outline, schemasIn } from "../../../cli/e2e/schemas.js";

const SCHEMA = lines(
  "diesel::table! {",
  "    use diesel::sql_types::*;",
  "    /// Where bees live.",
  "    yard.hives (code) {",
  "        #[max_length = 9]",
  "        code -> Varchar,",
  '        #[sql_name = "type"]',
  "        type_ -> Nullable<Text>,",
  "        tags -> Array<Nullable<Text>>,",
  "    }",
  "}",
  "diesel::table! { bees { id -> Int4, hive_code -> Varchar, mentor_id -> Nullable<Int4>, } }",
  "diesel::table! { pg_namespace (nspname) { nspname -> Text, } }",
  "diesel::joinable!(bees -> hives (hive_code));",
);
const dieselIn = async (more) =>
  (await schemasIn({ "src/schema.rs": SCHEMA, ...more })).find(({ provider }) => provider === "diesel");

test("tables have their names in SQL, their keys, and the names of the structs that load them", async () => {
  const schema = await dieselIn({
    "src/models.rs": lines(
      "#[derive(Queryable)] #[diesel(table_name = crate::schema::hives)] struct Colony { code: String }",
      "#[derive(Insertable)] #[diesel(table_name = hives)] struct NewHive { code: String }",
    ),
  });
  expect(outline(schema)).toEqual({
    hives: ["code*", "tags", "type?"],
    bees: ["hive_code -> hives.code", "id*", "mentor_id?"],
  });
  expect(schema.tables[0]).toMatchObject({
    namespace: "yard",
    aliases: ["hives", "Colony"],
    columns: [{ type: "varchar(9)" }, { aliases: ["type_"] }, { type: "text[]" }],
  });
});

test("a key that Diesel does not write is taken from its migrations, or else leaves the table open", async () => {
  expect(openIn(await dieselIn())).toEqual(["bees"]);
  const schema = await dieselIn({
    "migrations/2024-01-01-000000_bees/up.sql":
      "create table bees (id int primary key, hive_code text, mentor_id int references bees (id));",
  });
  expect([outline(schema).bees[2], openIn(schema)]).toEqual(["mentor_id? -> bees.id", []]);
});
