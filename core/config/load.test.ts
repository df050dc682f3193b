import path from "node:path";
import { project } from "../../cli/e2e/harness.js";
import { loadConfig } from "./load.js";

test.each([
  ["package.json", '\uFEFF{"diagrams":{"diagramsDir":"art"}}'],
  [".diagramsrc", "diagramsDir: art\r\n"],
  [".config/diagramsrc.json", '{"diagramsDir":"art"}'],
])("a config is found in %s, past files that hold none", async (name, text) => {
  const dir = project({ "package.json": "{}", ".diagramsrc.yml": "# nothing\n", ".diagramsrc.js/x": "", [name]: text });
  expect(await loadConfig(dir)).toMatchObject({ file: path.join(dir, name), config: { diagramsDir: "art" } });
});

test("$import lays a config over others", async () => {
  const dir = project({
    ".diagramsrc.json": '{"$import":["team/a.yaml"],"diagramsDir":"own","exclude":["x"],"rules":{"undrawn":"off"}}',
    "team/a.yaml": "$import: b.json\nexclude: [a]\nrules: { missing-member: warning }",
    "team/b.json": '{"diagramsDir":"theirs","exclude":["b"]}',
  });
  expect((await loadConfig(dir)).config).toMatchObject({
    diagramsDir: "own",
    exclude: ["b", "a", "x"],
    rules: { undrawn: "off", "missing-member": "warning" },
  });
});

test.each([
  ['{"$import":".diagramsrc.json"}', /\.diagramsrc\.json.*imports itself/],
  ['{"$import":"gone.json"}', /gone\.json could not be loaded/],
  ['{"$import":1}', /\$import takes a path/],
  ['{"$import":"a.toml"}', /a\.toml.*not \.toml/],
])("a bad import is named: %s", async (text, message) => {
  await expect(loadConfig(project({ ".diagramsrc.json": text, "a.toml": "a = 1" }))).rejects.toThrow(message);
});
