// What history adds to a check: the same files and diagrams, with and without their .git.
import fs from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { generatedRepository } from "./generated-repository.js";
import { bin, coldCache, commitStaged, median, ratio, runNode, scratch } from "./measure.js";

const COMMITS = 5000;
const RUNS = 5;
/** More than most projects' diagrams have. */
const LOST_NAMES = 5;
const REMOVED = /^-.*\b(?:class|def|func|function|fn|fun) ([A-Za-z][a-z]+(?:[A-Z_][a-z]+){2,})\b/;

/** Names whose declarations a commit removed, and that stand nowhere today: the newest of each part of the history. */
async function lostNames(cwd) {
  const git = execa({ cwd, reject: false });
  const commits = (await git`git rev-list --no-merges HEAD`).stdout.split("\n");
  const names = new Set();
  const size = Math.ceil(commits.length / LOST_NAMES);
  for (let from = 0; from < commits.length; from += size) {
    const main = [".", ...["test", "spec", "mock", "vendor"].map((word) => `:!*${word}*`)];
    const { stdout } = await git`git log -p -U0 --format= --max-count=${size} ${commits[from]} -- ${main}`;
    for (const line of stdout.split("\n")) {
      const name = REMOVED.exec(line)?.[1];
      if (!name || names.has(name) || !(await git`git grep -qiF ${name}`).failed) continue;
      names.add(name);
      break;
    }
  }
  return [...names];
}

async function check(cwd, env) {
  const { time, stdout } = await runNode([bin, "check", "--format", "json"], { cwd, env });
  return { time, stale: stdout.match(/"rule": ?"stale-reference"/g)?.length ?? 0 };
}

async function costOfHistory(root, runs) {
  const boxes = (await lostNames(root)).map((name, at) => `  n${at}["${name}()"] --> done\n`);
  fs.writeFileSync(path.join(root, "lost-names.mmd"), `flowchart LR\n${boxes.join("")}`);
  const bare = scratch();
  fs.cpSync(root, bare, { recursive: true, filter: (file) => file !== path.join(root, ".git") });
  const [cold, cached, next] = [[], [], []];
  let stale;
  for (let run = 0; run < runs; run += 1) {
    const env = coldCache();
    // In turns, so that a busy moment costs both the same.
    for (const added of [cold, cached, next]) {
      if (added === next) await commitStaged(root);
      const [without, within] = [await check(bare, env), await check(root, env)];
      if (within.stale === 0) throw new Error(`History told nothing in ${root}.`);
      added.push(within.time - without.time);
      stale = within.stale;
    }
  }
  const { stdout: commits } = await execa({ cwd: root })`git rev-list --count HEAD`;
  return {
    cold: median(cold),
    cached: median(cached),
    next: median(next),
    detail: `${commits} commits, ${stale} stale names found`,
  };
}

function* targets(where, { cold, cached, next, detail }) {
  yield { what: `history adds to a cold check of ${where}`, value: cold, atMost: 2000, unit: " ms", detail };
  yield { what: "and to a cached one", value: cached, atMost: 100, unit: " ms" };
  yield { what: "and to that, one commit later", value: next, unit: " ms" };
}

export default async function* history() {
  const small = await costOfHistory(await generatedRepository(COMMITS), RUNS);
  yield* targets("a generated repository", small);
  const large = await costOfHistory(await generatedRepository(COMMITS * 10), 3);
  yield ratio("ten times the commits, cold", large.cold, small.cold, 10);
  // The smaller cost is within the noise, so it makes no divisor: this is held to ten times its target.
  yield { what: "ten times the commits, cached", value: large.cached, atMost: 1000, unit: " ms" };
  yield { what: "and one commit later", value: large.next, unit: " ms" };

  if (!process.env.BENCH_HISTORY) return yield { skipped: "set BENCH_HISTORY to a clone of 5,000 commits or more" };
  const real = scratch();
  fs.cpSync(process.env.BENCH_HISTORY, real, { recursive: true, preserveTimestamps: true });
  // A copy's files all look changed until git has read them once.
  await execa({ cwd: real })`git status`;
  yield* targets("a real repository", await costOfHistory(real, RUNS));
}
