import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { commit, kernelIn, lines, project } from "../../cli/e2e/harness.js";

const codeIn = async (dir, options = {}) => (await kernelIn(dir)).code(options);
const spotsOf = async (code) =>
  (await code.blindSpots()).map(
    ({ path, why, isSearchable }) => `${why} ${path}${isSearchable ? " (searchable)" : ""}`,
  );
const SOURCES = [undefined, { commit: "HEAD" }];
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
  const inApp = [
    "too-large app/huge.ts (searchable)",
    "not-checked-out app/lfs.py",
    "excluded app/skip.ts (searchable)",
  ];
  const absent = ["absent-submodule libs/née x", "absent-submodule libs/gone"];
  const code = await codeIn(dir);
  expect((await spotsOf(code)).sort()).toEqual([...inApp, ...absent, "excluded old/c.ts (searchable)"].sort());
  expect(await spotsOf(await codeIn(dir, { scope: "app" }))).toEqual(inApp);
  expect(await spotsOf(code.within((file) => /^libs\/.*\.ts$/.test(file)))).toEqual(absent);
  expect(await spotsOf(await codeIn(dir, { scope: "libs/gone/src" }))).toEqual(["absent-submodule libs/gone"]);
});

test.each(SOURCES)("excluded code is searched on request, and is never parsed or counted (at %j)", async (at) => {
  const dir = project({
    ...config({ exclude: ["gen", "**/*.pb.ts", "docs"] }),
    ".gitignore": "tmp/",
    "app/a.ts": "class Order {}",
    "app/b.pb.ts": "class Message { order: Order }",
    "gen/deep/é c.py": "class Stub: pass",
    "gen/tmp/d.ts": "class Ignored {}",
    "gen/node_modules/e.ts": "class Ignored {}",
    "docs/f.txt": "Ignored",
  });
  await commit(dir);
  const host = await kernelIn(dir);
  const code = await host.code({ at });
  const held = async (view, options) =>
    [...(await view.filesHolding(["Order", "Stub", "Ignored"], options))].flatMap(([word, files]) =>
      files.map(({ path }) => `${word} ${path}`),
    );
  const inApp = ["Order app/a.ts", "Order app/b.pb.ts"];
  expect(await held(code, { withExcluded: true })).toEqual([...inApp, "Stub gen/deep/é c.py"]);
  expect(await held(await host.code({ at, scope: "app" }), { withExcluded: true })).toEqual(inApp);
  expect(await held(code)).toEqual(["Order app/a.ts"]);
  expect(await spotsOf(code)).toEqual(["excluded app/b.pb.ts (searchable)", "excluded gen/deep/é c.py (searchable)"]);
  expect(await code.typesIn((await code.filesHolding(["Stub"], { withExcluded: true })).get("Stub"))).toEqual([]);
  expect(code.scan()).toMatchObject({ filesScanned: 2, skipped: [] });
  const named = await host.code({ at, scope: "app/b.pb.ts" });
  expect((await named.typesIn(named.files)).map(({ name }) => name)).toEqual(["Message"]);
});

test("excluded code that cannot be searched says so, and does not cut the scan short", async () => {
  const dir = project({
    ...config({ exclude: ["old", "libs"], scan: { maxFiles: 2 } }),
    ".gitmodules": '[submodule "a"]\npath = libs/a\n',
    ...Object.fromEntries(["a", "b", "c"].map((name) => [`old/${name}.ts`, ""])),
  });
  const spots = await spotsOf(await codeIn(dir));
  expect(spots.filter((spot) => !spot.endsWith("(searchable)"))).toEqual(["excluded libs/a", "excluded ."]);
});

test.each(SOURCES)("a link is a blind spot if it may lead to code that the scan misses (at %j)", async (at) => {
  const dir = project({ "src/a.ts": "" });
  const outside = project({ "b.ts": "", NOTICE: "" });
  const hiding = {
    "dangling.ts": "gone.ts",
    next: "../not cloned/src",
    "outside.ts": `${outside}/b.ts`,
    shared: outside,
  };
  const harmless = {
    "same.ts": "src/a.ts",
    again: "src",
    loop: "loop",
    tool: "target/release/tool",
    NOTICE: `${outside}/NOTICE`,
    "logo.png": "../not cloned/logo.png",
  };
  for (const [link, target] of Object.entries({ ...hiding, ...harmless })) fs.symlinkSync(target, path.join(dir, link));
  await commit(dir);
  expect((await spotsOf(await codeIn(dir, { at }))).sort()).toEqual(
    Object.keys(hiding).map((link) => `unreadable ${link}`),
  );
});

test.each(SOURCES)(
  "text is read in any encoding that can be told, and other bytes are unreadable (at %j)",
  async (at) => {
    const noise = (length) => createHash("shake256", { outputLength: length }).update("seed").digest();
    const dir = project({
      "little.ts": Buffer.from("\uFEFFclass Little {}", "utf16le"),
      "big.ts": Buffer.from("\uFEFFclass Big {}", "utf16le").swap16(),
      "latin.ts": Buffer.from("// éèàçùêîô\nclass Latin {}", "latin1"),
      "banner.ts": `class Banner { a = "${"\x1b[1m#".repeat(50)}" }`,
      "nul.ts": 'class Nul { a = "\0" }',
      "._nul.ts": Buffer.concat([Buffer.from("00051607", "hex"), Buffer.alloc(200)]),
      "video.ts": noise(1880).map((byte, index) => (index % 188 ? byte : 0x47)),
      "unmarked.ts": Buffer.from("class Unmarked {}", "utf16le"),
      "encrypted.ts": noise(300),
      "huge.ts": Buffer.alloc(1_100_000),
    });
    await commit(dir);
    const code = await codeIn(dir, { at });
    expect((await code.likelyTypeNames()).sort()).toEqual(["Banner", "Big", "Latin", "Little", "Nul"]);
    expect((await code.filesHolding(["Big"])).get("Big")).toHaveLength(1);
    expect(await spotsOf(code)).toEqual(["unreadable encrypted.ts", "unreadable huge.ts", "unreadable unmarked.ts"]);
  },
);

// Other systems allow no such name.
(process.platform === "linux" ? test : test.skip)("a folder that cannot be opened is a blind spot", async () => {
  const dir = project({ "a.ts": "" });
  const folder = Buffer.concat([Buffer.from(`${dir}/`), Buffer.from("café", "latin1")]);
  fs.mkdirSync(folder);
  const spots = await spotsOf(await codeIn(dir));
  fs.rmdirSync(folder);
  expect(spots).toEqual(["unreadable caf\uFFFD"]);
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
