import { setTimeout } from "node:timers/promises";
import { commit, project } from "../../cli/e2e/harness.js";
import { git, gitLines, textAt } from "../unstable.js";

const LINES = Array.from({ length: 30_000 }, (_, index) => `café ${index}\r`);
const SHOW = ["cat-file", "blob", "HEAD:a.txt"];
let dir;
beforeAll(() => commit((dir = project({ "a.txt": LINES.join("\n"), "my dir/é.txt": "\uFEFFé", "empty.txt": "" }))));

test("git() feeds its input to git", async () => {
  expect(await git(dir, ["cat-file", "--batch-check=%(objecttype)"], { input: "HEAD\n" })).toBe("commit\n");
});

test("textAt gives each of the files that are asked for together its own text", async () => {
  const files = ["my dir", "my dir/é.txt", "no blob 3", "empty.txt", "line\nbreak", "a.txt"];
  const texts = [undefined, "é", undefined, "", undefined, LINES.join("\n")];
  expect(await Promise.all(files.map((file) => textAt(dir, "HEAD", file)))).toEqual(texts);
});

test("textAt answers the others when git gives up on one", async () => {
  const texts = await Promise.all(["../outside", "my dir/é.txt"].map((file) => textAt(dir, "HEAD", file)));
  expect(texts).toEqual([undefined, "é"]);
});

test("gitLines gives a slow reader every line", async () => {
  const seen = [];
  for await (const lines of gitLines(dir, SHOW)) await setTimeout(30, seen.push(...lines));
  expect(seen).toEqual(LINES);
});

test("gitLines stops when its signal aborts", async () => {
  const stop = new AbortController();
  const lines = gitLines(dir, SHOW, { signal: stop.signal });
  await expect(async () => {
    for await (const [line] of lines) stop.abort(new Error(line));
  }).rejects.toThrow("café 0");
});

test("gitLines throws if git fails, or cannot start", async () => {
  await expect(gitLines(dir, ["cat-file", "blob", "HEAD:none"]).next()).rejects.toMatchObject({ code: "IO" });
  await expect(gitLines(`${dir}/none`, SHOW).next()).rejects.toMatchObject({ code: "IO" });
});
