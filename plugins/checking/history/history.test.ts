import { pathToFileURL } from "node:url";
import { change, check, evolved, fix, git, idleCommits, textAt, told } from "../../../cli/e2e/checking.js";
import { brief, commit, lines, project, puml, read } from "../../../cli/e2e/harness.js";

const press = ({ type = "CiderPress", method = "crushApples" } = {}) =>
  lines(
    `export class ${type} {`,
    "  barrels: string[] = [];",
    `  ${method}(kilos: number): number {`,
    "    const litres = kilos * 0.6;",
    "    return Math.round(litres);",
    "  }",
    "  rinse(): void {}",
    "}",
  );
const CELLAR = { "src/cellar.ts": lines("export class DampCellar {", "  storeBarrel(): void {}", "}") };
const flow = (...labels) => lines("flowchart LR", ...labels.map((label, index) => `n${index}["${label}"]`));

describe("stale-reference", () => {
  const DRAWINGS = {
    "flowchart node.mmd": (name) => lines("flowchart LR", `a["run ${name}()"] --> b`),
    "flowchart arrow.mmd": (name) => lines("flowchart LR", `a -->|${name}| b`),
    "subgraph.mmd": (name) => lines("flowchart LR", `subgraph s["inside ${name}"]`, "a", "end"),
    "title.mmd": (name) => lines("---", `title: How ${name} works`, "---", "flowchart LR", "a --> b"),
    "message.mmd": (name) => lines("sequenceDiagram", `Farmer->>Mill: ${name}(3)`),
    "sequence note.mmd": (name) => lines("sequenceDiagram", "Farmer->>Mill: hello", `Note over Mill: see ${name}`),
    "state.mmd": (name) => lines("stateDiagram-v2", `Ripe --> Pulp : ${name}()`),
    "class note.mmd": (name) => lines("classDiagram", "class DampCellar", `note for DampCellar "after ${name}"`),
    "er.mmd": (name) => lines("erDiagram", `APPLE ||--o{ BARREL : "${name}"`),
    "c4.mmd": (name) => lines("C4Component", `Component(mill, "Mill", "TypeScript", "Runs ${name}")`),
    "mindmap.mmd": (name) => lines("mindmap", "  root", `    ${name}`),
    "message.puml": (name) => puml(`Farmer -> Mill : ${name}(3)`),
    "note.puml": (name) => puml("Farmer -> Mill : hello", "note right", `  then ${name}`, "end note"),
    "title.puml": (name) => puml(`title How ${name} works`, "Farmer -> Mill : hello"),
    "activity.puml": (name) => puml("start", `:call ${name}();`, "stop"),
    "state.puml": (name) => puml("[*] --> Ripe", `Ripe --> Pulp : ${name}()`),
    "component.puml": (name) => puml(`[Mill] --> [Vat] : ${name}`),
    "use case.puml": (name) => puml(`usecase "Start ${name}" as start`, "Farmer --> start"),
    "class arrow.puml": (name) => puml("class DampCellar", `DampCellar --> DampCellar : ${name}`),
    "c4.puml": (name) => puml("!include <C4/C4_Component>", `Component(mill, "Mill", "TypeScript", "Runs ${name}")`),
    "page.md": (name) => lines("# Mill", "", "```mermaid", "flowchart LR", `a["${name}"]`, "```"),
  };
  const drawn = (name) => Object.entries(DRAWINGS).map(([file, draw]) => [`docs/${file}`, draw(name)]);

  test("is told and repaired in every kind of diagram", async () => {
    const dir = await evolved({ ...CELLAR, "src/press.ts": press(), ...Object.fromEntries(drawn("crushApples")) });
    const before = await check(dir);
    expect(before.findings).toEqual([]);
    expect(before.diagrams.filter(({ coverage }) => coverage.verified === 0)).toEqual([]);

    change(dir, { "src/press.ts": press({ method: "squeeze" }) });
    await commit(dir);
    const id = await git(dir, "rev-parse", "--short=7", "HEAD");
    const { findings } = await check(dir);
    expect(findings.map(({ diagram }) => diagram.path).sort()).toEqual(
      drawn("")
        .map(([file]) => file)
        .sort(),
    );
    for (const finding of findings) {
      expect(textAt(dir, finding.diagram)).toBe("crushApples");
      expect(finding).toMatchObject({
        ...{ rule: "stale-reference", severity: "warning", subject: "crushApples", suggestion: "squeeze" },
        message: `crushApples is no longer in the code. Commit ${id} renamed it.`,
        code: { path: "src/press.ts", line: 3 },
        fixable: true,
      });
    }
    await fix(dir);
    for (const [file, text] of drawn("squeeze")) expect(read(dir, file)).toBe(text);
  });

  const WITHOUT = { "src/press.ts": null };
  test.each([
    ["the code never had", { "src/other.ts": "export {};" }, { "src/other.ts": null }],
    ["only a comment had", { "src/press.ts": "// crushApples\nexport {};" }, WITHOUT],
    ["only a test had", { "src/press.test.ts": press() }, { "src/press.test.ts": null }],
    ["moved to another file", { "src/press.ts": press() }, { ...WITHOUT, "lib/mill.ts": press() }],
    ["lives on in another style", { "src/press.ts": press() }, { ...WITHOUT, "mill.py": "crush_apples = 1" }],
    ["lives on in a config", { "src/press.ts": press() }, { ...WITHOUT, "jobs.yml": "run: crushApples" }],
  ])("spares a name that %s", async (_what, before, after) => {
    const dir = await evolved({ ...CELLAR, ...before, "docs/a.mmd": flow("crushApples()") }, after);
    expect(told(await check(dir))).toEqual([]);
  });

  test("spares routes and addresses, and reads a language that has no parser", async () => {
    const dir = await evolved(
      {
        ...CELLAR,
        "mill.zig": lines("pub fn crush_apples() void {}", "pub fn sort_pears() void {}"),
        "docs/a.mmd": flow("POST /sort_pears", "https://localhost/sort_pears", "crush_apples()"),
      },
      { "mill.zig": lines('const std = @import("std");') },
    );
    expect(told(await check(dir))).toEqual(["warning stale-reference crush_apples"]);
  });
});

