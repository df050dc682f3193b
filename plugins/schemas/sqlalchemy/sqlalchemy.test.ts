import { lines } from "../../../cli/e2e/harness.js";
import { openIn, outline, schemasIn } from "../../../cli/e2e/schemas.js";

const HEAD = lines(
  "from sqlalchemy import Column, ForeignKey, Integer, String, Table",
  "from sqlalchemy.orm import Mapped, declarative_base, declared_attr, relationship",
  "Base = declarative_base()",
  "class Hive(Base):",
  "    __tablename__ = 'hives'",
  "    id = Column('hive_no', Integer, primary_key=True)",
  "    name = Column(String(9))",
  "    bees = relationship('Bee')",
);
const BEE = ["class Bee(Base):", "    __tablename__ = 'bees'", "    id = Column(Integer, primary_key=True)"];
const modelsWith = async (...more) => (await schemasIn({ "db.py": HEAD + lines("", ...more) }))[0];

test("a table keeps the names that its model gives, and a key takes the type of its target", async () => {
  const schema = await modelsWith(...BEE, "    home = Column(ForeignKey(Hive.id))");
  expect(outline(schema).bees).toEqual(["home? -> hives.hive_no", "id*"]);
  expect(schema.tables).toMatchObject([
    { aliases: ["Hive"], virtualFields: ["bees"], columns: [{ aliases: ["id"] }, { type: "varchar(9)" }] },
    { columns: [{}, { type: "integer", location: { path: "db.py", line: 13 } }] },
  ]);
});

test("a column may give None for its type", async () => {
  const schema = await modelsWith(...BEE, "    home = Column(None, ForeignKey('hives.hive_no'))");
  expect([outline(schema).bees, openIn(schema)]).toEqual([["home? -> hives.hive_no", "id*"], []]);
});

test.each([
  ["a computed name", [...BEE, "    nick = Column(name_for('nick'), String)"]],
  ["a condition", [...BEE, "    if WINGS:", "        span = Column(Integer)"]],
  ["a library's column", [...BEE, "    place = geo.point_column()"]],
  ["a library's mixin", ["class Bee(audit.Logged, Base):", ...BEE.slice(1)]],
  ["reflection", [...BEE, "    __table_args__ = {'autoload_with': engine}"]],
  ["a later assignment", [...BEE, "Bee.span = Column(Integer)"]],
])("%s leaves that table open, and no other", async (_name, source) => {
  const schema = await modelsWith(...source);
  expect([outline(schema).bees, openIn(schema), schema.isOpen]).toEqual([["id*"], ["bees"], undefined]);
});

test("a table that only a function declares leaves the schema open", async () => {
  const schema = await modelsWith(
    "def log(year):",
    "    return Table(f'log_{year}', Base.metadata, Column('a', Integer))",
  );
  expect([Object.keys(outline(schema)), openIn(schema), schema.isOpen]).toEqual([["hives"], [], true]);
});

test("a class that is no model has no table, and an old copy of the models is a schema of its own", async () => {
  const schemas = await schemasIn({
    "db.py": HEAD + lines(...BEE),
    "old.py": HEAD,
    "dto.py": lines("from sqlmodel import SQLModel", "class HiveIn(SQLModel):", "    name: str"),
    "report.py": lines("from rich.table import Column, Table", "view = Table('name', Column('size'))"),
  });
  expect(schemas.map(({ path, tables }) => `${path} ${tables.map(({ name }) => name)}`)).toEqual([
    "db.py hives,bees",
    "old.py hives",
  ]);
});

test("constants, helpers and bases that go round in a circle end", async () => {
  const circle = ["A = B", "B = A", "def f(x): return f(f(x))", "class C(D): pass", "class D(C, Base): pass"];
  expect(outline(await modelsWith(...circle, ...BEE, "    a = A", "    b = f(1)")).bees).toEqual(["id*"]);
});

test("a file as Windows saves it reads the same", async () => {
  const [saved] = await schemasIn({ "db.py": `\uFEFF${HEAD.replaceAll("\n", "\r\n")}` });
  expect(saved).toEqual(await modelsWith());
});

describe("Alembic", () => {
  const revision = (id, down, ...body) =>
    lines(
      "from alembic import op",
      "import sqlalchemy as sa",
      `revision = '${id}'`,
      `down_revision = ${down}`,
      "def upgrade():",
      ...body.map((line) => `    ${line}`),
    );
  const start = revision(
    "b",
    "None",
    "op.create_table('hives', sa.Column('paint', sa.Text))",
    "op.create_table('bees', sa.Column('nick', sa.Text))",
  );
  const after = async (...body) =>
    (await schemasIn({ "versions/b.py": start, "versions/a.py": revision("a", "'b'", ...body) }))[0];

  test("what was dropped or renamed is recorded, with the migration", async () => {
    expect(await after("op.drop_column('hives', 'paint')", "op.rename_table('bees', 'workers')")).toMatchObject({
      origin: "migrations",
      tables: [
        { droppedColumns: [{ name: "paint", location: { path: "versions/a.py", line: 6 } }] },
        { name: "workers", formerNames: ["bees"] },
      ],
    });
  });

  test.each([
    ["a condition", ["if settings.WINGS:", "    op.add_column('bees', sa.Column('span', sa.Text))"]],
    ["a loop", ["for name in names():", "    op.add_column('bees', sa.Column(name, sa.Text))"]],
    ["computed SQL", ["op.execute(f'ALTER TABLE bees ADD {name()} int')"]],
    ["a list that grows", ["gone = []", "gone.append(x)", "for name in gone:", "    op.drop_column('bees', name)"]],
  ])("%s leaves that table open, and no other", async (_name, body) => {
    const schema = await after(...body);
    expect([outline(schema).bees, openIn(schema), schema.isOpen]).toEqual([["nick?"], ["bees"], undefined]);
  });

  test("what follows a check for a table that is not yet there is run", async () => {
    const make = (name) => `op.create_table('${name}', sa.Column('id', sa.Integer))`;
    const madeAfter = async (asked) =>
      Object.keys(outline(await after(`if has_table('${asked}'):`, "    return", make(asked), make("cells"))));
    expect(await madeAfter("combs")).toEqual(["hives", "bees", "combs", "cells"]);
    expect(await madeAfter("bees")).toEqual(["hives", "bees"]);
  });

  test("SQL from a file, or a revision that is gone, may have changed any table", async () => {
    expect(openIn(await after("op.execute(open('x.sql').read())"))).toEqual(["hives", "bees"]);
    const [schema] = await schemasIn({ "versions/b.py": start, "versions/c.py": revision("c", "'lost'", "pass") });
    expect(openIn(schema)).toEqual(["hives", "bees"]);
  });
});
