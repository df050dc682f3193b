import { kernelIn, lines, project, puml } from "../../cli/e2e/harness.js";

let host;
beforeEach(async () => (host = await kernelIn(project())));
const parse = (text) => host.parse(host.draft(text));

const KEYWORDS =
  "storage database queue actor entity node file class state participant page scale skinparam sprite newpage note ref loop end group box create return hide version clock start".split(
    " ",
  );

test.each(KEYWORDS)("%s may be an alias in a sequence", async (word) => {
  const model = await parse(
    puml(
      `participant "Shed" as ${word}`,
      `${word} -[#green]> Keeper : a`,
      `${word} ++`,
      `${word} -> Keeper : b`,
      `${word} <-- Keeper`,
      `${word} --`,
    ),
  );
  expect([model.kind, model.diagnostics, model.unread]).toEqual(["sequence", [], []]);
  expect(model.entities.map(({ id }) => id)).toEqual([word, "Keeper"]);
  expect(model.messages.map(({ from }) => from)).toEqual([word, word, "Keeper"]);
});

test.each(KEYWORDS)("%s may be an alias among components", async (word) => {
  const arrows = ["-- [Yard]", "o-- [Yard]", "-[#green]-> Yard", "-up-> [Yard]", "..Yard", '"1" *-- Yard'];
  const model = await parse(puml(`component "Shed" as ${word}`, ...arrows.map((arrow) => `${word} ${arrow}`)));
  expect([model.diagnostics, model.unread]).toEqual([[], []]);
  expect(model.entities.map(({ id }) => id)).toEqual([word, "Yard"]);
  expect(model.relations).toHaveLength(arrows.length);
});

test("a member's line alone makes a class diagram, as in PlantUML", async () => {
  const { kind, entities } = await parse(puml("Hive : +weigh()"));
  expect([kind, entities[0].members[0].name]).toEqual(["class", "weigh"]);
});

test("a class that is named like a setting takes members", async () => {
  const { entities } = await parse(puml("class Page", "Page : +number", "title : Books"));
  expect(entities.map(({ id, members }) => [id, members.map(({ name }) => name)])).toEqual([["Page", ["number"]]]);
});

test.each([
  ["+sign*: string", "sign", "string", "isAbstract"],
  ["+sign * : string", "sign", "string", "isAbstract"],
  ["+sign: string*", "sign", "string", "isAbstract"],
  ["+*sign: string", "sign", "string", "isAbstract"],
  ["*+sign() string", "sign", "string", "isAbstract"],
  ["+sign*(key)", "sign", undefined, "isAbstract"],
  ["+sign() * string", "sign", "string", "isAbstract"],
  ["+sign()*: string", "sign", "string", "isAbstract"],
  ["+count$: int", "count", "int", "isStatic"],
  ["+count$() int", "count", "int", "isStatic"],
  ["+int count$", "count", "int", "isStatic"],
  ["$ count: int", "count", "int", "isStatic"],
  ["+prices$: Observable~int~", "prices$", "Observable<int>", undefined],
  ["-$items: array", "$items", "array", undefined],
  ["+char* name", "name", "char*", undefined],
  ["+next: *Node", "next", "*Node", undefined],
])("Mermaid's %s is %s", async (member, name, type, mark) => {
  const text = lines("classDiagram", "class Boat {", member, "}");
  const [read] = (await parse(text)).entities[0].members;
  expect([read.name, read.type, ["isStatic", "isAbstract"].find((each) => read[each])]).toEqual([name, type, mark]);
  expect(text.slice(read.nameRange.start, read.nameRange.end)).toBe(name);
});

test.each(["\n", "\r\n"])("Mermaid takes a thousand blank lines in a row, and refuses more (%j)", async (ending) => {
  const withGap = (count) =>
    ["classDiagram", "%% hives", "class Hive", ...Array(count).fill(""), "class Bee"].join(ending);
  expect((await parse(withGap(1000))).entities).toHaveLength(2);
  await expect(parse(withGap(1001))).rejects.toMatchObject({
    code: "TOO_LARGE",
    message: expect.stringContaining("line 3"),
  });
});
