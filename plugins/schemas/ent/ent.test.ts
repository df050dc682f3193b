import { lines } from "../../../cli/e2e/harness.js";
import { outline, schemasIn } from "../../../cli/e2e/schemas.js";

const HEAD = [
  "package schema",
  'import ("entgo.io/ent"; "entgo.io/ent/schema/field"; "example.com/audit")',
  "type Hive struct{ ent.Schema }",
  "type Bee struct{ ent.Schema }",
];
const mixing = (mixin) => `func (Bee) Mixin() []ent.Mixin { return []ent.Mixin{${mixin}} }`;
const listing = (body) => `func (Bee) Fields() []ent.Field { ${body} }`;

test.each([
  ["a library's mixin", [mixing("audit.Logged{}")]],
  ["another name for one", ["type Logged = audit.Logged", mixing("Logged{}")]],
  ["a computed name", [listing("return []ent.Field{field.Int(audit.Name())}")]],
  ["a condition", [listing('if audit.IsOn { return []ent.Field{field.Int("a")} }; return nil')]],
  [
    "a loop",
    [listing("var all []ent.Field; for _, n := range audit.Names { all = append(all, field.Int(n)) }; return all")],
  ],
])("%s leaves that table open, and no other", async (_name, source) => {
  const [schema] = await schemasIn({ "schema/yard.go": lines(...HEAD, ...source) });
  const open = schema.tables.filter(({ isOpen }) => isOpen).map(({ name }) => name);
  expect([outline(schema), open]).toEqual([{ hives: ["id*"], bees: ["id*"] }, ["bees"]]);
});

test("the code that ent generated tells what is computed", async () => {
  const [schema] = await schemasIn({
    "schema/yard.go": lines(...HEAD, mixing("audit.Logged{}")),
    "migrate/schema.go": lines(
      "package migrate",
      'import "entgo.io/ent/dialect/sql/schema"',
      "var (",
      '  HivesColumns = []*schema.Column{{Name: "id", Type: field.TypeInt}}',
      '  HivesTable = &schema.Table{Name: "hives", Columns: HivesColumns}',
      '  BeesColumns = []*schema.Column{{Name: "id"}, {Name: "logged_in", Type: field.TypeInt, Nullable: true}}',
      '  BeesTable = &schema.Table{Name: "bees", Columns: BeesColumns, PrimaryKey: []*schema.Column{BeesColumns[0]},',
      "    ForeignKeys: []*schema.ForeignKey{",
      "      {Columns: []*schema.Column{BeesColumns[1]}, RefColumns: []*schema.Column{HivesColumns[0]}},",
      "    }}",
      ")",
    ),
  });
  expect([outline(schema).bees, schema.tables[1].isOpen]).toEqual([["id*", "logged_in? -> hives.id"], undefined]);
});
