import { lines } from "../../../cli/e2e/harness.js";
import { openIn, outline, schemasIn } from "../../../cli/e2e/schemas.js";

const HEAD = lines(
  "import { Column, Entity, ManyToOne, OneToMany, PrimaryGeneratedColumn } from 'typeorm';",
  "import { Audited, GeoColumn, Keeper, nameFor } from 'some-library';",
  "@Entity('hives') export class Hive {",
  "  @PrimaryGeneratedColumn({ name: 'hive_no' }) id: number;",
  "  @OneToMany(() => Bee, (bee) => bee.home) bees: Bee[];",
  "}",
);
const bee = (member, base = "") =>
  HEAD + lines(`@Entity() export class Bee ${base} {`, "  @PrimaryGeneratedColumn() id: number;", member, "}");

test("a table keeps the names that its entity gives, and a key takes the type of its target", async () => {
  const [schema] = await schemasIn({ "yard.ts": bee("@ManyToOne(() => Hive) home: Hive;") });
  expect(schema.tables).toMatchObject([
    { name: "hives", aliases: ["Hive"], virtualFields: ["bees"], columns: [{ name: "hive_no", aliases: ["id"] }] },
    { name: "bee", columns: [{}, { name: "homeId", type: "integer", location: { path: "yard.ts", line: 9 } }] },
  ]);
});

test.each([
  ["a computed name", bee("@Column({ name: nameFor('nick') }) nick: string;")],
  ["a library's column", bee("@GeoColumn() place: object;")],
  ["a library's base", bee("", "extends Audited")],
  ["a library's entity", bee("@ManyToOne(() => Keeper) keeper: Keeper;")],
  ["a condition", bee("@Maybe() span: number;") + "function Maybe() { if (process.env.WINGS) return Column(); }"],
  [
    "a decorator that notes a column for later",
    bee("@Money() price: number;") +
      "const noted = []; function Money() { return (...where) => { noted.push(where); }; }" +
      "export function start(type) { for (const [entity, name] of noted) Column({ type })(entity, name); }",
  ],
])("%s leaves that table open, and no other", async (_name, source) => {
  const [schema] = await schemasIn({ "yard.ts": source });
  expect([outline(schema).bee, openIn(schema), schema.isOpen]).toEqual([["id*"], ["bee"], undefined]);
});

test.each([
  ["typeorm-naming-strategies", ["id*", "nick_name"], []],
  ["some-library", ["id*"], ["bee"]],
])("a naming strategy from %s", async (library, columns, open) => {
  const [schema] = await schemasIn({
    "yard.ts": bee("@Column() nickName: string;").replace("@Entity()", "@Entity('bee')"),
    "source.ts": lines(
      `import { SnakeNamingStrategy } from '${library}';`,
      "export default { namingStrategy: new SnakeNamingStrategy() };",
    ),
  });
  expect([outline(schema).bee, openIn(schema)]).toEqual([columns, open]);
});

test("a join table that cannot be read leaves the schema open", async () => {
  const source = bee("@ManyToMany(() => Keeper) @JoinTable() keepers: Keeper[];");
  const [schema] = await schemasIn({ "yard.ts": source.replace("{ Column,", "{ JoinTable, ManyToMany, Column,") });
  expect([Object.keys(outline(schema)), schema.isOpen]).toEqual([["hives", "bee"], true]);
});

test("a tree whose key is out of sight gets no closure table", async () => {
  const source =
    "import { Entity, Tree } from 'typeorm'; @Entity() @Tree('closure-table') class Meadow extends Keyed {}";
  const [schema] = await schemasIn({ "yard.ts": source });
  expect([outline(schema), schema.isOpen]).toEqual([{ meadow: [] }, true]);
});

test("the entities of another ORM are not read", async () => {
  const source = bee("").replace("'typeorm'", "'@mikro-orm/core'");
  expect(await schemasIn({ "yard.ts": `${source}// It was typeorm once.` })).toEqual([]);
});

describe("migrations", () => {
  const migration = (name, body) => `export class ${name} { async up(queryRunner) { ${body} } }`;
  const start = 'await queryRunner.query("CREATE TABLE hives (paint text); CREATE TABLE bees (nick text)");';
  const after = async (body) =>
    (
      await schemasIn({
        "migrations/b.ts": migration("Start1700000000000", start),
        "migrations/a.ts": migration("Next1700000000001", `\n${body}`),
      })
    )[0];

  test("what was dropped is recorded, with the migration", async () => {
    const { tables } = await after("await queryRunner.query(`ALTER TABLE hives DROP paint`);");
    expect(tables[0].droppedColumns).toEqual([{ name: "paint", location: { path: "migrations/a.ts", line: 2 } }]);
  });

  test.each([
    ["a condition", "if (process.env.WINGS) await queryRunner.query('ALTER TABLE bees ADD span int');"],
    ["computed SQL", "await queryRunner.query(`ALTER TABLE bees ADD ${process.env.NAME} int`);"],
    ["a computed constraint", "await queryRunner.dropForeignKey('bees', process.env.KEY);"],
  ])("%s leaves that table open, and no other", async (_name, body) => {
    const schema = await after(body);
    expect([outline(schema).bees, openIn(schema)]).toEqual([["nick?"], ["bees"]]);
  });

  test("SQL from a file may have changed any table", async () => {
    expect(openIn(await after("await queryRunner.query(readFileSync('x.sql'));"))).toEqual(["hives", "bees"]);
  });
});
