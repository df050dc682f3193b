import fs from "node:fs";
import { BOTH_HANDS, boardPage } from "../../../cli/e2e/board-page.js";
import { MAIN, studio } from "../../../cli/e2e/boards.js";
import { commit, eventually, read } from "../../../cli/e2e/harness.js";
import { serve } from "../../../cli/e2e/serving.js";
import { withLock } from "../../../core/unstable.js";

const SCHEMA = "create table hives (id int primary key, site text); create table bees (id int primary key, nick text);";

async function opened(content, hand, files) {
  const made = await studio(files);
  await made.load(content);
  if (content) await made.call("auto_layout", { whiteboardId: made.whiteboardId });
  const ui = await boardPage(await serve(made.dir), made.whiteboardId, hand);
  await ui.field("New table").waitFor();
  return { ...made, ...ui };
}

test.each(BOTH_HANDS)("a database is designed by %s, exported, and undone to the byte", async (hand) => {
  const { dir, page, load, click, drag, enter, field, group, press, pressLine, row, title, alert, saved } =
    await opened("", hand);
  const blank = read(dir, MAIN);
  for (const [table, columns] of Object.entries({ users: ["id", "email"], orders: ["id", "total", "user_id"] })) {
    await enter("New table", table);
    await eventually(async () => expect(await field("Table name").inputValue()).toBe(table));
    for (const column of columns) await enter("New column", column);
    await row(table, columns.at(-1)).waitFor();
  }
  await drag(row("orders", "user_id"), row("users", "email"));
  await alert("users.email is not a key");
  await drag(row("orders", "user_id"), row("users", "id"));
  await row("orders", "user_id").getByText("FK").waitFor();

  await enter("Type", "numeric(10,2)", group("total"));
  await click("More", group("total"));
  await enter("Default", "0");
  await click("More", group("total"));
  await drag(group("user_id").getByLabel("Reorder"), group("total").getByLabel("Reorder"));
  await field("Add an index").selectOption("user_id");
  await field("Add to the index").selectOption("total");
  await click("Unique", group("Index on user_id, total"));
  await saved();
  await pressLine(page.locator(".wire"));
  await field("On delete").selectOption("cascade");
  await saved();
  const { positionY } = (await load()).users;
  await drag(title("users"), [0, 200]);
  await eventually(async () => expect((await load()).users.positionY).toBeGreaterThan(positionY + 100));

  await click("Export");
  await eventually(async () => expect(await field("Exported text").inputValue()).toContain("CREATE"));
  const sql = await field("Exported text").inputValue();
  expect(sql).toMatch(/"user_id" int[^]*"total" numeric\(10,2\) NOT NULL DEFAULT 0/i);
  expect(sql).toMatch(/REFERENCES "users" ?\("id"\) ON DELETE CASCADE/);
  expect(sql).toMatch(/UNIQUE[^\n]*\("user_id", "total"\)/);
  await click("Close");

  const designed = read(dir, MAIN);
  await press(title("users"));
  await click("Delete table");
  await eventually(async () => expect((await load())["orders.user_id"].isForeignKey).toBe(false));
  await click("Undo");
  await eventually(() => expect(read(dir, MAIN)).toBe(designed));
  await saved();
  await page.reload();
  await field("New table").waitFor();
  for (const [keys, text] of [
    ["Control+z", blank],
    ["Control+Shift+z", designed],
  ]) {
    // Seven things were made, and nine changed.
    for (let count = 0; count < 16; count += 1) await page.keyboard.press(keys);
    await eventually(() => expect(read(dir, MAIN)).toBe(text));
  }
  expect(page.faults).toEqual([]);
});

test.each(BOTH_HANDS)("an area is made around tables, renamed, recoloured, left and deleted by %s", async (hand) => {
  const { page, call, whiteboardId, click, drag, enter, press, title, saved } = await opened(SCHEMA, hand);
  const areas = async () => (await call("get_board", { whiteboardId })).areas;
  await click("Select several");
  for (const name of ["hives", "bees"]) await press(title(name));
  await page.getByRole("heading", { name: "2 selected" }).waitFor();
  await click("Select several");
  await click("Add area");
  await enter("Area name", "Yard");
  await click("teal");
  await eventually(async () =>
    expect(await areas()).toMatchObject([{ name: "Yard", color: "teal", memberTableIds: { length: 2 } }]),
  );
  await saved();
  await drag(title("bees"), [260, 0]);
  await eventually(async () => expect((await areas())[0].memberTableIds).toHaveLength(1));
  await press(title("Yard"));
  await click("Delete area");
  await eventually(async () =>
    expect(await call("get_board", { whiteboardId })).toMatchObject({ areas: [], tables: [{}, {}] }),
  );
  expect(page.faults).toEqual([]);
});

