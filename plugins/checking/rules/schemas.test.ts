import { check, evolved, fix, told } from "../../../cli/e2e/checking.js";
import { lines, project, puml, read } from "../../../cli/e2e/harness.js";

const FERRIES = lines(
  "CREATE TABLE ports (id int PRIMARY KEY, code text UNIQUE, town text);",
  "CREATE TABLE ferries (id int PRIMARY KEY, port_id int NOT NULL REFERENCES ports (id), seats int, pilot_id int);",
  "CREATE TABLE permits (id int PRIMARY KEY, ferry_id int UNIQUE REFERENCES ferries (id));",
);

/** A column is its name and its marks. */
const DIALECTS = {
  "a.mmd": (tables, ...arrows) =>
    lines(
      "erDiagram",
      ...Object.entries(tables).flatMap(([name, columns]) => [
        `${name} {`,
        ...columns.map((column) => `  ${/^(?:code|town)/.test(column) ? "text" : "int"} ${column}`),
        "}",
      ]),
      ...arrows.map((arrow) => `${arrow} : has`),
    ),
  "a.puml": (tables, ...arrows) =>
    puml(
      ...Object.entries(tables).flatMap(([name, columns]) => [
        `entity ${name} {`,
        ...columns.map((column) => `  ${column.replace(/ (\w+)/, " <<$1>>")}`),
        "}",
      ]),
      ...arrows,
    ),
};

describe.each(Object.entries(DIALECTS))("in %s", (file, draw) => {
  async function expectOutcome(drawn, findings, repaired) {
    const dir = project({ "schema.sql": FERRIES, [file]: drawn });
    expect(told(await check(dir))).toEqual(findings);
    await fix(dir);
    expect(read(dir, file)).toBe(repaired);
  }

  test.each([
    ["true marks", "ferries", ["id PK", "port_id FK"]],
    ["marks that are left out", "ferries", ["id", "port_id"]],
    ["a reference with no constraint", "ferries", ["id PK", "pilot_id FK"]],
    ["a primary key on the wrong column", "ferries", ["id", "seats PK"], "seats", ["id PK", "seats"]],
    ["a foreign key on the wrong column", "ferries", ["port_id", "seats FK"], "seats", ["port_id FK", "seats"]],
    ["a unique mark that the application may keep", "ports", ["code UK", "town UK"], "town"],
  ])("keys: %s", (...[, table, columns, wrong, repaired = columns]) =>
    expectOutcome(
      draw({ [table]: columns }),
      wrong ? [`warning key-mismatch ${table}.${wrong}`] : [],
      draw({ [table]: repaired }),
    ),
  );

  test.each([
    ["true feet", "ports ||--o{ ferries", false],
    ["true feet, from the other side", "ferries }o--|| ports", false],
    ["a loose minimum", "ports |o--|{ ferries", false],
    ["reversed feet", "ports }o--|| ferries", true, "ports ||--o{ ferries"],
    ["many on both sides", "ferries }o..o{ ports", true, "ferries }o..|| ports"],
    ["many of what is unique", "ferries |o--o{ permits", true, "ferries |o--o| permits"],
    ["one where the application may keep to one", "ports ||--|| ferries", true],
  ])("crow's feet: %s", (...[, arrow, isWrong, repaired = arrow]) => {
    const tables = { ports: ["id"], ferries: ["id"], permits: ["id"] };
    const finding = expect.stringMatching(/^warning cardinality-mismatch \w+ -> \w+$/);
    return expectOutcome(draw(tables, arrow), isWrong ? [finding] : [], draw(tables, repaired));
  });
});

const er = (...columns) => DIALECTS["a.mmd"]({ ferries: ["id", ...columns] });

