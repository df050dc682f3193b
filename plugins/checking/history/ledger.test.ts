import { execa } from "execa";
import { check, git, told } from "../../../cli/e2e/checking.js";
import { lines, project } from "../../../cli/e2e/harness.js";

/** Enough for the history to be shared out among several processes. */
const IDLE_COMMITS = 1400;

const commitOf = (files) =>
  "commit refs/heads/main\ncommitter A <a@example.com> 1600000000 +0000\ndata 0\n" +
  Object.entries(files)
    .map(([name, text]) => (text ? `M 100644 inline ${name}\ndata ${text.length}\n${text}\n` : `D ${name}\n`))
    .join("");

test("a long history tells what a language that is gone had, and nothing of a dependency's", async () => {
  const dir = project();
  const commits = [
    {
      "old/press.rb": lines("def crush_ripe_apples", "end"),
      "vendor/mill.py": lines("def grind_dry_wheat():", "    pass"),
      "app/cellar.py": lines("def store_oak_barrel():", "    pass"),
      "flow.mmd": lines(
        "flowchart LR",
        'a["crush_ripe_apples()"] --> b["grind_dry_wheat()"] --> c["store_oak_barrel()"]',
      ),
    },
    { "old/press.rb": null, "vendor/mill.py": null },
    ...Array.from({ length: IDLE_COMMITS }, (_, index) => ({ NOTES: `${index}` })),
    { "app/cellar.py": lines("SIZE = 3") },
  ];
  await git(dir, "init", "--initial-branch=main");
  await execa("git", ["fast-import"], { cwd: dir, input: commits.map(commitOf).join("") });
  await git(dir, "reset", "--hard");
  expect(told(await check(dir))).toEqual([
    "warning stale-reference crush_ripe_apples",
    "warning stale-reference store_oak_barrel",
  ]);
});
