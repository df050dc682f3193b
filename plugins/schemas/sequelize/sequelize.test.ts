import { lines } from "../../../cli/e2e/harness.js";
import { openIn, outline, schemasIn } from "../../../cli/e2e/schemas.js";

const HEAD = lines(
  "const { DataTypes, Sequelize } = require('sequelize');",
  "const { audit, Keeper, nameFor, point } = require('some-library');",
  "const db = new Sequelize({ dialect: 'sqlite', define: { timestamps: false } });",
  "const Hive = db.define('Hive', { name: { type: DataTypes.STRING(9), field: 'label' } });",
);
const schemaWith = async (...more) => (await schemasIn({ "db.js": HEAD + lines(...more) }))[0];

test("a table keeps the names and types that its model gives", async () => {
  const schema = await schemaWith("const Bee = db.define('Bee', {});", "Hive.hasMany(Bee);");
  expect(schema.tables).toMatchObject([
    {
      name: "Hives",
      aliases: ["Hive"],
      virtualFields: ["Bees"],
      columns: [{}, { aliases: ["name"], type: "varchar(9)" }],
    },
    { columns: [{}, { name: "HiveId", type: "integer", location: { path: "db.js", line: 6 } }] },
  ]);
});

test.each([
  ["a computed name", "nick: { type: DataTypes.TEXT, field: nameFor('nick') }", ""],
  ["a library's attributes", "...audit", ""],
  ["a library's attribute", "place: point()", ""],
  ["a library's model", "", "Bee.belongsTo(Keeper);"],
  ["a computed key", "", "Bee.belongsTo(Hive, { foreignKey: nameFor('hive') });"],
])("%s leaves that table open, and no other", async (_name, attributes, more) => {
  const id = "id: { type: DataTypes.INTEGER, primaryKey: true }";
  const schema = await schemaWith(`const Bee = db.define('Bee', { ${id}, ${attributes} });`, more);
  expect([outline(schema).Bees, openIn(schema), schema.isOpen]).toEqual([["id*"], ["Bees"], undefined]);
});

test.each(["typeof model.associate === 'function'", "'associate' in model"])(
  "models may find each other under other names, if %s",
  async (condition) => {
    const [schema] = await schemasIn({
      "db.js":
        HEAD +
        lines(
          "const worker = db.define('t_bee', {});",
          "worker.associate = (models) => worker.belongsTo(models.Home);",
          "module.exports = { Home: Hive, Worker: worker };",
        ),
      "index.js": lines(
        "require('sequelize');",
        "const models = require('./db');",
        `Object.values(models).filter((model) => ${condition}).forEach((model) => model.associate(models));`,
      ),
    });
    expect([outline(schema).t_bees, openIn(schema)]).toEqual([["HiveId? -> Hives.id", "id*"], []]);
  },
);

test("a model with no known name leaves the schema open", async () => {
  const schema = await schemaWith("db.define(nameFor('log'), { line: DataTypes.TEXT });");
  expect([Object.keys(outline(schema)), openIn(schema), schema.isOpen]).toEqual([["Hives"], [], true]);
});

test("a `define` of another library, or of one migration, makes no table", async () => {
  const [schema, ...others] = await schemasIn({
    "db.js": `${HEAD}factory.define('Toy', { name: 'rattle' }); customElements.define('x-bee', class {});`,
    "migrations/1.js": "exports.up = ({ sequelize }, { TEXT }) => sequelize.define('Old', { a: TEXT });",
  });
  expect([Object.keys(outline(schema)), others]).toEqual([["Hives"], []]);
});
