import fs from "node:fs";
import path from "node:path";
import { button, downloaded, listed, violationsIn, visitDiagram } from "../../../cli/e2e/browser.js";
import { commit, eventually, lines, puml, write } from "../../../cli/e2e/harness.js";
import { CODE, HIVE_MMD, HIVE_PUML, hives } from "../../../cli/e2e/hives.js";
import { serve } from "../../../cli/e2e/serving.js";

const CALLS = ["Bee ->> Hive : weighFrames()", "Hive ->> Bee : flyHome()", "Bee ->> Hive : weigh()"];
const FILES = {
  "diagrams/classes.mmd": HIVE_MMD,
  "diagrams/classes.puml": HIVE_PUML,
  "diagrams/calls.mmd": lines("sequenceDiagram", ...CALLS),
  "diagrams/calls.puml": puml(...CALLS),
  "diagrams/flow.mmd": lines("flowchart LR", 'a["Call smokeHive()"] --> b["Then flyHome()"]'),
  "diagrams/flow.puml": puml("start", ":Call smokeHive();", ":Then flyHome();", "stop"),
};

async function drifted(files = {}) {
  const dir = hives({ ...FILES, ...files, "src/smoke.ts": "export function smokeHive() { return 1; }\n" });
  await commit(dir);
  fs.rmSync(path.join(dir, "src/smoke.ts"));
  await commit(dir);
  return dir;
}

