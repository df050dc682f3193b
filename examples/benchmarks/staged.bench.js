import fs from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { bin, coldCache, commitStaged, installed, median, ratio, runNode, scratch, timed } from "./measure.js";

const RUNS = 7;
/** A folder with this many files of code makes a diagram of the usual size. */
const DRAWN_FILES = 10;

/** The wait at a commit: before each run, the last change is committed, and one more line of code is staged. */
async function* waits(options, code, whose) {
  const { cwd } = options;
  const { stdout } = await runNode([bin, "check", "--staged", "--format", "json"], options);
  const { diagrams } = JSON.parse(stdout);
  if (diagrams.length === 0) throw new Error("The repository has no diagrams.");
  const [ours, theirs] = [[], []];
  for (let run = 0; run < RUNS; run += 1) {
    await commitStaged(cwd);
    const file = code[Math.floor((run * code.length) / RUNS)];
    fs.appendFileSync(path.join(cwd, file), "\n");
    await execa("git", ["add", "--", file], { cwd });
    ours.push(await runNode([bin, "check", "--staged"], options));
    theirs.push(await timed(() => execa("ctags", ["-R", "-f", path.join(cwd, "../tags"), "."], { cwd })));
  }
  const verified = diagrams.reduce((sum, { coverage }) => sum + coverage.verified, 0);
  const what = `warm check --staged of ${whose} (${diagrams.length} diagrams, ${verified} claims verified), against ctags`;
  yield ratio(what, median(ours.map(({ time }) => time)), median(theirs), 0.1);
  yield { what: "its peak memory", value: median(ours.map(({ megabytes }) => megabytes)), unit: " MB" };
}

export default async function* staged() {
  const given = process.env.BENCH_MONOREPO;
  if (!given || !installed("ctags"))
    return yield { skipped: "it needs universal-ctags, and a clone of a large repository in BENCH_MONOREPO" };
  const cwd = path.join(scratch(), "clone");
  await execa("git", ["clone", "-q", "--shared", path.resolve(given), cwd]);
  const files = (await execa("git", ["ls-files", "-z"], { cwd })).stdout.split("\0");
  const code = files.filter((file) => /\.(?:java|php|ts|py|go|cs|rb|kt|rs)$/.test(file));
  const options = { cwd, env: coldCache() };
  yield* waits(options, code, `${files.length} files`);

  // A repository's own diagrams may name no code, and then none is looked at.
  const folders = code.filter((file) => !/test/i.test(file)).map((file) => path.posix.dirname(file));
  const folder = folders.find((each, at) => each === folders[at + DRAWN_FILES]);
  fs.writeFileSync(path.join(cwd, "drawn.puml"), (await runNode([bin, "generate", folder], options)).stdout);
  await execa("git", ["add", "drawn.puml"], { cwd });
  yield* waits(options, code, `those and a draft of ${folder}`);
}
