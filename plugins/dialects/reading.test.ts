import fc from "fast-check";
import { kernelIn, lines, project, puml } from "../../cli/e2e/harness.js";

/** A model in a few words, with nothing of where it was written. */
function outline({ kind, entities, relations, messages, unread, diagnostics }) {
  const memberOf = (each) => `${each.name}${each.kind === "method" ? "()" : ""}${each.type ? `:${each.type}` : ""}`;
  return [
    kind,
    ...entities.map((each) =>
      [each.kind, each.qualified, each.label !== each.id && `"${each.label}"`, ...each.members.map(memberOf)]
        .filter(Boolean)
        .join(" "),
    ),
    ...relations.map((each) => [each.from, each.kind, each.to, each.label].filter(Boolean).join(" ")),
    ...messages.map((each) => `${each.from} ${each.isReply ? "-->" : "->"} ${each.to} ${each.label}`),
    ...unread.map(({ line }) => `unread ${line}`),
    ...diagnostics.filter(({ severity }) => severity === "error").map(({ line }) => `error ${line}`),
  ];
}

const FIXTURES = {
  "PlantUML classes, in both member orders": [
    puml(
      "abstract class Shape<T> <<Model>> #pink {",
      "  {abstract} +double area()",
      "  -sides : List<Side>",
      "  ..",
      "}",
      "enum Side { ",
      "LEFT",
      "RIGHT",
      "}",
      "Shape : +name()",
    ),
    ["class", "abstract Shape area():double sides:List<Side> name()", "enum Side LEFT RIGHT"],
  ],
  "PlantUML arrows, however they are typed": [
    puml(
      "A <|-- B",
      "C -up-|> A",
      "D .[#red].|> A",
      'E "1" --* "*" A : has >',
      "A o-left- F",
      "G <.. A",
      "A -- H",
      "A -[hidden]- I",
    ),
    [
      "class",
      ..."ABCDEFGHI".split("").map((id) => `class ${id}`),
      "B extends A",
      "C extends A",
      "D implements A",
      "A composition E has",
      "A aggregation F",
      "A dependency G",
      "A link H",
    ],
  ],
  "PlantUML notes, legends, styles and comments name nothing": [
    puml(
      "skinparam class {",
      "BackgroundColor Red",
      "}",
      "<style>",
      "note { FontSize 9 }",
      "</style>",
      "class A",
      "' class B",
      "/' class C",
      "'/",
      "note left of A",
      "class D",
      "end note",
      'note "E --> F" as N',
      "N .. A",
      "legend",
      "G --> H",
      "endlegend",
    ),
    ["class", "class A"],
  ],
  "PlantUML packages keep two types of one name apart": [
    puml("package post {", "class Stamp", "}", "package time {", "class Stamp", "}", "post.Stamp --> time.Stamp"),
    ["class", "class post.Stamp", "class time.Stamp", "post.Stamp association time.Stamp"],
  ],
  "PlantUML macros and variables": [
    puml(
      "!define TABLE(x) entity x",
      '!$name = "orders"',
      "TABLE(users) {",
      "* id : int <<PK>>",
      "}",
      "TABLE($name)",
      "users ||--o{ orders",
    ),
    ["er", "entity users id:int", "entity orders", "users link orders"],
  ],
  "a PlantUML sequence": [
    puml(
      'actor "The user" as U',
      "U -> Shop ++ : buy(item)",
      "alt in stock",
      "Bank <- Shop : pay()",
      "else",
      "Shop --> U -- : sorry",
      "end",
      "== Later ==",
      "note over U : A -> B",
    ),
    [
      "sequence",
      'actor U "The user"',
      "participant Shop",
      "participant Bank",
      "U -> Shop buy(item)",
      "Shop -> Bank pay()",
      "Shop --> U sorry",
    ],
  ],
  "PlantUML components": [
    puml("node Host {", "[Web App] as web", "}", "database DB", "web ..> DB : reads"),
    ["component", 'component Host.web "Web App"', "database DB", "Host.web dependency DB reads"],
  ],
  "PlantUML states": [
    puml("[*] --> Open", "Open --> Paid : pay"),
    ["state", "state Open", "state Paid", "[*] association Open", "Open association Paid pay"],
  ],
  "C4 in PlantUML": [
    puml(
      "!include https://raw.githubusercontent.com/plantuml-stdlib/C4-PlantUML/master/C4_Container.puml",
      'Person(u, "Buyer")',
      'ContainerDb(db, "Orders, old", "SQL")',
      'Rel_Back(db, u, "reads")',
    ),
    ["c4", 'person u "Buyer"', 'container db "Orders, old"', "u association db reads"],
  ],
  "a PlantUML kind that has no model": [lines("@startmindmap", "* a", "@endmindmap"), ["other"]],
  "Mermaid classes": [
    lines(
      "---",
      "title: T",
      "---",
      "classDiagram",
      "class Cart~T~ {",
      "<<interface>>",
      "+List~Item~ items",
      "+total() Money",
      "}",
      "Cart <|.. Größe",
      'Item "*" --o Cart : in',
    ),
    [
      "class",
      "interface Cart items:List<Item> total():Money",
      "class Größe",
      "class Item",
      "Größe implements Cart",
      "Cart aggregation Item in",
    ],
  ],
  "a Mermaid flowchart": [
    lines("graph LR", "subgraph s [Inside]", "a[Start here] --> b & c", "end", "c -. maybe .-> d", "a ~~~ d"),
    [
      "flowchart",
      'node a "Start here"',
      "node b",
      "node c",
      "node d",
      "a association b",
      "a association c",
      "c dependency d maybe",
    ],
  ],
  "a Mermaid sequence": [
    lines("sequenceDiagram", "participant s as Shop", "loop daily", "s->>+Bank: pay(card)", "Bank-->>-s: ok", "end"),
    ["sequence", 'participant s "Shop"', "participant Bank", "s -> Bank pay(card)", "Bank --> s ok"],
  ],
  "Mermaid ER": [
    lines("erDiagram", "users ||--o{ orders : places", "users {", "int id PK", "}"),
    ["er", "entity users id:int", "entity orders", "users link orders places"],
  ],
  "Mermaid states": [
    lines("stateDiagram-v2", "[*] --> Open", "Open --> Paid : pay"),
    ["state", "state Open", "state Paid", "[*] association Open", "Open association Paid pay"],
  ],
  "C4 in Mermaid": [
    lines("C4Context", 'Person(u, "Buyer")', 'System(s, "Shop")', 'Rel(u, s, "buys")'),
    ["c4", 'person u "Buyer"', 'system s "Shop"', "u association s buys"],
  ],
};

