import fs from "node:fs";
import path from "node:path";
import { cli, eventually, lines, project, read, write } from "../../cli/e2e/harness.js";

const STALE = lines("classDiagram", "Hive : frames", "Hive : queens");
/** Does something to itself just after it has written a temporary file. */
const CONFIG = `
  import fs from "node:fs/promises";
  const { writeFile } = fs;
  fs.writeFile = async (...args) => {
    await writeFile(...args);
    if (process.env.THEN) await eval(process.env.THEN);
  };
  export default {};`;
const WAIT = `(async () => { while (!(await fs.stat("go").catch(() => false))) await new Promise((done) => setTimeout(done, 50)); })()`;

const apiary = () =>
  project({
    "diagrams.config.mjs": CONFIG,
    "hive.ts": "export class Hive { frames = 0; }",
    ...Object.fromEntries(["a", "b", "c"].map((name) => [`diagrams/${name}.mmd`, STALE])),
  });
const temporaries = (dir) => fs.readdirSync(path.join(dir, "diagrams")).filter((name) => name.endsWith(".tmp"));
const fix = (dir, name, THEN = "") => cli(dir, ["check", "--fix", `diagrams/${name}.mmd`], { env: { THEN } });

test("the next write clears what a kill left, and not a live writer's file or the user's", async () => {
  const dir = apiary();
  const own = ["notes.tmp", ".3f2b8c1e-5d4a-4b6f-9c7e-1a2b3c4d5e6f.tmp", ".diagrams-notes.tmp"];
  for (const name of own) {
    write(dir, { [`diagrams/${name}`]: "mine" });
    fs.utimesSync(path.join(dir, "diagrams", name), 0, 0);
  }
  const waiting = fix(dir, "a", WAIT);
  await eventually(() => expect(temporaries(dir)).toHaveLength(own.length + 1));
  const kept = temporaries(dir);
  await fix(dir, "b", `process.kill(process.pid, "SIGKILL")`);
  expect(temporaries(dir)).toHaveLength(kept.length + 1);
  expect(read(dir, "diagrams/b.mmd")).toBe(STALE);

  await fix(dir, "c");
  const left = temporaries(dir);
  write(dir, { go: "" });
  expect(left).toEqual(kept);
  expect((await waiting).exitCode).toBe(0);
  expect(read(dir, "diagrams/a.mmd")).not.toContain("queens");
  expect(temporaries(dir).sort()).toEqual(own.sort());
});

test("another machine's file stays for a day", async () => {
  const dir = apiary();
  const [fresh, old] = [1, 2].map((n) => `.diagrams-00000000-999999${n}-3f2b8c1e-5d4a-4b6f-9c7e-1a2b3c4d5e6f.tmp`);
  write(dir, { [`diagrams/${fresh}`]: "", [`diagrams/${old}`]: "" });
  fs.utimesSync(path.join(dir, "diagrams", old), 0, 0);
  await fix(dir, "a");
  expect(temporaries(dir)).toEqual([fresh]);
});

(process.platform === "win32" ? test.skip : test)(
  "a signal in mid-write leaves the old file, and no other",
  async () => {
    const dir = apiary();
    await fix(dir, "a", `process.kill(process.pid, "SIGTERM"); for (;;);`);
    expect(fs.readdirSync(path.join(dir, "diagrams")).sort()).toEqual(["a.mmd", "b.mmd", "c.mmd"]);
    expect(read(dir, "diagrams/a.mmd")).toBe(STALE);
  },
);
