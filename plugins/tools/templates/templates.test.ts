import fs from "node:fs";
import path from "node:path";
import { connect, drawnText, kernelIn, project, puml } from "../../../cli/e2e/harness.js";

test("every built-in template draws its names, keywords too", async () => {
  const server = await connect(project());
  for (const { template, formats } of (await server.call("diagrams_list_templates")).built_in) {
    for (const [format, entities] of formats.flatMap((each) => [
      [each, ["Till", "Bank"]],
      [each, ["end", "note"]],
    ])) {
      const { source: content, title } = await server.call("diagrams_template", {
        template,
        format,
        entities,
        title: " My\n %date() shop ",
      });
      expect(title).toBe("My %date() shop");
      expect(await drawnText(server, { content })).toMatch(new RegExp(`(?=.*${entities[0]})(?=.*${entities[1]})`));
    }
  }
});

const section = (source, entity = "node {{name}}") => JSON.stringify({ puml: { source, entity } });

test.each([
  [section(puml("{{name}}")), /\{\{name\}\} in its "source"/],
  [section(puml("}}")), /\}\} in its "source"/],
  [section("{{entities}}"), /does not give a plantuml diagram/],
  [section(puml("{{entities}}".repeat(2000)), "x".repeat(2000)), /over 1000000 characters/],
  ['{"mermaid":{"source":"a","entity":"b"}}', /no "puml" section/],
  ['{"pum":{}}', /Unknown key "pum"/],
  ["{", /not JSON/],
  [Buffer.from([0x7b, 0xff]), /not UTF-8/],
  [" ".repeat(70_000), /65536 bytes/],
])("a broken custom template is named: %#", async (content, message) => {
  const { call } = await kernelIn(project({ ".diagrams-templates/t.json": content }));
  await expect(
    call("diagrams_template", { template: "custom", custom_template: "t", entities: ["A"] }),
  ).rejects.toThrow(message);
});

test("custom templates expand once, with a BOM too, and links are neither read nor listed", async () => {
  const dir = project({
    ".diagrams-templates/t.json": `\uFEFF${section(puml("title {{title}}", "{{entities}}"))}`,
    ".diagrams-templates/no id.json": "",
  });
  fs.symlinkSync("t.json", path.join(dir, ".diagrams-templates/link.json"));
  const { call } = await kernelIn(dir);
  const fill = (id, entities = ["A"]) =>
    call("diagrams_template", { template: "custom", custom_template: id, entities, title: "$& {{entities}}" });
  expect((await fill("t")).source).toBe(puml("title $& {{entities}}", "node A"));
  await expect(fill("link")).rejects.toThrow(/symbolic link/);
  await expect(fill("t", ["A", "9lives"])).rejects.toThrow(/"9lives"/);
  await expect(fill(undefined)).rejects.toThrow(/custom_template/);
  expect(await call("diagrams_list_templates")).toMatchObject({
    custom: [{ custom_template: "t" }],
    entries_scanned: 3,
  });
});