/** For each mark or shade, the words of the picture that lie inside it, read from a copy of the picture itself. */
function wordsUnder(page, selector) {
  return page.locator(selector).evaluateAll((marks) => {
    const { document } = globalThis;
    const image = document.querySelector(".sheet");
    const { x, y, width, height } = image.getBoundingClientRect();
    const copy = document.body.appendChild(document.createElement("div"));
    copy.attachShadow({ mode: "open" }).innerHTML = decodeURIComponent(image.src.replace(/^[^,]*,/, ""));
    copy.shadowRoot.firstChild.style.cssText = `position:fixed;left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
    const texts = [...copy.shadowRoot.querySelectorAll("text, foreignObject")].map((text) => ({
      at: text.getBoundingClientRect(),
      words: text.textContent.replace(/[^\w()]/g, ""),
    }));
    copy.remove();
    return Object.fromEntries(
      marks.map((mark) => {
        const { left, right, top, bottom } = mark.getBoundingClientRect();
        const holds = (across, down) => across > left && across < right && down > top && down < bottom;
        const inside = texts.filter(({ at }) => holds(at.x + at.width / 2, at.y + at.height / 2));
        // PlantUML's embedded engine writes the letter in a class's circle as text.
        return [mark.dataset.subject, inside.map(({ words }) => words.replace(/^C$/, "")).join("")];
      }),
    );
  });
}

async function expectMarks(page, extension) {
  const expected = {
    classes: { "Hive.weigh": "weigh()", Wasp: "Wasp", "Queen → Bee": "" },
    calls: { "Bee → Hive": "weigh()" },
    flow: { smokeHive: "CallsmokeHive()" },
  };
  for (const [name, marks] of Object.entries(expected)) {
    await listed(page, `${name}.${extension}`).click();
    await eventually(async () => expect(await wordsUnder(page, ".marks .mark")).toEqual(marks));
  }
}

test("false boxes, members, arrows, messages and labels are outlined in both dialects", async () => {
  const page = await visitDiagram(await serve(await drifted()), "classes.mmd");
  for (const extension of ["mmd", "puml"]) await expectMarks(page, extension);
  expect(page.faults).toEqual([]);
});

test("the same holds for what Java's PlantUML and mmdc draw", async () => {
  const config = JSON.stringify({
    renderers: ["local-plantuml", "mmdc"],
    plugins: [["mmdc", { puppeteerConfig: "puppeteer.json" }]],
  });
  const browser = JSON.stringify({ executablePath: process.env.CHROMIUM, args: ["--no-sandbox"] });
  const dir = await drifted({ ".diagramsrc.json": config, "puppeteer.json": browser });
  const page = await visitDiagram(await serve(dir, { PATH: process.env.PATH }), "classes.mmd");
  for (const extension of ["mmd", "puml"]) await expectMarks(page, extension);
});

test("a member's shade lies on its own row, among others that have its name", async () => {
  const rows = {
    "Comb.next": "next() : Comb",
    "Comb.Comb": "Comb<T extends Cell>(first : T extends Cell)",
    "Comb.first": "first : T extends Cell",
  };
  const dir = hives({ "diagrams/a.puml": puml("class Comb {", ...Object.values(rows), "}") });
  const page = await visitDiagram(await serve(dir), "a.puml");
  await page.getByRole("switch").click();
  const drawn = Object.entries(rows).map(([subject, row]) => [subject, row.replace(/[^\w()]/g, "")]);
  await eventually(async () => expect(await wordsUnder(page, ".shade.row")).toEqual(Object.fromEntries(drawn)));
});

test("a finding pans to its mark, a mark shows its finding by keyboard, and the switch shades the rest", async () => {
  const page = await visitDiagram(await serve(hives({ "diagrams/a.mmd": `${HIVE_MMD}Hive --> Wasp\n` })), "a.mmd");
  const middleOf = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    return [x + width / 2, y + height / 2].map((place) => Math.round(place));
  };
  await page.getByRole("button", { name: "missing-entity" }).click();
  const [x, y] = await middleOf(page.locator(".stage"));
  await eventually(async () =>
    expect(await middleOf(page.locator('.mark.chosen[data-subject="Wasp"]'))).toEqual([
      expect.closeTo(x, -1),
      expect.closeTo(y, -1),
    ]),
  );

  await page.locator(".stage").focus();
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  const chosen = page.locator("article[aria-current]");
  expect(await chosen.textContent()).toMatch(/^1 error · missing-member.*src\/hive\.ts:3.*weighFrames\(\) \{\}/s);
  await page.locator('.mark[data-subject="Wasp"]').click();
  expect(await chosen.textContent()).toContain("Wasp");

  await page.getByRole("switch", { name: "Shade verified" }).click();
  expect(await wordsUnder(page, ".shade.verified")).toMatchObject({
    Hive: "Hive",
    "Hive.frames": "frames",
    Bee: "Bee",
  });
  expect(await page.locator(".shade.unverified title").allTextContents()).toEqual([
    "Hive → Wasp: unverified. Part of something that is missing.",
  ]);
  expect(await violationsIn(page)).toEqual([]);
});

test("whatever a renderer draws, nothing in it runs, here or in a download", async () => {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 90 40" onload="alert(1)">
    <style>nav, :host { display: none !important }</style><script>alert(2)</script>
    <a xlink:href="javascript:alert(3)"><text y="20">Wasp</text></a>
    <a><set attributeName="href" to="javascript:alert(4)"/></a>
    <foreignObject><p xmlns="http://www.w3.org/1999/xhtml"><img src="data:," onerror="alert(5)"/><iframe srcdoc="&lt;script>alert(6)&lt;/script>"></iframe></p></foreignObject></svg>`;
  const dir = hives({
    "diagrams/domain.v2.mmd": HIVE_MMD,
    "diagrams/link.puml": puml('class "<img src=x onerror=alert(1)>" as A [[javascript:alert(2)]]'),
    "diagrams.config.mjs": `export default { plugins: [{ name: "careless", apply({ hooks }) {
      const renderer = { name: "careless", render: async () => ({ bytes: Buffer.from(${JSON.stringify(svg)}), warnings: [] }) };
      hooks.resolveRenderer.tap("careless", ({ source }) => (source.dialect === "mermaid" ? renderer : undefined));
    } }] };`,
  });
  // The page's policy would stop all of it, and must not be the only thing that does.
  const page = await visitDiagram(await serve(dir), "domain.v2", { bypassCSP: true });
  await button(page, "Fix diagram").waitFor();
  const { name, text } = await downloaded(page, "Download SVG");
  expect([name, text]).toEqual(["domain.v2.svg", expect.stringContaining("Wasp")]);
  expect(text).not.toMatch(/alert|script/i);

  write(dir, { "src/hive.ts": `${CODE}export class A {}\n` });
  await listed(page, "link.puml").click();
  await page.getByRole("img", { name: "link.puml" }).click({ force: true });
  expect((await downloaded(page, "Download SVG")).text).not.toMatch(/href="javascript|<img/);
  expect(page.faults).toEqual([]);
});