test("a migration tells what was renamed and what was dropped, with no git", async () => {
  const dir = project({
    "migrations/1_start.sql": "CREATE TABLE boats (id int, seats int, masts int);",
    "migrations/2_rename.sql": lines(
      "ALTER TABLE boats RENAME seats TO places;",
      "ALTER TABLE boats RENAME TO ferries;",
    ),
    "migrations/10_more.sql": lines(
      "ALTER TABLE ferries RENAME places TO capacity;",
      "ALTER TABLE ferries DROP masts;",
    ),
    "a.mmd": er("seats", "masts"),
    "b.mmd": er("capacity").replace("ferries", "boats"),
  });
  expect((await check(dir)).findings).toMatchObject([
    { subject: "ferries.seats", suggestion: "capacity" },
    { message: expect.stringContaining("A migration dropped it."), code: { path: "migrations/10_more.sql", line: 2 } },
    { subject: "boats", suggestion: "ferries" },
  ]);
  await fix(dir);
  expect([read(dir, "a.mmd"), read(dir, "b.mmd")]).toEqual([er("capacity"), er("capacity")]);
});

const MODELS = {
  "fleet/models.py": (columns) =>
    lines(
      "from django.db import models",
      "class Ferry(models.Model):",
      ...columns.map((name, at) => `    ${name} = models.IntegerField(default=${at})`),
      "    class Meta:",
      '        db_table = "ferries"',
    ),
  "src/ferry.ts": (columns) =>
    lines(
      'import { Column, Entity, PrimaryColumn } from "typeorm";',
      '@Entity("ferries")',
      "export class Ferry {",
      "  @PrimaryColumn() id: number;",
      ...columns.map((name, at) => `  @Column({ default: ${at} }) ${name}: number;`),
      "}",
    ),
  "src/Ferry.java": (columns) =>
    lines(
      "import jakarta.persistence.*;",
      '@Entity @Table(name = "ferries")',
      "class Ferry {",
      "  @Id int id;",
      ...columns.map((name, at) => `  int ${name} = ${at};`),
      "}",
    ),
  "db/schema.rb": (columns) =>
    lines(
      "ActiveRecord::Schema[7.1].define(version: 1) do",
      '  create_table "ferries" do |t|',
      ...columns.map((name, at) => `    t.integer "${name}", default: ${at}`),
      "  end",
      "end",
    ),
  "schema.sql": (columns) =>
    lines("CREATE TABLE ferries (", ...columns.map((name, at) => `  ${name} int DEFAULT ${at},`), "  id int", ");"),
};

test.each(Object.entries(MODELS))("git tells what became of a column of %s", async (file, model) => {
  const dir = await evolved(
    { [file]: model(["seats", "decks", "masts"]), "a.mmd": er("seats", "decks", "masts") },
    { [file]: model(["capacity", "decks", "masts"]) },
    { [file]: model(["capacity", "decks"]) },
  );
  expect((await check(dir)).findings).toMatchObject([
    { severity: "error", subject: "ferries.seats", message: expect.stringMatching(/Commit \w{7} renamed it/) },
    { severity: "error", subject: "ferries.masts", message: expect.stringMatching(/Commit \w{7} removed it/) },
  ]);
  await fix(dir);
  expect(read(dir, "a.mmd")).toBe(er("capacity", "decks"));
});

const OLD_DUMP = { "docs/dump.sql": "CREATE TABLE ferries (id int, masts int, sails int);" };
const DTO = { "api/dto.ts": "export class Ferry { id = 0; masts = 0; sails = 0 }" };

test.each([
  ["a dump", "models", OLD_DUMP, { "fleet/models.py": MODELS["fleet/models.py"](["decks"]) }],
  ["a dump", "migrations", OLD_DUMP, { "migrations/1.sql": MODELS["schema.sql"](["decks"]) }],
  ["a DTO", "models", DTO, { "src/ferry.ts": MODELS["src/ferry.ts"](["decks"]) }],
])("%s that fits the diagram better loses to the live %s", async (_old, _live, leftover, live) => {
  const dir = project({ ...leftover, ...live, "docs/old.mmd": er("masts", "sails"), "docs/true.mmd": er("decks") });
  const { findings } = await check(dir);
  expect(findings.map(({ subject, diagram, code }) => [subject, diagram.path, code.path])).toEqual(
    ["ferries.masts", "ferries.sails"].map((subject) => [subject, "docs/old.mmd", Object.keys(live)[0]]),
  );
});
