import { jest } from "@jest/globals";
import { evolved } from "../cli/e2e/checking.js";
import { brief, cli, findingsOf, kernelIn, lines, project } from "../cli/e2e/harness.js";
import { extract } from "../plugins/languages/typescript/language.js";
import { parseInTime, TOO_SLOW } from "./index.js";

/** Each level doubles the time that TypeScript's parser takes. */
const STUCK = `const x = ${"async (a = ".repeat(60)}1${")".repeat(60)};\n`;
const DIAGRAM = lines("classDiagram", "Hive : frames", "Hive : gone()", "Yard : hives", "Yard : lost()");
const YARD = "export class Yard { hives = 0; }";

async function check(dir) {
  const { stdout } = await cli(dir, ["check", "--format", "json"], { timeout: 110_000 });
  return JSON.parse(stdout);
}

test("work is ended at its deadline, and its own result or error comes through before that", () => {
  expect(() => parseInTime(() => /(a+)+b/.test("a".repeat(99)), Date.now() + 20)).toThrow(TOO_SLOW);
  expect(parseInTime(() => 7)).toBe(7);
  expect(() => parseInTime(() => JSON.parse("{"))).toThrow(/JSON/);
});

test("a file that sticks is unknown, as is an old version that does, and the rest is checked", async () => {
  const hive = (members, more = "") => ({ "hive.ts": `export class Hive { ${members} }\n${more}` });
  const rest = { "yard.ts": YARD, "diagrams/a.mmd": DIAGRAM };
  const past = await evolved({ ...rest, ...hive("frames = 0; gone() {}", STUCK) }, hive("frames = 0;"));
  const [now, once] = await Promise.all([check(project({ ...rest, ...hive("frames = 0;", STUCK) })), check(past)]);
  expect(brief(now.findings)).toEqual(["missing-member Yard.lost"]);
  expect(JSON.stringify(now)).toContain(TOO_SLOW);
  expect(brief(once.findings)).toEqual(["missing-member Hive.gone", "missing-member Yard.lost"]);
});

test("a Mermaid diagram that sticks is an error, and the next one is checked", async () => {
  const stuck = `classDiagram\nclass Hive${" {\n ".repeat(200_000)}`;
  const { findings } = await check(
    project({ "a.mmd": stuck, "b.mmd": lines("classDiagram", "Yard : hives", "Yard : lost()"), "yard.ts": YARD }),
  );
  expect(findings).toMatchObject([
    { rule: "syntax", message: expect.stringContaining(TOO_SLOW) },
    { subject: "Yard.lost" },
  ]);
});

test("a diagram of a file that could not be parsed is not taken for an illustration", async () => {
  const hive = `export class Hive {}\nx = ${"[".repeat(100_000)}`;
  expect(await findingsOf({ "hive.ts": hive, "diagrams/a.mmd": lines("classDiagram", "Hive : frames") })).toEqual([]);
});

test("a parse that broke off leaves nothing behind for the next file", async () => {
  const good = { path: "a.ts", text: "x = (a = 1) => {}; class Hive {}" };
  const expected = await extract(good);
  await expect(async () => extract({ path: "b.ts", text: `x = (a = 1); ${"[".repeat(100_000)}` })).rejects.toThrow(
    /stack/,
  );
  expect(await extract(good)).toEqual(expected);
});

test("an import that sticks is ended, and leaves the board as it was", async () => {
  const { call } = await kernelIn(project(), { tools: ["er"] });
  const { id: projectId } = await call("create_project", { name: "Yard" });
  const { id: whiteboardId } = await call("create_whiteboard", { projectId, name: "Main" });
  const content = Array.from({ length: 20_000 }, (_, n) => `create table t${n} (id int);`).join("\n");
  // Each look at the clock finds the whole limit spent.
  let now = Date.now();
  const clock = jest.spyOn(Date, "now").mockImplementation(() => (now += 20_000));
  const outcome = await call("import_schema", { whiteboardId, content }).catch(({ message }) => message);
  clock.mockRestore();
  expect(outcome).toContain(`Nothing was imported, since ${TOO_SLOW}`);
  await call("import_schema", { whiteboardId, content: "create table hives (id int);" });
  expect(JSON.stringify(await call("get_board", { whiteboardId }))).not.toMatch(/\bt1\b/);
});
