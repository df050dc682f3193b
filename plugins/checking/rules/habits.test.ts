// Ways in which people really draw. Each case has one true finding beside what must not be one.
import { findingsOf, lines, puml } from "../../../cli/e2e/harness.js";

const er = (...parts) => lines("erDiagram", ...parts);
const table = (name, ...columns) => [`${name} {`, ...columns.map((column) => `text ${column}`), "}"].join("\n");

test.each(
  Object.entries({
    "classes with a table's spot are tables": [
      {
        "schema.sql": "CREATE TABLE hives (id int, label text);",
        "d.puml": puml("!define Table(name) class name << (T,#FFAAAA) >>", "Table(hives) {", "id", "colour", "}"),
      },
      "missing-member hives.colour",
    ],
    "a table is its model, and not the list type of its name": [
      {
        "a.go": lines("package a", "type Hive struct { ID int; Label string }", "type Hives []Hive"),
        "d.mmd": er(table("hives", "id", "label", "colour")),
      },
      "missing-member hives.colour",
    ],
    "a class with none of a table's columns is not its model": [
      {
        "a.ts": lines("export class File { open() {} }", "export class Hive { id = 1 }"),
        "d.mmd": er(table("files", "id", "name", "size", "hash"), table("hives", "id", "colour")),
      },
      "missing-member hives.colour",
    ],
    "an ORM's strings may name tables, columns and keys": [
      {
        "a.py": lines(
          "class Team:",
          "    id: int",
          "class Bee:",
          '    mail = Column("e_mail")',
          '    owner = ForeignKey("teams.id")',
          "class Entry:",
          '    __tablename__ = "audit_log"',
        ),
        "d.mmd": er(table("bees", "e_mail"), "teams ||--o{ bees : has", "audit_log", "wasps"),
      },
      "missing-entity wasps",
    ],
    "a key may be named for its role": [
      {
        "a.ts": "export class User {}\nexport class Tag {}\nexport class Post { creatorId = 1 }",
        "d.mmd": er("users ||--o{ posts : writes", "users ||--o{ tags : makes"),
      },
      "missing-relation users -> tags",
    ],
    "Go's order of name and type": [
      {
        "a.go": "package a\ntype Hive struct { Label string }",
        "d.puml": puml("struct Hive {", "Label string", "Size int", "}"),
      },
      "missing-member Hive.Size",
    ],
    "one box may stand for a family of types": [
      {
        "a.ts": "export class Lock {}\nexport class Unlock {}\nexport class DoorBell {}\nexport class Door {}",
        "d.puml": puml(
          "class Lock_Unlock",
          'class "Lock\\nUnlock" as Both',
          "Both --> Door",
          "class Door {",
          "DoorBell",
          "hinge",
          "}",
        ),
      },
      "missing-member Door.hinge",
    ],
    "a migration tool's table, and an enum of the code, are in no script": [
      {
        "schema.sql": "CREATE TABLE hives (id int);",
        "a.ts": "export enum HiveState { Full }",
        "d.mmd": er("hives", "flyway_schema_history", "HIVE_STATE", "wasps"),
      },
      "missing-entity wasps",
    ],
    "a table is the entity class before the domain's": [
      {
        "a.ts": "export class Hive { id = 1 }\nexport class HiveEntity { id = 1; updatedAt = 1 }",
        "d.mmd": er(table("hives", "id", "updated_at", "colour")),
      },
      "missing-member hives.colour",
    ],
    "views over an ORM's tables are not the schema": [
      {
        "views.sql": "CREATE VIEW hive AS SELECT id FROM app_hive;",
        "a.py": lines("class Hive: ...", "class Bee: ..."),
        "d.mmd": er("Hive", "Bee", "Wasp"),
      },
      "missing-entity Wasp",
    ],
    "a module's methods may be those of the object that it builds": [
      {
        "disk.js": "export function useDisk() { return { mkdir() {} }; }",
        "d.mmd": lines("sequenceDiagram", "A->>Disk: mkdir()", "A->>Disk: rmdir()"),
      },
      "missing-operation Disk.rmdir",
    ],
    "an enum of the database does not hide the table of its name": [
      {
        "schema.sql": "CREATE TYPE role AS ENUM ('a'); CREATE TABLE roles (id text); CREATE INDEX by_id ON roles (id);",
        "d.mmd": er(table("ROLE", "id", "by_id", "colour")),
      },
      "missing-member ROLE.colour",
    ],
    "migrations in code may have added to what the SQL made": [
      {
        "init.sql": "CREATE TABLE hives (id int); CREATE TABLE bees (id int);",
        "alembic/versions/a.py": lines("op.add_column('hives', Column('label'))", "op.create_table('jars')"),
        "d.mmd": er(table("hives", "label"), table("bees", "age"), "jars"),
      },
      "missing-member bees.age",
    ],
    "a multiplicity after a type": [
      {
        "a.ts": "export class Bee {}\nexport class Hive { a: Bee[]; b: Bee[]; c?: Bee; d: Bee[] }",
        "d.puml": puml("class Hive {", "a : Bee [0..*]", "b : List<Bee> [*]", "c : Bee[0..1]", "d : Bee", "}"),
      },
      "member-mismatch Hive.d",
    ],
    "PHP's documented members and a trait's alias": [
      {
        "a.php": lines(
          "<?php",
          "trait Dated { function touch() {} }",
          "/** @property int $age",
          " * @method static self find() */",
          "class Bee { use Dated { touch as poke; } }",
        ),
        "d.puml": puml("class Bee {", "+age", "+find()", "+poke()", "+swim()", "}"),
      },
      "missing-member Bee.swim",
    ],
    "Ruby's class methods and prefixed delegates": [
      {
        "a.rb": lines(
          "module Tagged",
          "  module ClassMethods",
          "    def tagged; end",
          "  end",
          "end",
          "class Bee",
          "  include Tagged",
          "  delegate :size, to: :hive, prefix: true",
          "end",
        ),
        "d.puml": puml("class Bee {", "+tagged()", "+hive_size()", "+swim()", "}"),
      },
      "missing-member Bee.swim",
    ],
    "Rust's blanket impls and raw names": [
      {
        "a.rs":
          "trait Fly {} trait Hover { fn hover(&self) {} } impl<T: Fly> Hover for T {} struct Bee { r#type: u8 } impl Fly for Bee {}",
        "d.puml": puml("struct Bee {", "+type : u8", "+hover()", "+swim()", "}", "Hover <|.. Bee"),
      },
      "missing-member Bee.swim",
    ],
    "Python's other ways to set a field, and its parameter marks": [
      {
        "a.py": lines(
          "class Bee:",
          "    @classmethod",
          "    def load(cls, path, *, mode):",
          "        made = cls()",
          "        made.loaded = True",
          "    def read(self):",
          "        with open('a') as self.file: pass",
        ),
        "d.puml": puml("class Bee {", "+loaded", "+file", "+load(path, *, mode)", "+swim()", "}"),
      },
      "missing-member Bee.swim",
    ],
    "C#'s indexers and arity": [
      {
        "A.cs": "class Box<T> { public T this[int i] => default; }",
        "d.puml": puml('class "Box`1"<T> {', "+this[int i] T", "+Swim()", "}"),
      },
      "missing-member Box.Swim",
    ],
    "a call of the same name to another type is no call to this one": [
      {
        "a.ts": lines(
          "export class Disk { save() {} }",
          "export class Cloud { save() {} }",
          "export class Desk { disk: Disk; run() { this.disk.save(); } }",
        ),
        "d.mmd": lines("sequenceDiagram", "Desk->>Disk: save()", "Desk->>Cloud: save()"),
      },
      "missing-call Desk -> Cloud.save",
    ],
    "calling an object calls its operator": [
      {
        "a.kt": lines(
          "class Job {",
          "  operator fun invoke() {}",
          "  fun stop() {}",
          "}",
          "class Desk(val job: Job) {",
          "  fun run() { job() }",
          "}",
        ),
        "d.mmd": lines("sequenceDiagram", "Desk->>Job: invoke()", "Desk->>Job: stop()"),
      },
      "missing-call Desk -> Job.stop",
    ],
    "a participant that is bound to its file has the methods of its other files": [
      {
        "a/hive.go": "package a\ntype Hive struct{}",
        "a/open.go": "package a\nfunc (h Hive) Open() {}",
        "d.mmd": lines("sequenceDiagram", "%% diagrams: bind Hive a/hive.go", "B->>Hive: Open()", "B->>Hive: Burn()"),
      },
      "missing-operation Hive.Burn",
    ],
    "a class that is registered with an abstract base": [
      {
        "a.py": lines(
          "from abc import ABC",
          "class Flyer(ABC): ...",
          "class Bee: ...",
          "class Ant: ...",
          "Flyer.register(Bee)",
        ),
        "d.puml": puml("Flyer <|-- Bee", "Flyer <|-- Ant"),
      },
      "wrong-inheritance Ant -> Flyer",
    ],
    "an enum's variant may be drawn as a type": [
      {
        "a.rs": "enum Command { Start { at: u8 } }",
        "d.puml": puml("enum Command", "struct Start", "struct Stop", "Command --> Start"),
      },
      "missing-entity Stop",
    ],
    "an untyped parameter may be what an arrow points at": [
      {
        "a.py": lines("class ProblemData: ...", "class Plan: ...", "class Solver:", "    def run(self, problem): ..."),
        "d.puml": puml("class Solver", "Solver --> ProblemData", "Solver --> Plan"),
      },
      "missing-relation Solver -> Plan",
    ],
    "a participant is the file that its label names": [
      {
        "old/validator.py": lines("class Validator:", "    def run(self): ..."),
        "app/rules.py": "def check(): ...",
        "d.mmd": lines(
          "sequenceDiagram",
          "participant V as Validator<br/>app/rules.py",
          "A->>V: check()",
          "A->>V: run()",
        ),
      },
      "missing-operation V.run",
    ],
  }),
)("%s", async (_, [files, finding]) => {
  expect(await findingsOf(files)).toEqual([finding]);
});
