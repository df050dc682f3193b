// Playwright drives only its own build of Firefox. Puppeteer speaks WebDriver BiDi, which a stock one does too.
import puppeteer from "puppeteer-core";
import which from "which";
import { eventually, read } from "../../../cli/e2e/harness.js";
import { HIVE_MMD, HIVE_PUML, hives } from "../../../cli/e2e/hives.js";
import { afterTest, serve } from "../../../cli/e2e/serving.js";

test("in Firefox, both dialects are marked, and a diagram is fixed, undone and edited", async () => {
  const dir = hives({ "diagrams/a.mmd": HIVE_MMD, "diagrams/b.puml": HIVE_PUML });
  const [server, browser] = await Promise.all([
    serve(dir),
    puppeteer.launch({
      browser: "firefox",
      executablePath: await which("firefox-esr"),
      defaultViewport: { width: 1400, height: 800 },
      // With no names to look up, it reaches nothing but our address.
      extraPrefsFirefox: { "network.dns.disabled": true },
    }),
  ]);
  afterTest(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  const press = (selector, text) => page.locator(`${selector}::-p-text(${text})`).click();
  const boxOf = async (selector) => (await page.waitForSelector(selector)).boundingBox();

  await page.goto(server.page);
  await page.waitForSelector(".tally .error");
  for (const name of ["b.puml", "a.mmd"]) {
    await press(".tree span", name);
    await page.waitForSelector(`img[alt="${name}"]`);
    await page.locator("[role=switch][aria-checked=false]").click();
    await page.waitForSelector(".mark.arrow polyline");
    const [title, above, row] = [
      await boxOf('.shade[data-subject="Hive"] rect'),
      await boxOf('.shade[data-subject="Hive.frames"] rect'),
      await boxOf('.mark[data-subject="Hive.weigh"] .edge'),
    ];
    expect([title.y < above.y, above.y < row.y, Math.abs(row.width - title.width) < 20]).toEqual([true, true, true]);
    await page.click("[role=switch]");
  }
  await page.click("button.pin");
  await page.waitForSelector("article[aria-current] ::-p-text(weighFrames)");

  await press("button", "Fix diagram");
  await page.waitForSelector("dialog ins");
  await press("button", "Apply");
  await eventually(() => expect(read(dir, "diagrams/a.mmd")).toContain("weighFrames()"));
  await press("button", "Undo");
  await page.waitForSelector("::-p-text(Undone.)");
  await page.waitForSelector('.mark[data-subject="Hive.weigh"]');

  await press("button", "Edit");
  await page.waitForSelector(".cm-focused");
  await page.keyboard.press("PageDown");
  await page.keyboard.type("class Hornet");
  await page.waitForSelector('.mark[data-subject="Hornet"]');
  await press("button", "Save");
  await eventually(() => expect(read(dir, "diagrams/a.mmd")).toBe(`${HIVE_MMD}class Hornet`));
  expect(faults).toEqual([]);
}, 300_000);
