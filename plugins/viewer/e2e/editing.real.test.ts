import fs from "node:fs";
import path from "node:path";
import { button, listed, violationsIn, visitDiagram } from "../../../cli/e2e/browser.js";
import { eventually, read, write } from "../../../cli/e2e/harness.js";
import { fence, hives, TRUE_MMD } from "../../../cli/e2e/hives.js";
import { serve } from "../../../cli/e2e/serving.js";

const FILE = "diagrams/a.mmd";
const DEV = { MCP_DEV_AUTH: "stub", MCP_DEV_STUB_TOKEN: "sesame" };

const source = (page) => page.getByRole("textbox", { name: "Source" });
const typedIn = async (page) => (await page.locator(".cm-line").allTextContents()).join("\n");
const holds = (dir, file, text) => eventually(() => expect(read(dir, file)).toBe(text));

async function append(page, text) {
  await source(page).press("Control+End");
  await page.keyboard.insertText(text);
}

test("the editor loads when it is opened, previews with findings, and saves with the file's BOM and line endings", async () => {
  const windows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  const dir = hives({ [FILE]: windows(TRUE_MMD) });
  const page = await visitDiagram(await serve(dir), "a.mmd", { colorScheme: "dark" });
  const isLoaded = () =>
    page.evaluate(() => performance.getEntriesByType("resource").some(({ name }) => name.includes("code-editor")));
  expect(await isLoaded()).toBe(false);
  await button(page, "Edit").click();
  await append(page, "Bee : +flyHom()\n");
  await page.locator('.mark[data-subject="Bee.flyHom"]').waitFor();
  expect(await page.locator(".cm-lintRange").textContent()).toBe("flyHom");
  expect([await isLoaded(), read(dir, FILE), await violationsIn(page)]).toEqual([true, windows(TRUE_MMD), []]);

  await page.keyboard.press("Control+s");
  await page.keyboard.type("%% a/b");
  await holds(dir, FILE, windows(`${TRUE_MMD}Bee : +flyHom()\n`));
  await listed(page, "a.mmd").getByRole("img", { name: "1 error" }).waitFor();
  await button(page, "Save").click();
  await holds(dir, FILE, windows(`${TRUE_MMD}Bee : +flyHom()\n%% a/b`));
  expect(page.faults).toEqual([]);
});

test("a conflict loses neither side's text", async () => {
  const dir = hives({ [FILE]: TRUE_MMD });
  const page = await visitDiagram(await serve(dir), "a.mmd");
  await button(page, "Edit").click();
  await append(page, "class Queen\n");
  const theirs = TRUE_MMD.replace("+frames", "+weighFrames()");
  write(dir, { [FILE]: theirs });
  await page.getByRole("alert").getByText("+weighFrames()").waitFor();
  expect(await button(page, "Save").isDisabled()).toBe(true);
  await button(page, "Merge").click();
  await button(page, "Save").click();
  await holds(dir, FILE, `${theirs}class Queen\n`);

  await append(page, "%% mine\n");
  write(dir, { [FILE]: `${theirs}class Queen\n%% theirs\n` });
  await button(page, "Merge").click();
  expect(await typedIn(page)).toMatch(/<{7} yours\n%% mine\n={7}\n%% theirs\n>{7} the file/);
  expect(await button(page, "Save").isDisabled()).toBe(true);
});

test("typed text outlives a reload, a stopped server and a deleted file", async () => {
  const dir = hives({ [FILE]: TRUE_MMD });
  const server = await serve(dir, DEV);
  const page = await visitDiagram({ page: `${server.origin}/#token=sesame` }, "a.mmd");
  await button(page, "Edit").click();
  await append(page, "class Queen\n");
  await page.reload();
  await source(page).waitFor();
  expect(await typedIn(page)).toBe(`${TRUE_MMD}class Queen\n`);

  await server.stop();
  await append(page, "%% offline\n");
  await button(page, "Save").click();
  await page.getByText(/Not saved, but your text is kept. The server is not answering/).waitFor();
  fs.rmSync(path.join(dir, FILE));
  await serve(dir, DEV, new URL(server.origin).port);
  await page.getByText("Saving makes diagrams/a.mmd again").waitFor();
  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.locator(".drafts").getByText("%% offline").waitFor();
  await button(page, "Save").click();
  await holds(dir, FILE, `${TRUE_MMD}class Queen\n%% offline\n`);
});

test("a fence stays open, and takes its edit, when another is added above it, and a bookmark finds it", async () => {
  const [queens, own] = [fence("classDiagram\nclass Queen\n"), `## The **hive**\n\n`];
  const dir = hives({ "notes.md": own + fence(TRUE_MMD), ".diagramsrc.json": '{"editable":["notes.md"]}' });
  const page = await visitDiagram(await serve(dir), "The hive");
  const bookmark = page.url();
  await button(page, "Edit").click();
  await append(page, "%% mine\n");
  write(dir, { "notes.md": own + queens + fence(TRUE_MMD) });
  await page.getByText("notes.md#2 · mermaid").waitFor();
  await button(page, "Save").click();
  await holds(dir, "notes.md", own + queens + fence(`${TRUE_MMD}%% mine\n`));

  await page.goto("about:blank");
  await page.goto(bookmark);
  await page.getByText("%% mine").waitFor();
  expect(await page.locator("body").innerText()).not.toContain("project:");
  write(dir, { "notes.md": own + queens });
  await page.getByText(/in notes\.md, is no longer here/).waitFor();
});
