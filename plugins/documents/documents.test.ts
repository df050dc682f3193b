import fs from "node:fs";
import path from "node:path";
import { change, check, evolved, fix, git, textAt } from "../../cli/e2e/checking.js";
import { editorIn } from "../../cli/e2e/editing.js";
import { brief, cli, kernelIn, lines, project, puml, read } from "../../cli/e2e/harness.js";

const under = (margin, body) => body.map((line) => margin + line);
const entities = (body) => body.map((line) => line.replaceAll("<", "&lt;"));
const cells = (...sources) => ({
  cells: [
    { cell_type: "code", source: ["```mermaid\n", "classDiagram\n", "class Hive {\n", "+gone()\n", "}\n", "```"] },
    ...sources.map((source) => ({ cell_type: "markdown", metadata: {}, source })),
  ],
  nbformat: 4,
});
const fenced = (body) => ["# Étude", "", "```mermaid", ...body, "```"].join("\n");
const asLines = (text) => text.split(/(?<=\n)/);
const ascii = (json) => json.replace(/[é<É]/g, (char) => `\\u00${char.charCodeAt(0).toString(16)}`);

/** Each host: its file's name, and its text around the lines of a Mermaid diagram. */
const HOSTS = {
  Markdown: ["a.md", (body) => lines("> - Model", ">", ...under(">   ", ["```mermaid", ...body, "```"]))],
  "Azure DevOps": ["a.md", (body) => lines("Model:", "::: mermaid", ...body, ":::", "", "End.")],
  MyST: ["a.md", (body) => lines("::::{note}", ":::{mermaid}", ":align: center", ...body, ":::", "::::")],
  "a MkDocs tab in an admonition": [
    "a.md",
    (body) => lines('???+ note "Model"', "", '    === "One"', "", ...under("        ", ["```mermaid", ...body, "```"])),
  ],
  "a fence under a tag": ["a.md", (body) => lines("<center>", "```mermaid", ...body, "```", "</center>")],
  MDX: ["a.mdx", (body) => lines("<Tabs>", "  <Tab>", "", ...under("    ", ["```mermaid", ...body, "```"]), "</Tabs>")],
  "HTML in Markdown": ["a.md", (body) => lines("Text", '<div class="mermaid">', ...entities(body), "</div>")],
  Quarto: ["a.qmd", (body) => lines("```{mermaid}", "%%| label: fig-a", ...body, "```")],
  "R Markdown": ["a.Rmd", (body) => lines("```{mermaid, echo=FALSE}", ...body, "```")],
  AsciiDoc: ["a.adoc", (body) => lines("Yard", "----", "", "[mermaid#a,yard]", ".Title", "....", ...body, "....")],
  "an AsciiDoc table": [
    "a.adoc",
    (body) => lines("|===", "a|[mermaid]", "--", ...body.map((line) => line.replaceAll("|", "\\|")), "--", "|==="),
  ],
  reStructuredText: [
    "a.rst",
    (body) => lines(".. note::", "", "   - .. mermaid::", "        :alt: A", "", ...under("\t", body), "", "End."),
  ],
  HTML: [
    "a.html",
    (body) => lines("<p>A", "<PRE id=a class='x mermaid'>", ...under("    ", entities(body)), "  </PRE>"),
  ],
  "HTML that touches its tags": ["a.htm", (body) => `<pre class="mermaid">${entities(body).join("\n")}</pre>`],
  Jupyter: ["a.ipynb", (body) => JSON.stringify(cells(asLines(fenced(body))), null, 1)],
  "Jupyter in ASCII": ["a.ipynb", (body) => ascii(JSON.stringify(cells(asLines(fenced(body))), null, 2))],
  "Jupyter with a cell in one string": ["a.ipynb", (body) => JSON.stringify(cells(fenced(body)), null, 1)],
  "Jupyter on one line": ["a.ipynb", (body) => JSON.stringify(cells(asLines(fenced(body))))],
  "HTML in Jupyter": [
    "a.ipynb",
    (body) => JSON.stringify(cells(asLines(lines('<pre class="mermaid">', ...entities(body), "</pre>"))), null, 1),
  ],
};
const saved = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;

