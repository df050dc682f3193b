import path from "node:path";
import { brief, cli, connect, lines, project, puml, read, repository } from "./harness.js";

const configOf = (...body) => ({ "diagrams.config.mjs": lines(...body) });

test("the tool list suits every client", async () => {
  const { tools, client } = await connect(project());
  expect(client.getInstructions()).toContain("diagrams_check_project");
  expect(tools.length).toBeLessThanOrEqual(20);
  for (const { inputSchema, description } of tools) {
    expect(inputSchema).toMatchObject({ type: "object", additionalProperties: false });
    expect(JSON.stringify(inputSchema)).not.toMatch(/"(?:anyOf|oneOf|\$ref)"/);
    expect(description.length).toBeLessThan(1024);
  }
});

test("an outside dialect, renderer, rule and tool work with the built-in features", async () => {
  const dir = project({
    "src/a.ts": "export class Cart {}\nexport class tax {}",
    "diagrams/a.names": "Cart\ntax\nGone\n",
    ...configOf(`
      import { defineTool, emptyModel, newEntity, rangesIn, READ_ONLY, reply, Type } from ${JSON.stringify(new URL("../../dist/index.js", import.meta.url))};
      const parse = (source) => ({
        ...emptyModel("class"),
        entities: [...source.text.matchAll(/\\w+/g)].map(({ 0: id, index }) =>
          newEntity({ id, kind: "class", range: rangesIn(source)({ start: index, end: index + id.length }) })),
      });
      export default { plugins: [{ name: "team", apply(host) {
        const { hooks } = host;
        hooks.dialects.tap("team", (all) => all.add({ name: "names", extensions: [".names"], checkShape: () => undefined, parse }));
        hooks.renderers.tap("team", (all) => all.add({ name: "shout", dialects: ["names"], formats: ["text"],
          render: async ({ inlined }) => ({ bytes: Buffer.from(inlined.text.toUpperCase()), warnings: [] }) }));
        hooks.rules.tap("team", (all) => all.add({ name: "capitals", severity: "warning", description: "Capitals.",
          *check({ resolved }) { for (const { entity } of resolved) if (/^[a-z]/.test(entity.id)) yield { subject: entity.id, message: "Small.", at: entity.range }; } }));
        hooks.tools.tap("team", (all) => all.add(defineTool({ name: "count", title: "Count", description: "Counts.",
          input: Type.Object({ of: Type.String() }), annotations: READ_ONLY,
          run: async ({ of }) => (await host.parse(await host.workspace.read(of))).entities.length,
          present: (count) => reply(String(count), { count }) })));
      } }] };`),
  });
  const server = await connect(dir);
  expect(brief((await server.call("diagrams_check_project")).findings)).toEqual([
    "capitals tax",
    "missing-entity Gone",
  ]);
  const { content } = await server.raw("diagrams_render", { relative_path: "a.names", format: "text" });
  expect(content[0].text).toBe("CART\nTAX\nGONE\n");
  expect(await server.call("count", { of: "a.names" })).toEqual({ count: 3 });
});

test("the example language plugin is loaded from a config", async () => {
  const { stdout } = await cli(path.join(repository, "examples/plugin-protobuf/sample"), ["check", "--format", "json"]);
  const { diagrams, findings } = JSON.parse(stdout);
  expect(diagrams[0].coverage.verified).toBeGreaterThan(5);
  expect(brief(findings)).toEqual([]);
});

test("hooks veto, observe and modify; what a plugin logs or throws never breaks the protocol", async () => {
  const dir = project({
    "src/a.ts": "export class A {}",
    "diagrams/a.puml": puml("class A", "class B"),
    ...configOf(`
      export default { plugins: [{ name: "noisy", apply({ hooks }) {
        console.log("applied");
        hooks.beforeWrite.tap("noisy", async ({ path }) => { await null; if (path.endsWith("a.puml")) throw new Error("frozen"); });
        hooks.afterWrite.tap("noisy", ({ path }) => console.log("wrote", path));
        hooks.modifyFindings.tap("noisy", (event) => ({ ...event, findings: event.findings.map((each) => ({ ...each, subject: "X" })) }));
      } }] };`),
  });
  const server = await connect(dir);
  expect(await server.refused("diagrams_delete", { relative_path: "a.puml" })).toMatch(/"noisy".*frozen/);
  expect(read(dir, "diagrams/a.puml")).toContain("class B");
  await server.call("diagrams_create", { relative_path: "b.puml", content: puml("class A") });
  expect(brief((await server.call("diagrams_check_project")).findings)).toEqual(["missing-entity X"]);
  expect(server.stderr()).toMatch(/applied[^]*wrote diagrams\/b.puml/);
  expect(server.protocolErrors).toEqual([]);
});

test.each([
  ["export default { plugin: [] }", /Unknown option "plugin".*"plugins"/],
  ["export default {", /diagrams.config.mjs could not be loaded/],
  ['export default { plugins: ["./nowhere.js"] }', /"\.\/nowhere.js" could not be loaded/],
  ['export default { rules: { "missing-membr": "off" } }', /"missing-member"/],
  ['export default { plugins: [["mmdc", { timeoutMs: "x" }]] }', /"mmdc".*timeoutMs/],
])("a broken config is named by the command line and by every call: %s", async (config, message) => {
  const dir = project(configOf(config));
  expect(await cli(dir, ["list"])).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(message) });
  expect((await cli(dir, ["list", "--no-config"])).exitCode).toBe(0);
  expect(await (await connect(dir)).refused("diagrams_list")).toMatch(message);
});

test.each(["{}", "\uFEFF{}", "{ broken", '{"bin":{"diagrams":"x"}}'])(
  "a package.json that holds no config is passed over: %s",
  async (manifest) => {
    expect((await cli(project({ "package.json": manifest }), ["list"])).exitCode).toBe(0);
  },
);

test("a flag beats a variable, which beats the config", async () => {
  const [a, b] = [project(configOf('export default { diagramsDir: "from-config" }')), project()];
  const rootOf = async (options) => (await (await connect(b, options)).call("diagrams_list")).diagrams_root;
  expect(await rootOf({ env: { PROJECT_ROOT: a, DIAGRAMS_DIR: "" } })).toBe(path.join(a, "from-config"));
  expect(await rootOf({ env: { PROJECT_ROOT: a, DIAGRAMS_DIR: "env" } })).toBe(path.join(a, "env"));
  expect(await rootOf({ env: { PROJECT_ROOT: a }, args: ["--project-root", b] })).toBe(path.join(b, "diagrams"));
});

test("it refuses to scan a home folder that nobody chose", async () => {
  const dir = project();
  expect(
    await (await connect(dir, { env: { HOME: dir, USERPROFILE: dir } })).refused("diagrams_check_project"),
  ).toMatch(/PROJECT_ROOT/);
});

test("the example config is valid", async () => {
  const { exitCode, stderr } = await cli(project(), [
    "list",
    "--config",
    path.join(repository, "diagrams.config.example.js"),
  ]);
  expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: "No diagrams were found.\n" });
});
