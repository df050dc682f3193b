import path from "node:path";
import { execa } from "execa";
import fc from "fast-check";
import { brief, kernelIn, lines, project, puml, repository, write } from "../../../cli/e2e/harness.js";

async function scaffold(text, input) {
  const dir = project({ "diagrams/a.puml": text });
  const { call } = await kernelIn(dir);
  const result = await call("diagrams_scaffold", { relative_path: "a.puml", ...input });
  write(dir, { "a.ts": result.source });
  return { ...result, findings: brief((await call("diagrams_check_project")).findings) };
}

test("by default, an empty class for each usable name", async () => {
  const result = await scaffold(puml("class A {", "x", "}", "A --> string", "A --> B", "class C"), { max_entities: 2 });
  expect(result).toMatchObject({
    source: "export class A {}\n\nexport class B {}\n",
    skipped_entities: ["string"],
    entities_available: 3,
  });
  expect(result).not.toHaveProperty("members_included");
});

test("the narrow grammar types only what it is sure of", async () => {
  const body = [
    "a: null | Array<Lid>",
    "number b",
    "number[] c",
    "d: int",
    "e: string = 1",
    "a: number",
    "constructor()",
    "int run(x)",
  ];
  const arrows = [
    'Box --> "1..*" Lid : lids',
    "Box --> Lid : a",
    "Box --> Ghost : ghost",
    "Box ..> Lid : other",
    'Box --> "2" Lid : two',
  ];
  expect(
    await scaffold(puml("class Box {", ...body, "}", "class Lid", ...arrows), {
      include_relations: true,
      max_entities: 2,
    }),
  ).toMatchObject({
    source: lines(
      "export class Box {",
      "  a!: Lid[] | null;",
      "  b!: number;",
      "  c: unknown;",
      "  d: unknown;",
      '  run(..._args: unknown[]): unknown { throw "Not implemented"; }',
      "  lids!: Lid[];",
      "}",
      "",
      "export class Lid {}",
    ),
    members_included: 6,
    typed_fields: 3,
    unresolved_fields: 2,
    relations_included: 1,
    relations_skipped: 2,
  });
});

test("idiomatic code keeps the design, and checks clean against it", async () => {
  const { source, findings } = await scaffold(
    puml(
      "class Users {",
      "-cache : Map<String, List<User>>",
      "{static} +int count",
      "}",
      "interface Store<T> {",
      "+Optional<T> find(int id)",
      "}",
      "enum Role {",
      "ADMIN",
      "}",
      "abstract class User {",
      "{abstract} #greet(other : User) : String",
      "}",
      "Store <|.. Users",
      "User <|-- Guest",
      'User --> "*" Role',
      "Guest ..> Users",
    ),
    { idiomatic: true },
  );
  expect(findings).toEqual([]);
  const expected = [
    "interface Store<T = any>",
    "find(id: number): T | undefined;",
    "class Users implements Store",
    "private cache!: Map<string, User[]>;",
    "static count: number;",
    "enum Role {\n  ADMIN,",
    "protected abstract greet(other: User): string;",
    "roles!: Role[];",
    "class Guest extends User",
  ];
  expect(expected.filter((part) => !source.includes(part))).toEqual([]);
});

const pick = fc.constantFrom;
const anyName = pick("A", "B", "C", "D", "Map", "Error", "Array", "keyof", "type", "T");
const anyLabel = fc.oneof(
  anyName,
  pick(
    "int",
    "string",
    "void",
    "T[]",
    "List<A>",
    "Map<T, B>",
    "A | null",
    "Set<C?>",
    "Array<B>",
    "A<int>",
    "Promise<D>",
    "Date",
    "a b",
  ),
);
const anyMember = fc
  .tuple(
    pick("", "", "{static} ", "{abstract} "),
    pick("", "+", "-", "#"),
    pick("x", "y", "get", "name", "static", "new", "a"),
    pick("", "", "()", "(int)", "(a: T, a, class: A)"),
    anyLabel,
  )
  .map(([mark, sign, name, list, label]) => `${mark}${sign}${name}${list} : ${label}`);
const anyType = fc
  .tuple(
    pick("class", "class", "interface", "abstract class", "enum"),
    anyName,
    pick("", "", "<T>", "<K, T extends A>"),
    fc.array(anyMember, { maxLength: 3 }),
  )
  .map(([kind, name, generics, members]) => [`${kind} ${name}${generics} {`, ...members, "}"].join("\n"));
const anyArrow = fc
  .tuple(anyName, pick("<|--", "<|--", "<|..", "-->", '--> "*"', "*--", "..>"), anyName, pick("", " : x", " : items"))
  .map(([a, arrow, b, label]) => `${a} ${arrow} ${b}${label}`);
const anyDiagram = fc
  .tuple(
    fc.array(anyType, { minLength: 3, maxLength: 8, size: "max" }),
    fc.array(anyArrow, { maxLength: 12, size: "max" }),
  )
  .map((parts) => puml(...parts.flat()));

test("every scaffold compiles under strict", async () => {
  const dir = project();
  const { call } = await kernelIn(dir);
  for (const [index, text] of fc.sample(anyDiagram, { seed: 5, numRuns: 600 }).entries()) {
    write(dir, { "diagrams/a.puml": text });
    const mode = index % 4 ? "idiomatic" : "include_relations";
    write(dir, {
      [`${index}.ts`]: (await call("diagrams_scaffold", { relative_path: "a.puml", [mode]: true })).source,
    });
  }
  write(dir, {
    "tsconfig.json": JSON.stringify({
      compilerOptions: { strict: true, noEmit: true, target: "es2022", module: "esnext", lib: ["es2022"], types: [] },
    }),
  });
  const { stdout, exitCode } = await execa(
    process.execPath,
    [path.join(repository, "node_modules/typescript/bin/tsc")],
    { cwd: dir, reject: false },
  );
  expect([stdout.split("\n").slice(0, 20).join("\n"), exitCode]).toEqual(["", 0]);
});
