import fs from "node:fs";
import path from "node:path";
import { button, listed, violationsIn, visit, visitDiagram } from "../../../cli/e2e/browser.js";
import { eventually, puml, write } from "../../../cli/e2e/harness.js";
import { HIVE_MMD, hives, TRUE_MMD } from "../../../cli/e2e/hives.js";
import { serve } from "../../../cli/e2e/serving.js";

const badge = (page, name, label) => listed(page, name).getByRole("img", { name: label });

test("what cannot be drawn is marked broken with its line, and a finding in an included file gives that file", async () => {
  const dir = hives({
    "diagrams/end.puml": puml("Bee -> Hive : weighFrames()"),
    "diagrams/theme.puml": puml("!theme nosuch", "class Hive"),
    "diagrams/library.puml": puml("!include https://example.invalid/a.puml", "class Hive", "Tie(a, b)"),
    "diagrams/whole.puml": puml("class Bee", "!include part.iuml"),
    "diagrams/part.iuml": "class Hive {\n  +weigh()\n}\n",
  });
  const page = await visitDiagram(await serve(dir), "end.puml");
  await badge(page, "end.puml", "claims verified").waitFor();
  write(dir, { "diagrams/end.puml": puml("Bee -> Hive : weighFrames()", "end") });
  await badge(page, "end.puml", "Broken at line 3").waitFor();
  await badge(page, "theme.puml", "Broken at line 2").waitFor();
  await badge(page, "library.puml", "Cannot be drawn").waitFor();
  await page.locator("article", { hasText: "syntax" }).locator('[data-line="3"]').waitFor();

  await listed(page, "whole.puml").click();
  await page.getByText("Included from diagrams/part.iuml:2").waitFor();
  await page.locator('.mark[data-subject="Hive.weigh"]').waitFor();
});

test("a check that fails, and a server that stops, leave no tick", async () => {
  const dir = hives({
    "diagrams/a.mmd": TRUE_MMD,
    "diagrams/b.mmd": TRUE_MMD,
    "diagrams.config.mjs": `export default { plugins: [{ name: "shaky", apply({ hooks }) {
      hooks.modifyFindings.tap("shaky", ({ source }) => { if (source.path.endsWith("b.mmd")) throw new Error("no"); });
    } }] };`,
  });
  const server = await serve(dir);
  const page = await visit(server.page);
  await badge(page, "a.mmd", "3 claims verified").waitFor();
  await badge(page, "b.mmd", "Not checked").waitFor();
  await page.getByText("The figures leave out 1 that could not be checked").waitFor();
  await listed(page, "b.mmd").click();
  await page.getByRole("alert").getByText("Not checked.").waitFor();

  await server.stop();
  await page.getByRole("alert").getByText("Out of date.").waitFor();
  await badge(page, "a.mmd", "Out of date").waitFor();
  expect(await violationsIn(page)).toEqual([]);
});

test("a wrong token is refused in words, and an old link leaves a working tab as it is", async () => {
  const server = await serve(hives({ "diagrams/a.mmd": TRUE_MMD }));
  const page = await visit(`${server.origin}/#token=stale`, { colorScheme: "dark" });
  await page.getByText("no longer works").waitFor();
  expect([page.url(), await page.locator("html").getAttribute("data-theme")]).toEqual([`${server.origin}/`, "dark"]);
  for (const token of ["wrong", "żółć 日本"]) {
    await page.getByLabel("Token").fill(token);
    await page.keyboard.press("Enter");
    await page.getByText("does not accept that token").waitFor();
  }
  expect(await violationsIn(page)).toEqual([]);
  await page.getByLabel("Token").fill(server.page);
  await page.keyboard.press("Enter");
  await listed(page, "a.mmd").click();

  await page.goto(`${server.origin}/#token=stale`);
  await page.getByText("You are still signed in").waitFor();
  expect(page.url()).toBe(`${server.origin}/#open=a.mmd`);
  await page.reload();
  await page.getByRole("img", { name: "a.mmd" }).waitFor();
  expect(page.faults).toEqual([]);
});

test("a renamed file is followed, and a deleted one is told of, with a way on", async () => {
  const dir = hives({ "diagrams/a.mmd": TRUE_MMD });
  const page = await visitDiagram(await serve(dir), "a.mmd");
  fs.renameSync(path.join(dir, "diagrams/a.mmd"), path.join(dir, "b.mmd"));
  await page.getByText("This diagram has moved to b.mmd.").waitFor();
  await page.getByRole("heading", { name: "b.mmd" }).waitFor();
  fs.rmSync(path.join(dir, "b.mmd"));
  await page.getByText("b.mmd is no longer here").waitFor();
  expect(await page.locator("body").innerText()).not.toMatch(/diagrams_|project:/);
  await page.getByRole("link", { name: "Go to the overview" }).click();
  await page.getByText("There is nothing here yet").waitFor();
});

test("a long list shows before its verdicts, scrolls to a bookmark, and hands on the focus after a search", async () => {
  const long = "the-very-long-name-of-a-diagram-that-does-not-fit-the-list.mmd";
  const files = Array.from({ length: 80 }, (_, n) => [`diagrams/d${n}.mmd`, TRUE_MMD]);
  const server = await serve(hives({ ...Object.fromEntries(files), [`diagrams/${long}`]: TRUE_MMD }));
  const page = await visit("about:blank");
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route(/page_checks/, (route) => held.then(() => route.continue()));
  await page.goto(server.page);
  await badge(page, long, "Checking").waitFor();
  await page.getByText("Checking 81 of them").waitFor();
  release();
  await badge(page, long, "claims verified").waitFor();
  expect(await listed(page, long).getAttribute("title")).toContain(long);

  await page.goto("about:blank");
  await page.goto(`${server.origin}/#open=${long}`);
  await eventually(async () => expect((await listed(page, long).boundingBox()).y).toBeLessThan(750));
  for (const key of ["/", "d", "4", "2", "Enter"]) await page.keyboard.press(key);
  await page.getByRole("heading", { name: "d42.mmd" }).waitFor();
  expect(await page.evaluate(() => globalThis.document.activeElement.tagName)).toBe("MAIN");
});

test("at 400 pixels, a finding can be read whole and nothing runs off the side", async () => {
  const server = await serve(hives({ "diagrams/a.mmd": HIVE_MMD }));
  const page = await visit(server.page, { viewport: { width: 400, height: 720 } });
  await page.getByRole("button", { name: "List" }).click();
  await listed(page, "a.mmd").click();
  await page.getByRole("button", { name: /^Finding 1/ }).click();
  const { x, y, width, height } = await page.locator("article[aria-current]").boundingBox();
  expect([x >= 0, x + width <= 400, y >= 0, y + height <= 720, width > 350]).toEqual([true, true, true, true, true]);
  const overflow = await page.locator(".content").evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth);
  expect([overflow, await button(page, "Edit").isVisible(), await violationsIn(page)]).toEqual([0, true, []]);
});
