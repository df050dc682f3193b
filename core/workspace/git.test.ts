import { setTimeout } from "node:timers/promises";
import { commit, project } from "../../cli/e2e/harness.js";
import { git, gitLines } from "../unstable.js";

const LINES = Array.from({ length: 30_000 }, (_, index) => `café ${index}\r`);
const SHOW = ["cat-file", "blob", "HEAD:a.txt"];
let dir;
beforeAll(() => commit((dir = project({ "a.txt": LINES.join("\n") }))));

test("git() feeds its input to git", async () => {
  expect(await git(dir, ["cat-file", "--batch-check=%(objecttype)"], { input: "HEAD\n" })).toBe("commit\n");
});

test("gitLines gives a slow reader every line", async () => {
  const seen = [];
  for await (const line of gitLines(dir, SHOW)) if (seen.push(line) % 5000 === 1) await setTimeout(30);
  expect(seen).toEqual(LINES);
});

test("gitLines stops when its signal aborts", async () => {
  const stop = new AbortController();
  const lines = gitLines(dir, SHOW, { signal: stop.signal });
  await expect(async () => {
    for await (const line of lines) stop.abort(new Error(line));
  }).rejects.toThrow("café 0");
});

test("gitLines throws if git fails, or cannot start", async () => {
  await expect(gitLines(dir, ["cat-file", "blob", "HEAD:none"]).next()).rejects.toMatchObject({ code: "IO" });
  await expect(gitLines(`${dir}/none`, SHOW).next()).rejects.toMatchObject({ code: "IO" });
});