const model = (method, base = "Box") => [
  "classDiagram",
  `  ${base} <|-- Hive : "é"`,
  "  class Shelf {",
  "    <<interface>>",
  "  }",
  `  Hive : +${method}(é)`,
];
const code = (method, base = "Box") => ({
  "src/hive.ts": `export interface Shelf {}\nexport class ${base} { lid = 1; hinge = 2; open() {} }\nexport class Hive extends ${base} { ${method}(é) {} }\n`,
});
const tables = (...names) => ({
  "db/s.sql": lines(...names.map((name) => `create table ${name} (id int primary key);`)),
});
const boxes = (...names) => ["erDiagram", ...names.flatMap((name) => [`  ${name} {`, "    int id PK", "  }"])];

describe.each(Object.entries(HOSTS))("%s", (_, [file, around]) => {
  test("with a BOM and CRLF, a finding points at its word, and a repair changes no other byte", async () => {
    const dir = await evolved({ ...code("weigh"), [file]: saved(around(model("weigh"))) }, code("weighAll", "Boxed"));
    const { findings } = await check(dir);
    expect(findings.map(({ diagram }) => textAt(dir, diagram))).toEqual(["Box", "weigh"]);
    await fix(dir);
    expect(read(dir, file)).toBe(saved(around(model("weighAll", "Boxed"))));
  });

  test("lines are added as the host spells them", async () => {
    const old = ["hive", "bee", "yard"];
    const dir = await evolved({ ...tables(...old), [file]: around(boxes(...old)) }, tables(...old, "queen"));
    await fix(dir);
    expect(read(dir, file)).toBe(around(boxes(...old, "queen")));
  });

  test("a client reads, replaces and deletes it", async () => {
    const dir = project({ [`diagrams/${file}`]: around(["graph TD", "  a --> b"]) });
    const kernel = await kernelIn(dir);
    const next = ["classDiagram", '  Box <|-- Hive : "a\\b"', "  class Shelf {", "    <<interface>>", "  }"];
    await kernel.call("diagrams_update", { relative_path: `${file}#1`, content: lines(...next) });
    expect((await kernel.workspace.read(file)).text).toBe(lines(...next));
    await kernel.workspace.remove(`${file}#1`, { id: "test", role: "OWNER" });
    expect(await kernel.workspace.open(file)).toMatchObject({ diagrams: [], hints: [] });
    expect(read(dir, `diagrams/${file}`)).not.toMatch(/Shelf/);
  });
});

async function textsIn(file, ...content) {
  const kernel = await kernelIn(project({ [file]: lines(...content) }));
  return (await kernel.workspace.readEach(`project:${file}`)).map(({ text }) => text.trim());
}
const GRAPH = "graph TD";

test.each([
  ["a.md", ["````md", "::: mermaid", GRAPH, ":::", "````", "", "    ::: mermaid", `    ${GRAPH}`, "    :::"]],
  ["a.md", ["```html", '<pre class="mermaid">', GRAPH, "</pre>", "```", `Use \`<pre class="mermaid">${GRAPH}</pre>\``]],
  ["a.md", ["<!--", '<pre class="mermaid">', GRAPH, "</pre>", "-->", "::: mermaid.api", "    options: {}"]],
  ["a.md", ["!!! note", "", "        ```mermaid", `        ${GRAPH}`, "        ```"]],
  ["a.md", ["```{plantuml} other.puml", ":alt: A", "```"]],
  ["a.md", ["```mermaid", '--8<-- "a.mmd"', "```", "```plantuml", "{{#include a.puml}}", "```"]],
  ["a.qmd", ["```{{mermaid}}", GRAPH, "```", "```{mermaid}", "%%| file: a.mmd", "```"]],
  ["a.rst", ["Write::", "", "  .. mermaid::", "", `     ${GRAPH}`]],
  ["a.rst", [".. code-block:: rst", "", "  .. mermaid::", "", `     ${GRAPH}`, "", ".. uml:: a.puml", "  :alt: A"]],
  ["a.rst", ["..", "  .. mermaid::", "", `     ${GRAPH}`, "", ".. old", "  .. uml::", "", "     A -> B"]],
  [
    "a.adoc",
    ["[source]", "-----", "[mermaid]", "----", GRAPH, "----", "-----", "[source,plantuml]", "----", "A", "----"],
  ],
  ["a.adoc", ["////", "[mermaid]", "----", GRAPH, "----", "////", "[plantuml]", "----", "include::a.puml[]", "----"]],
  ["a.html", ['<meta name="generator" content="mkdocs">', `<pre class="mermaid">${GRAPH}</pre>`]],
  [
    "a.html",
    [`<script>x = '<pre class="mermaid">${GRAPH}</pre>'</script><!-- <pre class="mermaid">${GRAPH}</pre> -->`],
  ],
  ["a.html", [`<code><div class="mermaid">${GRAPH}</div></code><div class="mermaid-box">${GRAPH}</div>`]],
  ["a.html", ['<div class="mermaid">{{ chart }}</div><pre class="mermaid">', GRAPH, "{% for a in b %}", "</pre>"]],
  ["a.iuml", ["class Hive"]],
  [
    "a.iuml",
    ["@startuml", "skinparam class {", "Shadowing false", "}", "!procedure $a()", "A -> B", "!endprocedure", "@enduml"],
  ],
  ["a.iuml", ["@startuml", 'Service(a, "A")', "@enduml"]],
])("an example, a copy or a part is no diagram: %s %j", async (file, content) => {
  expect(await textsIn(file, ...content)).toEqual([]);
});

