import { lines } from "../../../cli/e2e/harness.js";
import { openIn, outline, schemasIn } from "../../../cli/e2e/schemas.js";

const changelog = (...tags) => lines("<databaseChangeLog>", ...tags, "</databaseChangeLog>");
const changeSet = (body, more = "") => `<changeSet id="1" author="a" ${more}>${body}</changeSet>`;
const column = (action, table, name) =>
  `<${action} tableName="${table}"><column name="${name}" type="text"/></${action}>`;
const START = changeSet(column("createTable", "hives", "paint") + column("createTable", "bees", "nick"));
const after = async (next) =>
  (await schemasIn({ "db/master.xml": changelog(START, '<include file="db/next.xml"/>'), "db/next.xml": next }))[0];

test("what was dropped is recorded, with the changelog", async () => {
  const { tables } = await after(changelog(changeSet('<dropColumn tableName="hives" columnName="paint"/>')));
  expect(tables[0].droppedColumns).toEqual([{ name: "paint", location: { path: "db/next.xml", line: 2 } }]);
});

test.each([
  ["a property that is set at run time", changeSet(column("addColumn", "bees", "${name}"))],
  ["a column for another database", changeSet(column("addColumn", "bees", "span"), 'dbms="h2"')],
  ["a change from an extension", changeSet('<ext:addGeometry tableName="bees"/>')],
  [
    "a condition that only the database can answer",
    changeSet(
      `<preConditions onFail="MARK_RAN"><sqlCheck expectedResult="0">SELECT f()</sqlCheck></preConditions>${column("addColumn", "bees", "span")}`,
    ),
  ],
  ["a broken file", '<changeSet><addColumn tableName="bees">'],
])("%s leaves that table open, and no other", async (_name, tag) => {
  const schema = await after(changelog(tag));
  expect([outline(schema).bees, openIn(schema)]).toEqual([["nick?"], ["bees"]]);
});

test("a changelog that is not here may have changed any table", async () => {
  expect(openIn(await after(changelog('<include file="db/gone.xml"/>')))).toEqual(["hives", "bees"]);
});

test("snapshots in one folder are not run one after the other", async () => {
  const snapshot = (...tables) =>
    changelog(changeSet(tables.map((name) => column("createTable", name, "id")).join("")));
  const schemas = await schemasIn({ "db/1.9.xml": snapshot("a", "b", "old"), "db/1.10.xml": snapshot("a", "b") });
  expect(schemas.map((schema) => `${schema.path} ${Object.keys(outline(schema))}`).sort()).toEqual([
    "db/1.10.xml a,b",
    "db/1.9.xml a,b,old",
  ]);
});

test("changelogs that include each other end", async () => {
  const next = changelog(changeSet(column("addColumn", "bees", "span")), '<include file="db/master.xml"/>');
  const [schema] = await schemasIn({
    "db/root.xml": changelog('<include file="db/master.xml"/>'),
    "db/master.xml": changelog(START, '<include file="db/next.xml"/>'),
    "db/next.xml": next,
  });
  expect(outline(schema).bees).toEqual(["nick?", "span?"]);
});

test("a file that only mentions a changelog is no schema", async () => {
  const files = {
    "pom.xml": "<project><databaseChangeLogTableName>log</databaseChangeLogTableName></project>",
    "chart/values.yaml": "databaseChangeLogTableName: {{ .Values.log }\n",
  };
  expect(await schemasIn(files)).toEqual([]);
});