test("a schema is imported by paste and from a file in UTF-16, and one undo takes each back", async () => {
  const { dir, page, load, click, field, alert, node } = await opened("");
  const blank = read(dir, MAIN);
  await click("Import");
  await field("Schema").fill("select 1;");
  await click("Import", page.getByRole("dialog"));
  await alert(/Not imported.*No table/);
  await field("Schema").fill(SCHEMA);
  await click("Import", page.getByRole("dialog"));
  await page.getByText("Read 2 tables, 4 columns").waitFor();
  await click("Done");
  await click("Import");
  const buffer = Buffer.from("\uFEFFcreate table rücken (id int);", "utf16le");
  await field("Schema file").setInputFiles({ name: "dump.sql", mimeType: "text/plain", buffer });
  await page.getByText("Only on the board, and kept (2)").waitFor();
  await click("Done");
  await node("rücken").waitFor();

  await click("Export");
  await field("Format").selectOption("dbml");
  const [download] = await Promise.all([page.waitForEvent("download"), click("Download")]);
  expect([download.suggestedFilename(), fs.readFileSync(await download.path(), "utf8")]).toEqual([
    "main.dbml",
    expect.stringContaining("hives"),
  ]);
  await click("Close");
  await click("Undo");
  await eventually(async () => expect(Object.keys(await load())).toHaveLength(6));
  await click("Undo");
  await eventually(() => expect(read(dir, MAIN)).toBe(blank));
});

test("a search finds a column, and what the code no longer has is marked", async () => {
  const files = {
    "db/schema.sql": "create table hives (id int primary key); create table bees (id int primary key, nick text);",
  };
  const { page, field, enter, node, row } = await opened(`${SCHEMA} create table wasps (id int);`, "mouse", files);
  await row("hives", "site").getByRole("img", { name: /site/ }).waitFor();
  await node("wasps").locator("h3").getByRole("img", { name: /wasps/ }).waitFor();
  expect(await node("bees").getByRole("img").count()).toBe(0);
  await enter("Find a table or column", "NIC");
  expect(await field("Table name").inputValue()).toBe("bees");
  await row("bees", "nick").and(page.locator(".open")).waitFor();
});

test("a layout shows its progress, and changes nothing if it is cancelled", async () => {
  const { dir, page, load, click } = await opened("");
  await load(
    Array.from(
      { length: 400 },
      (_, n) => `create table t${n} (id int primary key, up int references t${n >> 1});`,
    ).join(""),
  );
  await page.getByRole("heading", { name: "400 tables" }).waitFor();
  const before = read(dir, MAIN);
  // Holding the lock keeps the layout from being saved before the test has had its turn.
  await withLock({ absolute: `${dir}/diagrams/boards/boards`, relative: "boards/boards" }, async () => {
    await click("Auto-layout");
    await page.locator("progress[value]").waitFor();
    await Promise.all([
      page.waitForResponse((response) => response.request().postData()?.includes('"cancel":true')),
      click("Cancel"),
    ]);
  });
  await page.getByText("It was cancelled").waitFor();
  expect(read(dir, MAIN)).toBe(before);
});

test("the project's schema is imported, changed, and given back as a migration with its risks", async () => {
  const files = { "db/schema.sql": `${SCHEMA} alter table bees add hive_id int not null references hives;` };
  const { dir, page, load, click, enter, field, group, press, title, alert } = await opened("", "mouse", files);
  await click("Import");
  await field("Path in the project").fill("database");
  await click("Import", page.getByRole("dialog"));
  await alert("There is no file or folder database");
  await field("Path in the project").fill("db");
  await click("Import", page.getByRole("dialog"));
  await click("Done");
  await commit(dir);

  await press(title("bees"));
  await enter("Column name", "alias", group("nick"));
  await click("Nullable", group("hive_id"));
  await eventually(async () =>
    expect((await load()).bees.outgoingRelationships).toMatchObject([{ cardinality: "ZERO_OR_MANY_TO_ZERO_OR_ONE" }]),
  );
  await press(title("hives"));
  await enter("Type", "bigint", group("id"));
  await click("Make them bigint");
  await eventually(async () => expect((await load())["bees.hive_id"].dataType).toBe("bigint"));
  await enter("Type", "varchr(9)", group("site"));
  await page.getByText("is not a built-in type").waitFor();
  await click("More", group("site"));
  await click("Delete column");
  await group("site").waitFor({ state: "detached" });

  await click("Export");
  const migrates = async () => {
    await field("Risks").getByText("hives.site").waitFor();
    expect(await field("Exported text").inputValue()).toContain('RENAME COLUMN "nick" TO "alias"');
  };
  await field("What").selectOption("since");
  await migrates();
  await field("What").selectOption("against");
  await field("Risks").waitFor({ state: "detached" });
  await field("File or folder in the project").fill("db");
  await migrates();
  await field("What").selectOption("againstContent");
  await field("Risks").waitFor({ state: "detached" });
  await field("Dump file").setInputFiles(`${dir}/db/schema.sql`);
  await migrates();
  expect(page.faults).toEqual([]);
});
