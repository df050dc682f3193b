import { chromium } from "playwright-core";

let browser;
beforeAll(async () => (browser = await chromium.launch({ executablePath: process.env.CHROMIUM })));
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
afterAll(() => browser.close());

/** A page in a browser of its own. `faults` collects script errors, blocked content, and requests that leave loopback. */
export async function visit(url) {
  const context = await browser.newContext({
    viewport: { width: 1400, height: 800 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security/.test(message.text()) && faults.push(message.text()));
  page.on("dialog", (dialog) => (dialog.type() === "confirm" ? dialog.accept() : faults.push(dialog.message())));
  await context.route(
    (target) => target.hostname !== "127.0.0.1",
    (route) => (faults.push(route.request().url()), route.abort()),
  );
  await page.goto(url);
  return Object.assign(page, { faults });
}

export async function drag(page, target, dx, dy) {
  const { x, y } = await target.boundingBox();
  await page.mouse.move(x + 12, y + 8);
  await page.mouse.down();
  await page.mouse.move(x + 12 + dx, y + 8 + dy, { steps: 20 });
  await page.mouse.up();
}