describe("a rename", () => {
  const drawings = ({ type = "CiderPress", method = "crushApples" } = {}) => ({
    "docs/classes.puml": puml(`class ${type} {`, `  +${method}(kilos)`, "}", "class DampCellar"),
    "docs/flow.mmd": flow(`${type}.${method}()`),
    "docs/talk.mmd": lines("sequenceDiagram", `participant ${type}`, `Farmer->>${type}: ${method}(3)`),
  });
  const START = { ...CELLAR, "src/press.ts": press(), ...drawings() };
  async function expectFollowed(dir, names) {
    await fix(dir);
    for (const [file, text] of Object.entries(drawings(names))) expect(read(dir, file)).toBe(text);
    expect(told(await check(dir))).toEqual([]);
  }

  test("is followed along a chain, and from file to file", async () => {
    const last = { type: "Juicer", method: "extract" };
    const dir = await evolved(
      START,
      { "src/press.ts": press({ method: "squeeze" }) },
      { "src/press.ts": press({ type: "FruitMill", method: "squeeze" }) },
      { "src/press.ts": null, "lib/juicer.ts": press({ type: "Juicer", method: "squeeze" }) },
      { "lib/juicer.ts": press(last) },
    );
    await expectFollowed(dir, last);
  });

  test("is followed however many commits ago", async () => {
    const dir = await evolved(START, { "src/press.ts": press({ method: "squeeze" }) }, ...idleCommits(35));
    await expectFollowed(dir, { method: "squeeze" });
  });

  test("is followed before it is committed, into a file that git does not know yet", async () => {
    const dir = await evolved(START);
    change(dir, { "src/press.ts": null, "src/juicer.ts": press({ type: "Juicer" }) });
    const { findings } = await check(dir, { relative_paths: ["project:docs/classes.puml"] });
    expect(findings).toMatchObject([{ message: expect.stringMatching(/An uncommitted change renamed it\.$/) }]);
    await expectFollowed(dir, { type: "Juicer" });
  });

  test("that was undone is no news", async () => {
    const dir = await evolved(START, { "src/press.ts": press({ method: "squeeze" }) }, { "src/press.ts": press() });
    expect(told(await check(dir))).toEqual([]);
  });

  test("whose new name has gone too has no successor", async () => {
    const without = lines("export class CiderPress {", "  rinse(): void {}", "}");
    const dir = await evolved(START, { "src/press.ts": press({ method: "squeeze" }) }, { "src/press.ts": without });
    expect(told(await check(dir))).toEqual([
      "error missing-member CiderPress.crushApples",
      "warning stale-reference crushApples",
      "error missing-operation CiderPress.crushApples",
    ]);
  });
});

