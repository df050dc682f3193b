import fs from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { commit, kernelIn, lines, project } from "../../cli/e2e/harness.js";

const codeIn = async (dir, options = {}) => (await kernelIn(dir)).code(options);
const spotsOf = async (code) =>
  (await code.blindSpots()).map(
    ({ path, why, isSearchable }) => `${why} ${path}${isSearchable ? " (searchable)" : ""}`,
  );
const config = (settings) => ({ "diagrams.config.mjs": `export default ${JSON.stringify(settings)}` });

test("an ordinary project has no blind spot, and asking scans nothing", async () => {
  const code = await codeIn(
    project({ "a.ts": "class A {}", "node_modules/b/b.ts": "", ".gitignore": "c.ts", "c.ts": "" }),
  );
  expect(await code.blindSpots()).toEqual([]);
  expect(code.scan().filesScanned).toBe(0);
});

test("huge files, pointers, absent submodules and excluded code are blind spots, each in its own scope", async () => {
  const dir = project({
    ...config({ exclude: ["old", "app/skip.ts", "notes.txt", "ignored"] }),
    ".gitignore": "ignored/",
    ".gitmodules": ["libs/née x", "libs/gone", "libs/here", "vendor/gone"]
      .map((folder) => `[submodule "${folder}"]\r\n\tpath = ${folder}\r\n`)
      .join(""),
    "app/a.ts": "class A {}",
    "app/skip.ts": "",
    "app/huge.ts": `class Huge {}${" ".repeat(1_000_000)}`,
    "app/lfs.py": lines("version https://git-lfs.github.com/spec/v1", `oid sha256:${"a".repeat(64)}`, "size 12345"),
    "libs/here/b.ts": "",
    "old/c.ts": "",
    "ignored/d.ts": "",
    "notes.txt": "",
  });
  fs.mkdirSync(path.join(dir, "libs/née x"));
  const inApp = ["excluded app/skip.ts", "too-large app/huge.ts (searchable)", "not-checked-out app/lfs.py"];
  const absent = ["absent-submodule libs/née x", "absent-submodule libs/gone"];
  const code = await codeIn(dir);
  expect((await spotsOf(code)).sort()).toEqual([...inApp, ...absent, "excluded old"].sort());
  expect(await spotsOf(await codeIn(dir, { scope: "app" }))).toEqual(inApp);
  expect(await spotsOf(code.within((file) => /^libs\/.*\.ts$/.test(file)))).toEqual(absent);
  expect(await spotsOf(await codeIn(dir, { scope: "libs/gone/src" }))).toEqual(["absent-submodule libs/gone"]);
});

test("a link is a blind spot unless the scan reads what it leads to", async () => {
  const dir = project({ "src/a.ts": "" });
  const links = { "same.ts": "src/a.ts", "dangling.ts": "gone.ts", again: "src", shared: project({ "b.ts": "" }) };
  for (const [link, target] of Object.entries(links)) fs.symlinkSync(target, path.join(dir, link));
  expect(await spotsOf(await codeIn(dir))).toEqual(["unreadable dangling.ts", "unreadable shared"]);
});

test("a scan that is cut short is a blind spot in every scope", async () => {
  const dir = project({ ...config({ scan: { maxFiles: 2 } }), "a/a.ts": "", "b/b.ts": "", "c/c.ts": "" });
  expect(await spotsOf(await codeIn(dir))).toEqual(["scan-cut-short ."]);
  expect(await spotsOf(await codeIn(dir, { scope: "c" }))).toEqual(["scan-cut-short ."]);
});

test("the code that a sparse checkout lacks is a blind spot", async () => {
  const dir = project({ "app/a.ts": "", "libs/core/b.ts": "", "libs/core/c.ts": "", "pictures/d.png": "" });
  await commit(dir);
  await execa("git", ["sparse-checkout", "set", "app"], { cwd: dir });
  expect(await spotsOf(await codeIn(dir))).toEqual(["not-checked-out libs"]);
});

test("paths() lists what a scan would not skip, code or not", async () => {
  const files = ["a.ts", "api/config.yaml", "b.log", "dist/c.json", "old/d.txt", "e.txt"].map((name) => [name, ""]);
  const dir = project({
    ...Object.fromEntries(files),
    ".gitignore": "*.log",
    ...config({ exclude: ["old", "e.txt"] }),
  });
  expect((await codeIn(dir)).paths()).toEqual([".gitignore", "a.ts", "api/config.yaml", "diagrams.config.mjs"]);
});

test("filesHolding finds words that overlap, and ignores case only when asked", async () => {
  const code = await codeIn(project({ "a.sql": "select shop.orders, a.bc from CAFÉS" }));
  const held = async (...asked) =>
    [...(await code.filesHolding(...asked))].flatMap(([word, files]) => files.map(() => word));
  expect(await held(["shop.orders", "shop", "orders", "a.b", "a", "order"])).toEqual([
    "shop.orders",
    "shop",
    "orders",
    "a",
  ]);
  expect(await held(["Cafés", "cafés", "Café"], { ignoreCase: true })).toEqual(["Cafés", "cafés"]);
  expect(await held(["cafés", "CAFÉS"])).toEqual(["CAFÉS"]);
});