let kernel;
beforeEach(async () => (kernel = await kernelIn(project())));
const parse = (text) => kernel.parse(kernel.draft(text));

describe.each(Object.entries(FIXTURES))("%s", (_name, [text, expected]) => {
  test("is read", async () => expect(outline(await parse(text))).toEqual(expected));

  test("is read the same with CRLF and a BOM, and its ranges hold its names", async () => {
    const saved = `\uFEFF${text.replaceAll("\n", "\r\n")}`;
    const [clean, model] = [await parse(text), await parse(saved)];
    expect(outline(model)).toEqual(expected);
    expect(model.entities.map(({ range }) => range.line)).toEqual(clean.entities.map(({ range }) => range.line));
    for (const { name, nameRange } of model.entities.flatMap(({ members }) => members))
      expect(saved.slice(nameRange.start, nameRange.end)).toBe(name);
  });

  test("is printed as text that a second pass leaves alone", async () => {
    const { dialect } = kernel.draft(text);
    const model = await parse(text);
    const printed = await kernel.print(model, dialect);
    const again = await parse(printed);
    const sizes = ({ entities, relations, messages, unread }) =>
      [entities, relations, messages, unread].map(({ length }) => length);
    expect(sizes(again)).toEqual(sizes(model));
    expect(await kernel.print(again, dialect)).toBe(printed);
  });
});

test("what cannot be read is reported at its line", async () => {
  expect(outline(await parse(puml("class A", "A ~~~?> B")))).toEqual(["class", "class A", "unread 3"]);
  expect(outline(await parse(lines("classDiagram", "class A", "A <|-- ")))).toContain("error 3");
});

test("includes bring their own path and line; a cycle, a missing file or an escape is an error", async () => {
  const outside = project({ "x.puml": "class Secret" });
  const including = (target) => puml("class Own", `!include ${target}`);
  const { call } = await kernelIn(
    project({
      "diagrams/parts/types.iuml": "\nclass Shared\n",
      "diagrams/good.puml": including("parts/types.iuml"),
      "diagrams/cycle.puml": including("cycle.puml"),
      "diagrams/missing.puml": including("nowhere.puml"),
      "diagrams/escape.puml": including(`${outside}/x.puml`),
    }),
  );
  const inspect = (name) => call("diagrams_inspect", { relative_path: `${name}.puml`, validate: false });
  expect((await inspect("good")).entities[1]).toMatchObject({
    id: "Shared",
    path: "diagrams/parts/types.iuml",
    line: 2,
  });
  for (const name of ["cycle", "missing", "escape"])
    expect(await inspect(name)).toMatchObject({ valid: false, entities: [{ id: "Own" }], diagnostics: [{ line: 3 }] });
});

test("parsers never throw on cut or mutated input", async () => {
  const noise = fc.string({ unit: fc.constantFrom(..."{}()<>[]\"'\\!$%~:;|-.*#\n\r é😀"), maxLength: 6 });
  const mutation = fc.tuple(fc.nat(300), fc.nat(30), noise);
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...Object.values(FIXTURES)),
      fc.array(mutation, { maxLength: 4 }),
      async ([whole], mutations) => {
        const text = mutations.reduce((all, [at, cut, put]) => all.slice(0, at) + put + all.slice(at + cut), whole);
        const { entities } = await kernel.parse({ text, dialect: kernel.draft(whole).dialect });
        for (const { range } of entities) expect(range.end).toBeLessThanOrEqual(text.length);
      },
    ),
    { seed: 4, numRuns: 1500 },
  );
});
