import { button, listed, violationsIn, visit, visitDiagram } from "../../../cli/e2e/browser.js";
import { eventually, freePort, read, write } from "../../../cli/e2e/harness.js";
import { fence, HIVE_MMD, hives } from "../../../cli/e2e/hives.js";
import { startIssuer } from "../../../cli/e2e/issuer.js";
import { serve } from "../../../cli/e2e/serving.js";

const FILE = "diagrams/a.mmd";
const RENAMED = HIVE_MMD.replace("weigh", "weighFrames");
const FIXED = RENAMED.replace("Bee <|-- Queen\n", "");

const card = (page, rule) => page.locator("article", { hasText: rule });
const holds = (dir, file, text) => eventually(() => expect(read(dir, file)).toBe(text));

test("one finding is fixed and undone, another is ignored, and no later edit is overwritten", async () => {
  const dir = hives({ [FILE]: HIVE_MMD });
  const page = await visitDiagram(await serve(dir), "a.mmd");
  await button(card(page, "missing-member"), "Fix").click();
  await page.locator("dialog ins").waitFor();
  expect(await page.locator("dialog :is(del, ins)").allTextContents()).toEqual([
    "-   +weigh()\n",
    "+   +weighFrames()\n",
  ]);
  expect([read(dir, FILE), await violationsIn(page)]).toEqual([HIVE_MMD, []]);
  await button(page, "Apply").click();
  await holds(dir, FILE, RENAMED);
  await page.locator('.mark[data-subject="Hive.weigh"]').waitFor({ state: "detached" });
  await button(page, "Undo").click();
  await holds(dir, FILE, HIVE_MMD);
  await card(page, "missing-member").waitFor();

  await button(card(page, "missing-entity"), "Ignore").click();
  await page.locator("dialog ins").waitFor();
  write(dir, { [FILE]: `${HIVE_MMD}%% meanwhile\n` });
  await button(page, "Apply").click();
  await page.getByText(/changed by someone else.*as it would be now/).waitFor();
  expect(read(dir, FILE)).toBe(`${HIVE_MMD}%% meanwhile\n`);
  await button(page, "Apply").click();
  await card(page, "missing-entity").waitFor({ state: "detached" });
  expect(read(dir, FILE)).toMatch(/%% diagrams: ignore Wasp\n.*%% meanwhile/s);

  write(dir, { [FILE]: `${HIVE_MMD}%% later\n` });
  await button(page, "Undo").click();
  await page.getByText(/Nothing was undone/).waitFor();
  expect([read(dir, FILE), page.faults]).toEqual([`${HIVE_MMD}%% later\n`, []]);
});

test("the overview says what is false and what would verify more, and Fix all obeys editable", async () => {
  const page = `# Hives\n\n${fence(HIVE_MMD)}`;
  const dir = hives({
    [FILE]: HIVE_MMD,
    "diagrams/steps.mmd": "flowchart LR\none --> two\n",
    "open.md": page,
    "shut.md": page,
    ".diagramsrc.json": '{"editable":["open.md"]}',
  });
  const home = await visit((await serve(dir)).page, { colorScheme: "dark" });
  await eventually(async () =>
    expect(await home.locator(".tally").textContent()).toBe("broken0false3doubtful0true to the code0unverified1"),
  );
  expect(await home.locator(".rows a").first().textContent()).toMatch(/a\.mmd.*2 that Fix repairs57% verified/);
  expect(await home.locator(".coverage").textContent()).toMatch(/What would raise that3.*diagrams: (bind|scope)/);
  expect(await violationsIn(home)).toEqual([]);

  await button(home, "Fix all").click();
  await home.getByText('add "shut.md" to "editable"').waitFor();
  await home.getByText("2 of 3 files will be saved.").waitFor();
  await button(home, "Apply").click();
  await button(home, "Undo").waitFor();
  const texts = () => [FILE, "open.md", "shut.md"].map((file) => read(dir, file));
  expect(texts()).toEqual([FIXED, `# Hives\n\n${fence(FIXED)}`, page]);
  await button(home, "Undo").click();
  await eventually(() => expect(texts()).toEqual([HIVE_MMD, page, page]));
});

test("signed in at a real issuer, a viewer cannot Fix or save, and an editor can", async () => {
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const { issuer, signInAs } = await startIssuer(`${origin}/mcp`);
  const members = { ann: "VIEWER", eve: "EDITOR" };
  const dir = hives({ [FILE]: HIVE_MMD, ".diagramsrc.json": JSON.stringify({ http: { members } }) });
  await serve(dir, { OAUTH_ISSUER: issuer, MCP_RESOURCE_URI: `${origin}/mcp`, OAUTH_VIEWER_CLIENT_ID: "page" }, port);

  const ann = await visit(`${origin}/#open=a.mmd`);
  const planning = ann.waitForResponse(/plan_fix/);
  await button(ann, "Fix diagram").click();
  await ann.getByText('gives "ann" the role EDITOR under http.members').waitFor();
  expect(await button(ann, "Apply").isDisabled()).toBe(true);
  const planned = await planning;
  const refused = await fetch(`${origin}/api/call?name=diagrams_page_apply`, {
    method: "POST",
    headers: { authorization: await planned.request().headerValue("authorization") },
    body: JSON.stringify({ plan: (await planned.json()).id }),
  });
  await button(ann, "Cancel").click();
  await button(ann, "Edit").click();
  await ann.getByRole("textbox", { name: "Source" }).pressSequentially(" ");
  await ann.getByText("Not saved", { exact: true }).waitFor();
  expect([refused.status, await button(ann, "Save").isDisabled(), read(dir, FILE)]).toEqual([403, true, HIVE_MMD]);

  signInAs("eve");
  const eve = await visit(`${origin}/#open=a.mmd`);
  await button(eve, "Fix diagram").click();
  await button(eve, "Apply").click();
  await holds(dir, FILE, FIXED);
  await listed(ann, "a.mmd").getByRole("img", { name: /^1 / }).waitFor();
});
