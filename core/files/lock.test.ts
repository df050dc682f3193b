import fs from "node:fs";
import path from "node:path";
import { MAIN, studio, WITH_BOARDS } from "../../cli/e2e/boards.js";
import { connect, eventually, kernelIn, project, puml, read } from "../../cli/e2e/harness.js";

/** Stops its own process after every check, at the very call that PAUSE_AT names. */
const CONFIG = `
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
const [name, ending] = process.env.PAUSE_AT?.split(" ") ?? [];
const real = fs[name];
if (real) fs[name] = (...args) => {
  if (args.some((each) => String(each).endsWith(ending)) && !fs.existsSync("paused")) {
    fs.writeFileSync("paused", "");
    process.kill(process.pid, "SIGSTOP");
  }
  return real(...args);
};
syncBuiltinESMExports();
export default {};`;

/** Makes the call in a process that sleeps until its lock has lapsed and `meanwhile` is done. Gives its outcome. */
async function overtaken(dir, at, [tool, input], meanwhile, options = {}) {
  const server = await connect(dir, { ...options, env: { PAUSE_AT: at } });
  const outcome = server.call(tool, input).then(
    () => "saved",
    ({ message }) => message,
  );
  await eventually(() => expect(fs.existsSync(path.join(dir, "paused"))).toBe(true));
  try {
    for (const name of fs.readdirSync(dir, { recursive: true }))
      if (name.endsWith(".lock")) fs.utimesSync(path.join(dir, name), 0, 0);
    await meanwhile();
  } finally {
    process.kill(server.pid, "SIGCONT");
  }
  return outcome;
}

const update = (line) => ["diagrams_update", { relative_path: "a.puml", content: puml(line) }];

(process.platform === "win32" ? describe.skip : describe)("a holder that is paused after its last check", () => {
  test.each([
    ["replaces", "renameSync a.puml", update("class Late")],
    ["deletes", "unlinkSync a.puml", ["diagrams_delete", { relative_path: "a.puml" }]],
  ])("%s no diagram", async (_, at, late) => {
    const dir = project({ "diagrams.config.mjs": CONFIG, "diagrams/a.puml": puml("class Old") });
    const { call } = await kernelIn(dir);
    expect(await overtaken(dir, at, late, () => call(...update("class Kept")))).toMatch(/paused.*Try again/);
    expect([read(dir, "diagrams/a.puml"), fs.readdirSync(`${dir}/diagrams`)]).toEqual([puml("class Kept"), ["a.puml"]]);
  });

  test.each([
    ["replaces", "renameSync .erd.json", "create_table", { name: "late" }],
    ["deletes", "unlinkSync .erd.json", "delete_whiteboard", { confirmName: "Main" }],
    ["moves", "renameSync .erd.json", "update_whiteboard", { name: "Second" }],
  ])("%s no board", async (_, at, tool, input) => {
    const { dir, call, load, projectId, whiteboardId } = await studio({ "diagrams.config.mjs": CONFIG });
    let second;
    const meanwhile = async () => {
      await call("create_table", { whiteboardId, name: "kept" });
      second = await call("create_whiteboard", { projectId, name: "Second" });
      await call("create_table", { whiteboardId: second.id, name: "too" });
    };
    const outcome = await overtaken(dir, at, [tool, { whiteboardId, ...input }], meanwhile, WITH_BOARDS);
    expect(outcome).toMatch(/paused.*Try again/);
    expect([read(dir, MAIN).includes('"kept"'), Object.keys(await load("", second.id))]).toEqual([true, ["too"]]);
  });
});

test("what an editor saves just before a deletion is kept", async () => {
  const dir = project({ "diagrams/a.puml": puml("class Old") });
  const { call, hooks } = await kernelIn(dir);
  hooks.beforeWrite.tap("editor", () => fs.writeFileSync(`${dir}/diagrams/a.puml`, puml("class Theirs")));
  await expect(call("diagrams_delete", { relative_path: "a.puml" })).rejects.toThrow(/changed by someone else/);
  expect(read(dir, "diagrams/a.puml")).toBe(puml("class Theirs"));
});

(process.platform === "win32" ? test.skip : test)("a link where turns are kept is not followed", async () => {
  const [dir, other] = [project({ "diagrams/a.puml": puml("class Old") }), project({ "notes.txt": "mine" })];
  const { call, hooks } = await kernelIn(dir);
  let turns;
  hooks.beforeWrite.tap(
    "look",
    () => void (turns = fs.readdirSync(`${dir}/diagrams`).find((name) => name.endsWith(".turn"))),
  );
  await call(...update("class A"));
  fs.symlinkSync(other, path.join(dir, "diagrams", turns));
  await call(...update("class B"));
  expect([read(dir, "diagrams/a.puml"), fs.readdirSync(other)]).toEqual([puml("class B"), ["notes.txt"]]);
});
