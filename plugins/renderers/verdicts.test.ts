import { connect, kernelIn, project, puml, write } from "../../cli/e2e/harness.js";

/** A server whose engine has too little time to start, so that only a kept verdict can answer. */
function hurried(dir) {
  write(dir, { ".diagramsrc.json": JSON.stringify({ plugins: [["embedded-plantuml", { timeoutMs: 1 }]] }) });
  return connect(dir);
}
const said = async (server, relative_path) =>
  (await server.call("diagrams_inspect", { relative_path })).diagnostics.map(
    ({ severity, line, message }) => `${severity} ${line} ${message}`,
  );

test("a verdict outlives the process, until the diagram or an include changes", async () => {
  const dir = project({
    "diagrams/good.puml": puml("!include part.iuml"),
    "diagrams/part.iuml": "A -> B",
    "diagrams/bad.puml": puml("A -> B", "B ~~?> !"),
    "diagrams/sketch.puml": puml("salt", "{", "[OK]", "}"),
  });
  const all = (server) => Promise.all(["good.puml", "bad.puml", "sketch.puml"].map((name) => said(server, name)));
  const first = await all(await connect(dir));
  expect(first).toEqual([[], [expect.stringMatching(/^error 3 /)], [expect.stringMatching(/^info 1 .*salt/)]]);
  const server = await hurried(dir);
  expect(await all(server)).toEqual(first);

  write(dir, { "diagrams/moved.puml": `\n\n${puml("A -> B")}`, "diagrams/part.iuml": "A -> C" });
  expect(await said(server, "moved.puml")).toEqual([]);
  expect(await said(server, "good.puml")).toEqual([expect.stringMatching(/^info 1 .*timed out/)]);
});

test("a timeout is not kept, and a refusal cites the place where the text now stands", async () => {
  const bad = puml("A -> B", "B ~~?> !");
  const dir = project({ "diagrams/a.puml": bad, "diagrams/b.puml": `\n\n${bad}` });
  expect(await said(await hurried(dir), "a.puml")).toEqual([expect.stringMatching(/^info 1 .*timed out/)]);
  write(dir, { ".diagramsrc.json": "{}" });
  const server = await connect(dir);
  expect(await said(server, "a.puml")).toEqual([expect.stringMatching(/^error 3 /)]);
  expect(await said(server, "b.puml")).toEqual([expect.stringMatching(/^error 5 /)]);
});

test("another version of the engine is asked again, and one with no version every time", async () => {
  const dir = project();
  const asked = [];
  for (const version of ["1", "1", "2", undefined, undefined]) {
    const renderer = {
      name: "judge",
      dialects: ["plantuml"],
      formats: [],
      render: () => Promise.reject(new Error("It only judges.")),
      validate: async () => (asked.push(version), []),
      ...(version && { version: () => version }),
    };
    const apply = ({ hooks }) => hooks.renderers.tap("judge", (all) => all.add(renderer));
    const host = await kernelIn(dir, { plugins: [{ name: "embedded-plantuml", apply }] });
    await host.validate(host.draft(puml("A -> B")));
  }
  expect(asked).toEqual(["1", "2", undefined, undefined]);
});

test("the engine does not judge a diagram whose include was left out", async () => {
  const host = await kernelIn(project());
  const diagnostics = await host.validate(host.draft(puml("!include http://127.0.0.1/shapes.puml", "Shape(a)")));
  expect(diagnostics).toEqual([{ severity: "info", line: 1, message: expect.stringMatching(/left out/) }]);
});
