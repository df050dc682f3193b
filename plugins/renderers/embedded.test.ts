import fs from "node:fs";
import path from "node:path";
import { decode } from "fast-png";
import { cli, connect, drawnText, lines, project, puml, read, write } from "../../cli/e2e/harness.js";

const SOURCES = {
  "embedded-plantuml": puml("Äpfel -> Birne : pay"),
  "embedded-mermaid": "flowchart TD\nÄpfel -->|pay| Birne",
};
const tangle = (size) =>
  puml(...Array.from({ length: size }, (_, n) => `C${n % 97} --> C${(n * n + 7 * n) % 89} : ${n}`));

test.each(Object.entries(SOURCES))("%s draws SVG, PNG and text with nothing installed", async (renderer, content) => {
  const server = await connect(project());
  expect(await drawnText(server, { content })).toMatch(/Äpfel.*Birne|Birne.*Äpfel/);
  const png = await server.raw("diagrams_render", { content });
  expect(png.structuredContent).toBeUndefined();
  expect(JSON.parse(png.content[1].text)).toMatchObject({ rendered_with: renderer, format: "png" });
  const { data } = decode(Buffer.from(png.content[0].data, "base64"));
  expect([data[0], data.some((value) => value < 80)]).toEqual([255, true]);
  expect((await server.raw("diagrams_render", { content, format: "text" })).content[0].text).toMatch(/│ *Birne *│/);
});

test("a syntax error gives its line in the file, and never a picture", async () => {
  const server = await connect(
    project({
      "diagrams/a.md": lines("# A", "```mermaid", "classDiagram", "A <|--", "```"),
      "diagrams/b.puml": puml("class A", "!include part.iuml"),
      "diagrams/part.iuml": lines("class B", "B ~~?> !"),
    }),
  );
  expect(await server.refused("diagrams_render", { relative_path: "a.md" })).toMatch(/line 4/);
  expect(await server.refused("diagrams_render", { relative_path: "b.puml" })).toMatch(/line 2 of diagrams\/part.iuml/);
  expect(await server.call("diagrams_inspect", { relative_path: "b.puml" })).toMatchObject({ valid: false });
});

test("a PlantUML picture does not depend on what was drawn before", async () => {
  // The engine remembers the last type only for ten lines or more, and these would also pass for classes.
  const arrows = Array.from({ length: 12 }, (_, n) => `A${n} --> A${n + 1} : step`);
  const server = await connect(project());
  const lastBoxes = async (...body) => (await drawnText(server, { content: puml(...body) })).match(/A12/g).length;
  // A sequence has each participant at its head and at its foot.
  expect([await lastBoxes("class A0", ...arrows), await lastBoxes(...arrows)]).toEqual([1, 2]);
});

test("a label that quotes the engine's error is drawn", async () => {
  const content = puml("A -> B : [From textarea (line 2) ]");
  expect(await drawnText(await connect(project()), { content })).toContain("[Fromtextarea(line2)]");
});

test("a change to an included file is drawn at once", async () => {
  const dir = project({ "diagrams/a.puml": puml("!include part.iuml"), "diagrams/part.iuml": "class Before" });
  const server = await connect(dir);
  expect(await drawnText(server, { relative_path: "a.puml" })).toContain("Before");
  write(dir, { "diagrams/part.iuml": "class After" });
  expect(await drawnText(server, { relative_path: "a.puml" })).toContain("After");
});

test("C4 is drawn offline", async () => {
  const content = puml(
    "!include <C4/C4_Container>",
    'Person(u, "Buyer")',
    'System_Boundary(s, "Shop") {',
    'ContainerDb(d, "Orders", "SQL")',
    "}",
    'Rel(u, d, "reads", "TLS")',
    "SHOW_LEGEND()",
  );
  const drawn = await drawnText(await connect(project()), { content });
  expect(["Buyer", "Shop", "Orders", "[SQL]", "reads", "[TLS]"].filter((word) => !drawn.includes(word))).toEqual([]);
});

test("a wide picture is scaled to what clients take", async () => {
  const content = `flowchart LR\n${Array.from({ length: 60 }, (_, n) => `Node${n}`).join(" --> ")}`;
  const result = await (await connect(project())).raw("diagrams_render", { content });
  expect(decode(Buffer.from(result.content[0].data, "base64")).width).toBe(2000);
  expect(JSON.parse(result.content[1].text).warnings).not.toEqual([]);
});

test("a stuck engine is stopped by its timeout or by cancelling, and the next call works", async () => {
  const config = { plugins: [["embedded-plantuml", { timeoutMs: 6000 }]] };
  const server = await connect(project({ ".diagramsrc.json": JSON.stringify(config) }));
  expect(await server.refused("diagrams_render", { content: tangle(3000) })).toMatch(/timed out after 6000 ms/);
  await expect(
    server.raw("diagrams_render", { content: tangle(3001) }, { signal: AbortSignal.timeout(300) }),
  ).rejects.toThrow();
  expect(await drawnText(server, { content: puml("class Next") })).toContain("Next");
});

test("an exported page holds the picture as an image, and the source as text", async () => {
  const dir = project({ "diagrams/a&b.puml": puml("class A", "' </pre><script>alert(1)</script>") });
  const server = await connect(dir);
  const input = { relative_path: "a&b.puml", output_path: "out/a.html" };
  const { bytes } = await server.call("diagrams_save_export", input);
  const html = read(dir, "diagrams/out/a.html");
  expect(Buffer.byteLength(html)).toBe(bytes);
  expect(html).toMatch(/<title>a&(?:amp|#38);b.puml[^]*<img [^>]*data:image\/svg\+xml;base64,[^]*<details/);
  expect(html).not.toMatch(/<script|<svg/);
  expect(await server.refused("diagrams_save_export", input)).toMatch(/out\/a.html/);
  await server.refused("diagrams_save_export", { ...input, output_path: "../a.html" });
  const { content } = await server.raw("diagrams_export", { relative_path: "a&b.puml", include_source: false });
  expect(content[0].text).not.toContain("<details");
});

test("one bad diagram does not stop a folder", async () => {
  const dir = project({ "d/a.mmd": "classDiagram\nA <|--", "d/b.mmd": 'pie\n"x": 1', "d/b.puml": puml("class B") });
  const { exitCode, stderr } = await cli(dir, ["render", "d", "--out", "out"]);
  expect([exitCode, fs.readdirSync(path.join(dir, "out")).sort()]).toEqual([1, ["b.mmd.svg", "b.puml.svg"]]);
  expect(stderr).toMatch(/d\/a.mmd: Syntax error at line 2/);
});

test("doctor tries each dialect's renderer", async () => {
  const { exitCode, stdout } = await cli(project(), ["doctor"]);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/mmdc \(not available\)[^]*works, with embedded-plantuml[^]*works, with embedded-mermaid/);
});