describe("a move", () => {
  const drawings = (folder, file) => ({
    "docs/labels.mmd": flow(`${folder}/${file}`, file, `${folder}/`),
    "docs/bound.mmd": lines("flowchart LR", `%% diagrams: bind a ${folder}/**`, "a"),
    "docs/scoped.puml": puml(`' diagrams: scope ${folder}/${file}`, "class CiderPress"),
  });
  const START = { ...CELLAR, "src/mill/press.ts": press(), ...drawings("src/mill", "press.ts") };

  test.each([
    ["a file", ["src/mill/juicer.ts"]],
    ["a folder", ["lib/works/press.ts"]],
    ["a file, and then its folder", ["src/mill/juicer.ts", "src/works/juicer.ts"]],
  ])("of %s is followed in labels, bind and scope", async (_what, places) => {
    const moves = places.map((place, at) => ({ [places[at - 1] ?? "src/mill/press.ts"]: null, [place]: press() }));
    const dir = await evolved(START, ...moves);
    expect(brief((await check(dir)).findings)).toContain("stale-binding src/mill/press.ts");
    await fix(dir);
    const [, folder, file] = /(.*)\/(.*)/.exec(places.at(-1));
    for (const [name, text] of Object.entries(drawings(folder, file))) expect(read(dir, name)).toBe(text);
  });

  test("is not made up for a folder that was deleted", async () => {
    const dir = await evolved(START, { "src/mill": null });
    expect(told(await check(dir, { relative_paths: ["project:docs/bound.mmd"] }))).toEqual([
      "error stale-binding src/mill/**",
    ]);
    expect(await fix(dir)).toEqual([]);
  });

  test("of a bound type's name is followed", async () => {
    const drawing = (type) =>
      puml(`' diagrams: bind Machine ${type}`, "participant Machine", "Farmer -> Machine : rinse()");
    const dir = await evolved(
      { "src/press.ts": press(), "docs/a.puml": drawing("CiderPress") },
      { "src/press.ts": press({ type: "Juicer" }) },
    );
    await fix(dir);
    expect(read(dir, "docs/a.puml")).toBe(drawing("Juicer"));
  });
});

test("under since, only what that change removed is an error", async () => {
  const dir = await evolved(
    { ...CELLAR, "src/press.ts": press(), "docs/a.mmd": flow("crushApples()", "storeBarrel()", "CiderPress") },
    { "src/press.ts": press({ method: "squeeze" }) },
    { "src/cellar.ts": "export class DampCellar {}\n" },
  );
  const severities = async (input) => (await check(dir, input)).findings.map(({ severity }) => severity);
  expect(await severities({})).toEqual(["warning", "warning"]);
  expect(await severities({ since: "HEAD~1" })).toEqual(["warning", "error"]);
  expect(await severities({ since: "HEAD~2" })).toEqual(["error", "error"]);
  expect(await severities({ since: "HEAD" })).toEqual([]);
  change(dir, { "src/press.ts": null });
  expect(await severities({ since: "HEAD" })).toEqual(["warning", "warning", "error"]);
  change(dir, { ".diagramsrc.json": JSON.stringify({ rules: { "stale-reference": "warning" } }) });
  expect(await severities({ since: "HEAD~2" })).toEqual(["warning", "warning", "warning"]);
});

describe("with less than the whole history", () => {
  const START = {
    "src/press.ts": press(),
    "docs/a.mmd": flow("crushApples()"),
    "docs/b.mmd": lines("classDiagram", "CiderPress : barrels", "CiderPress : colour"),
  };
  const RENAMED = { "src/press.ts": press({ method: "squeeze" }) };
  const [STALE, MISSING] = ["stale-reference crushApples", "missing-member CiderPress.colour"];

  test.each([
    ["--depth=1", /shallow clone.*git fetch --unshallow/, ["fetch", "--unshallow"]],
    ["--filter=blob:none", /partial clone.*git fetch --refetch --no-filter/, ["fetch", "--refetch", "--no-filter"]],
  ])("a clone with %s checks the rest, and its advice brings back the names", async (flag, advice, command) => {
    const origin = await evolved(START, RENAMED);
    await git(origin, "config", "uploadpack.allowFilter", "true");
    const dir = project();
    await git(dir, "clone", flag, pathToFileURL(origin).href, ".");
    const objects = await git(dir, "count-objects", "-v");
    const before = await check(dir);
    expect([brief(before.findings), before.history_warning]).toEqual([[MISSING], expect.stringMatching(advice)]);
    expect(await git(dir, "count-objects", "-v")).toBe(objects);
    await git(dir, ...command);
    const after = await check(dir);
    expect([brief(after.findings), after.history_warning]).toEqual([[STALE, MISSING], undefined]);
  });

  test.each([false, true])("so does a folder with no commit (git init: %s)", async (isRepository) => {
    const dir = project({ ...START, ...RENAMED });
    if (isRepository) await git(dir, "init");
    const { findings, history_warning: warning } = await check(dir);
    expect([brief(findings), warning]).toEqual([[MISSING], expect.stringContaining("no git history")]);
  });

  test("a project in a subfolder of its repository has all of it", async () => {
    const inside = (files) => Object.fromEntries(Object.entries(files).map(([name, text]) => [`app é/${name}`, text]));
    const dir = await evolved(inside(START), inside(RENAMED));
    expect(told(await check(`${dir}/app é`))[0]).toBe(`warning ${STALE} => squeeze`);
  });
});