test.each([
  ["a.rst", [".. uml::", "", "   :Wake: early;", "", ".. plantuml::", "   A -> B"], [":Wake: early;", "A -> B"]],
  ["a.adoc", ["ifdef::env-github[]", "[source,mermaid]", "endif::[]", "----", GRAPH, "----"], [GRAPH]],
  ["a.adoc", ['["plantuml", "a"]', "----", "include::b.iuml[]", "A -> B", "----"], ["!include b.iuml\nA -> B"]],
  ["a.md", ['<div class="mermaid">', GRAPH, "", "    a{{b}}", "</div>"], [`${GRAPH}\n\n    a{{b}}`]],
  ["a.md", ["```{uml}", "A -> B", "```"], ["A -> B"]],
])("a diagram is found: %s %j", async (file, content, texts) => {
  expect(await textsIn(file, ...content)).toEqual(texts);
});

test("several diagrams in one fence, and a whole .iuml, are each repaired", async () => {
  const files = (name) => ({
    "a.md": `\`\`\`plantuml\n${puml(`Hive : +${name}()`)}\n${puml("class Hive {", `+${name}()`, "}")}\`\`\`\n`,
    "b.iuml": puml("class Hive {", `${name}()`, "}"),
    "c.puml": puml("!include b.iuml"),
  });
  const dir = await evolved({ ...code("weigh"), ...files("weigh") }, code("weighAll"));
  expect((await check(dir)).diagrams.map(({ address }) => address.slice(8))).toEqual([
    "a.md#1",
    "a.md#2",
    "b.iuml#1",
    "c.puml",
  ]);
  await fix(dir);
  for (const [file, text] of Object.entries(files("weighAll"))) expect(read(dir, file)).toBe(text);
});

test.each([3, 99, 100, 250])("a quoted diagram is found after %i lines that lack their >", async (count) => {
  const page = `> Note\n${"that goes on\n".repeat(count)}> \`\`\`mermaid\n> flowchart TD\n> A --> B\n> \`\`\`\n`;
  const { workspace } = await kernelIn(project({ "diagrams/a.md": page }));
  expect(await workspace.readEach("a.md")).toMatchObject([{ text: "flowchart TD\nA --> B\n", firstLine: count + 3 }]);
});

