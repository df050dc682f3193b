import fs from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { bin, installed, median, medianTime, ms, ratio, runNode, scratch, startServer, timed } from "./measure.js";

/** Twenty classes. `salt` makes each text new to the cache. */
const body = (salt) =>
  Array.from(
    { length: 20 },
    (_, n) => `class C${n} {\n+id${salt}: int\n+run()\n}\n${n ? `C${n >> 1} <|-- C${n}` : ""}`,
  ).join("\n");
const mermaid = (salt) => `classDiagram\n${body(salt)}\n`;
const plantuml = (salt) => `@startuml\n${body(salt)}\n@enduml\n`;

export default async function* rendering() {
  const cwd = scratch();
  const files = {
    ".diagramsrc.json": '{"renderers":["embedded-mermaid","embedded-plantuml"]}',
    "browser.json": JSON.stringify({ executablePath: installed("chromium"), args: ["--no-sandbox"] }),
    "a.mmd": mermaid(""),
    "a.puml": plantuml(""),
  };
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(cwd, name), text);
  const server = await startServer({ cwd });
  const draw = (content) => server.call("diagrams_render", { content, format: "svg" });
  const warm = (diagram) => medianTime(41, (run) => draw(diagram(run)));
  /** In turns, so that a busy moment costs both the same. */
  async function cold(file, command, ...args) {
    const [ours, theirs] = [[], []];
    for (let run = 0; run < 9; run += 1) {
      ours.push(await timed(() => execa(process.execPath, [bin, "render", "--force", file], { cwd })));
      theirs.push(await timed(() => execa(command, args, { cwd })));
    }
    return { own: median(ours), peer: median(theirs) };
  }

  if (installed("mmdc")) {
    const { own, peer } = await cold("a.mmd", "mmdc", "-i", "a.mmd", "-o", "peer.svg", "-p", "browser.json");
    yield ratio("Mermaid from a running server, against mmdc", await warm(mermaid), peer, 0.02);
    yield ratio("Mermaid from the command line, against mmdc", own, peer, 0.15);
  } else yield { skipped: "mmdc is not on PATH" };
  if (installed("plantuml")) {
    const { own, peer } = await cold("a.puml", "plantuml", "-tsvg", "a.puml");
    yield ratio("PlantUML from a running server, against plantuml", await warm(plantuml), peer, 0.08);
    yield ratio("PlantUML from the command line, against plantuml", own, peer, 0.7);
  } else yield { skipped: "plantuml is not on PATH" };

  fs.mkdirSync(path.join(cwd, "many"));
  for (let n = 0; n < 200; n += 1) fs.writeFileSync(path.join(cwd, "many", `${n}.puml`), plantuml(n));
  const folder = () => runNode([bin, "render", "many"], { cwd });
  const [first, again] = [await folder(), await folder()];
  yield {
    what: "cores at work while a folder of 200 diagrams is drawn",
    value: first.processorTime / first.time,
    detail: `${ms(first.time)}, in ${Math.round(first.megabytes)} MB`,
  };
  yield ratio("that folder again, with nothing changed", again.time, first.time, 0.1);

  for (let run = 0; run < 1000; run += 1) await draw((run % 2 ? mermaid : plantuml)(`x${run}`));
  yield {
    what: "resident memory after 1,000 pictures",
    value: await server.residentMegabytes(),
    atMost: 500,
    unit: " MB",
  };
  await server.client.close();
}
