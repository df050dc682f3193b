import fs from "node:fs";
import path from "node:path";
import { bin, coldCache, medianTime, openProject, ratio, runNode, scratch } from "./measure.js";

const GRAPH = "graph TD\n  a --> b\n";
const WORDS = "Each frame is lifted out, brushed and weighed before it goes back in.";
const repeated = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join("");
const fence = `\`\`\`mermaid\n${GRAPH}\`\`\`\n`;
const notebook = (cells) =>
  JSON.stringify({ cells: cells.map((text) => ({ cell_type: "markdown", source: text.split(/(?<=\n)/) })) }, null, 1);

/** Each makes a file of about 3 MB from 40,000 lines. */
const SHAPES = {
  "A Markdown list": ["a.md", (count) => `${repeated(count, (n) => `- ${n} ${WORDS}\n`)}\n${fence}`],
  "One Markdown paragraph": ["a.md", (count) => `${repeated(count, () => `${WORDS}\n`)}\n${fence}`],
  "Quotes with no blank line between": [
    "a.md",
    (count) => `${repeated(count / 2, () => `> ---\n${WORDS}\n`)}\n${fence}`,
  ],
  "MkDocs tabs, each with a diagram": [
    "a.md",
    (count) => repeated(count / 8, () => `=== "A"\n\n${`${WORDS}\n\n${fence}`.replace(/^(?=.)/gm, "    ")}\n`),
  ],
  AsciiDoc: ["a.adoc", (count) => `${repeated(count, () => `* ${WORDS}\n`)}\n[mermaid]\n----\n${GRAPH}----\n`],
  reStructuredText: ["a.rst", (count) => `${repeated(count, () => `- ${WORDS}\n`)}\n.. mermaid::\n\n  graph TD\n`],
  HTML: ["a.html", (count) => `<ul>${repeated(count, () => `<li>${WORDS}\n`)}</ul><pre class="mermaid">${GRAPH}</pre>`],
  "A notebook": [
    "a.ipynb",
    (count) => notebook(Array.from({ length: count / 8 }, () => `${WORDS}\n`.repeat(4) + fence)),
  ],
};
const PAGES = 5000;

export default async function* documents() {
  const root = scratch();
  const kernel = await openProject(root);
  for (const [name, [file, make]] of Object.entries(SHAPES)) {
    const timeOf = (count) => {
      fs.writeFileSync(path.join(root, file), make(count));
      return medianTime(5, async () => {
        const { diagrams } = await kernel.workspace.open(`project:${file}`);
        if (diagrams.length === 0) throw new Error(`${name}: no diagram was found`);
      });
    };
    yield ratio(`${name}: 40,000 lines, against 4,000`, await timeOf(40_000), await timeOf(4000), 20);
  }
  await kernel.close();

  const [site, bare] = [scratch(), scratch()];
  for (const folder of [site, bare]) fs.writeFileSync(path.join(folder, "a.mmd"), GRAPH);
  const page = `<meta name="generator" content="site"><pre class="mermaid">${GRAPH}</pre>${`<p>${WORDS}`.repeat(300)}`;
  for (let n = 0; n < PAGES; n += 1) fs.writeFileSync(path.join(site, `${n}.html`), page);
  // A file that has just changed is not remembered.
  await new Promise((resolve) => setTimeout(resolve, 2500));
  const env = coldCache();
  const checkTime = (cwd) => medianTime(5, () => runNode([bin, "check"], { cwd, env }));
  yield ratio(
    "A cached check beside 5,000 generated pages, against none",
    await checkTime(site),
    await checkTime(bare),
    1.5,
  );
}