test("a diagram that cannot be read gets a hint, and prose gets none", async () => {
  const dir = project({
    "a.md": lines("classDiagram", "class Hive"),
    "b.adoc": lines("", "[plantuml]", "----", "include::{root}/a.puml[]", "A -> B", "----"),
    "c.ipynb": lines("{", "<<<<<<< HEAD", '"```mermaid"'),
    "c.md": lines("```mermaid", "graph TD", '--8<-- "part.txt"', "```"),
    "d.md": lines("graph theory, in short"),
    "e.md": lines("architecture", "===="),
  });
  const { stdout, exitCode } = await cli(dir, ["check"]);
  expect([exitCode, ...stdout.trim().split("\n").slice(1)]).toEqual([
    0,
    expect.stringMatching(/^a\.md:1: .*no fence.*```mermaid.*\.mmd/),
    expect.stringMatching(/^b\.adoc:3: .*include/),
    expect.stringMatching(/^c\.ipynb:2: .*JSON/),
    expect.stringMatching(/^c\.md:2: .*include/),
  ]);
});

test.each([
  ["a.rst", (body) => lines("Proposed", "--------", "", ".. mermaid::", "", ...under("  ", body))],
  ["a.adoc", (body) => lines("== Proposed", "", "[mermaid]", "----", ...body, "----")],
  ["a.ipynb", (body) => JSON.stringify(cells(["## Proposed"], ["```mermaid\n", lines(...body), "```"]), null, 1)],
])("a heading makes a plan of a diagram in %s", async (file, around) => {
  const { diagrams } = await check(project({ ...code("weighAll"), [file]: around(model("weigh")) }));
  expect(diagrams).toMatchObject([{ idle: { reason: "history" } }]);
});

test("what is staged, what has changed and what is gone are seen in a notebook", async () => {
  const [file, around] = HOSTS.Jupyter;
  const dir = await evolved({ ...code("weigh"), [file]: around(model("weigh")) });
  change(dir, code("weighAll"));
  expect(brief((await check(dir, { since: "HEAD" })).findings)).toEqual(["missing-member Hive.weigh"]);
  await git(dir, "add", ".");
  change(dir, { [file]: "{}" });
  expect((await cli(dir, ["check", "--staged"])).stdout).toMatch(/a\.ipynb:\d+/);
  for (const paths of [[], ["."]]) {
    const { stdout } = await cli(dir, ["diff", "--since", "HEAD", "--format", "json", ...paths]);
    expect(JSON.parse(stdout).diagrams).toMatchObject([{ status: "removed" }]);
  }
});

test("pages with no diagram crowd out none, and a huge one is no error", async () => {
  const pages = Object.fromEntries([1, 2, 3, 4].map((n) => [`a/${n}.html`, "<p>Hive"]));
  const dir = project({
    ...pages,
    "a/0.ipynb": "",
    "z.mmd": GRAPH,
    "diagrams.config.js": "module.exports = { scan: { maxFiles: 3 } };",
  });
  fs.truncateSync(path.join(dir, "a/0.ipynb"), 60_000_000);
  expect(await check(dir)).toMatchObject({ errors: 0, diagrams: [{ path: "z.mmd" }] });
});

test.each(["reStructuredText", "an AsciiDoc table", "HTML in Markdown", "Jupyter"])(
  "a recipe is filled in %s",
  async (name) => {
    const [file, around] = HOSTS[name];
    const recipe = ["classDiagram", "%% diagrams: generate src"];
    const dir = project({ ...code("weigh"), [file]: around(recipe), "plain.mmd": lines(...recipe) });
    await fix(dir);
    const { text } = await (await kernelIn(dir)).workspace.read(`project:${file}`);
    const filled = (drawn) => drawn.split("\n").filter(Boolean);
    expect(text).toMatch(/Box <\|-- Hive/);
    expect(filled(text)).toEqual(filled(read(dir, "plain.mmd")));
    expect((await check(dir)).findings).toEqual([]);
  },
);

test("an editor marks and repairs the word among a notebook's escapes", async () => {
  const [file, around] = HOSTS["Jupyter in ASCII"];
  const editor = await editorIn(await evolved({ ...code("weigh"), [file]: around(model("weigh")) }, code("weighAll")));
  await editor.open(file, around(model("weigh")));
  await editor.sees(file, ["missing-member weigh"]);
  await editor.apply((await editor.actions(file, "weigh"))[0]);
  expect(editor.textOf(file)).toBe(around(model("weighAll")));
});

test("the page marks the word in the diagram's own text, and it is listed and drawn", async () => {
  const [file, around] = HOSTS["Jupyter on one line"];
  const dir = project({ ...code("weighAll"), [file]: around(model("weigh")) });
  const kernel = await kernelIn(dir);
  const { findings } = await kernel.call("diagrams_page_details", { relative_path: `project:${file}#1` });
  expect(findings.map(({ quote, span }) => quote.text.slice(...span))).toEqual(["weigh"]);
  expect((await cli(dir, ["list"])).stdout).toContain("a.ipynb#1");
  expect((await cli(dir, ["render", file, "--out", "-"])).stdout).toContain("Shelf");
});
