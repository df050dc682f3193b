import { change, check, evolved, textAt } from "../../cli/e2e/checking.js";
import { cli, lines, project, puml } from "../../cli/e2e/harness.js";

const CODE = {
  "src/canoe.ts": lines(
    'import { Widget } from "some-library";',
    "export class Canoe { paddle() {} }",
    "export class Dial extends Widget {}",
  ),
};

describe("a finding's columns hold the false name", () => {
  const BODY = ["classDiagram", "  class Canoe {", "    +paddle()", "\t+rudder", "  }"];
  const fenced = (margin, first = margin) =>
    lines(`${first}\`\`\`mermaid`, ...[...BODY, "```"].map((line) => margin + line));
  const PLACES = {
    "a file of its own": { "a.mmd": lines(...BODY) },
    "a page": { "a.md": `# Café 🛶\n\n${fenced("")}` },
    "a list": { "a.md": `1. Boats\n\n${fenced("   ")}` },
    "a list's first line": { "a.md": fenced("  ", "- ") },
    "a quotation": { "a.md": fenced("> ") },
    "a quotation in a list": { "a.md": `- Boats\n\n${fenced("  > > ")}` },
    "a line with accents": { "a.puml": puml("class Canoe", "/' café 🛶 '/ Canoe : +rudder") },
    "an included file": { "a.puml": puml("!include b.iuml"), "b.iuml": lines("class Canoe", "Canoe : +rudder") },
    "a file that a page includes": {
      "a.md": lines("> ```plantuml", "> @startuml", "> !include b.iuml", "> @enduml", "> ```"),
      "b.iuml": lines("class Canoe {", "    +rudder", "}"),
    },
  };
  const SAVINGS = [(text) => text, (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`];

  test.each(Object.entries(PLACES))("in %s, also with a BOM and CRLF", async (_where, files) => {
    for (const saved of SAVINGS) {
      const dir = project({ ...CODE, ...Object.fromEntries(Object.entries(files).map(([a, b]) => [a, saved(b)])) });
      const shown = (await check(dir)).findings.map(({ diagram }) => textAt(dir, diagram));
      expect(shown).toEqual(["rudder"]);
    }
  });
});

test.each([
  ["outside", lines("classDiagram", "Dial : turn()"), { outside: 1 }],
  ["ignored", lines("classDiagram", "%% diagrams: ignore Canoe.rudder", "Canoe : rudder"), { ignored: 1 }],
  ["off", lines("classDiagram", "%% diagrams: off", "Canoe : rudder"), { off: 2 }],
  ["unrelated", lines("classDiagram", "Animal <|-- Duck", "Animal <|-- Fish"), { unrelated: 5 }],
  ["owner-missing", lines("classDiagram", "class Canoe", "class Dial", "RaftDeck : planks"), { "owner-missing": 1 }],
  ["prose", lines("sequenceDiagram", "Canoe->>Canoe: drifts along"), { prose: 1 }],
  ["unbound", lines("flowchart LR", "Wake --> Sleep"), { unbound: 3 }],
  ["no-schema", lines("erDiagram", "RIVER"), { "no-schema": 1 }],
  ["unseen", lines("classDiagram", "Oar : blade"), { unseen: 1 }],
])("unverified claims are counted by reason: %s", async (_reason, text, expected) => {
  const dir = project({ ...CODE, "src/oar.ts": "export class Oar { grip() { ", "a.mmd": text });
  const [{ unverified, coverage }] = (await check(dir)).diagrams;
  expect(unverified).toEqual(expected);
  expect(coverage.unverified).toBe(Object.values(expected)[0]);
});

describe("asking the engines", () => {
  const UNDRAWABLE = puml("class Canoe", "start", ":paddle;");

  test("--draw fails a diagram that only the real engine refuses, and --since asks of the changed ones", async () => {
    const dir = await evolved({ "old.puml": UNDRAWABLE, "good.puml": puml("Ann -> Bob : row") });
    const refused = async (...flags) =>
      JSON.parse((await cli(dir, ["check", "--format", "json", ...flags])).stdout).findings.map(
        ({ rule, diagram }) => `${rule} ${diagram.path}:${diagram.line}`,
      );
    change(dir, { "new.md": `# New\n\n\`\`\`plantuml\n${UNDRAWABLE}\`\`\`\n` });
    expect(await refused()).toEqual([]);
    expect(await refused("--since", "HEAD")).toEqual(["syntax new.md:6"]);
    expect(await refused("--draw")).toEqual(["syntax new.md:6", "syntax old.puml:3"]);
  });
});
