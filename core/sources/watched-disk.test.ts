import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { kernelIn, project, write } from "../../cli/e2e/harness.js";

const filler = Object.fromEntries(Array.from({ length: 2000 }, (_, n) => [`many/${n % 20}/f${n}.py`, "x = 1"]));
const HIVE = "class Hive: pass";

let dir, outside, kernel;
const at = (file) => path.join(dir, file);
async function hives() {
  const code = await kernel.code();
  const declared = (await code.typesNamed("Hive")).map(({ location }) => location.path);
  const holding = (await code.filesHolding(["Hive"])).get("Hive").map((file) => file.path);
  expect(holding).toEqual(declared);
  return declared;
}

beforeAll(async () => {
  const own = ["edited", "saved", "linked", "flooded", "moved/deep/a", "swapped/a", "hidden/a"];
  dir = project({ ...filler, ...Object.fromEntries(own.map((file) => [`${file}.py`, "class Wasp: pass"])) });
  outside = project({ "swapped/a.py": HIVE });
  fs.linkSync(at("linked.py"), path.join(outside, "link.py"));
  // A younger file is looked at afresh anyway.
  await sleep(2100);
  kernel = await kernelIn(dir);
});
afterAll(() => kernel.close());

/** Each is made in one go, with no turn of the event loop before the next look. */
const CHANGES = {
  "an edit of the same size": [() => write(dir, { "edited.py": HIVE }), "edited.py"],
  "a save by renaming": [
    () => (write(dir, { "saved.tmp": HIVE }), fs.renameSync(at("saved.tmp"), at("saved.py"))),
    "saved.py",
  ],
  "a write through a hard link": [() => fs.writeFileSync(path.join(outside, "link.py"), HIVE), "linked.py"],
  "a new folder": [() => write(dir, { "new/deep/a.py": HIVE }), "new/deep/a.py"],
  "a moved folder": [
    () => (fs.renameSync(at("moved"), at("there")), write(dir, { "moved/deep/a.py": HIVE })),
    "moved/deep/a.py",
  ],
  "a swapped folder": [
    () => (fs.rmSync(at("swapped"), { recursive: true }), fs.renameSync(path.join(outside, "swapped"), at("swapped"))),
    "swapped/a.py",
  ],
  "an edit among more changes than the system can tell of": [
    () => {
      for (let n = 0; n < 20_000; n += 1) fs.utimesSync(at(`many/${n % 20}/f${n % 20}.py`), n, n);
      write(dir, { "flooded.py": HIVE });
    },
    "flooded.py",
  ],
};

test.each(Object.keys(CHANGES))("the very next look at a large project sees %s", async (name) => {
  const [change, file] = CHANGES[name];
  for (let look = 0; look < 3; look++) expect(await hives()).toEqual([]);
  change();
  expect(await hives()).toEqual([file]);
  fs.rmSync(at(file));
  expect(await hives()).toEqual([]);
});

test("it obeys an edit to .gitignore", async () => {
  write(dir, { "hidden/a.py": HIVE, ".gitignore": "hidden" });
  for (let look = 0; look < 2; look++) expect(await hives()).toEqual([]);
  write(dir, { ".gitignore": "others" });
  expect(await hives()).toEqual(["hidden/a.py"]);
});

test("a list that its caller changes between two questions gives each file's own facts", async () => {
  const code = await kernel.code();
  const files = ["many/0/f0.py", "hidden/a.py"].map((file) => code.fileAt(file));
  await code.factsOf(files);
  expect((await code.factsOf(files.reverse())).map(({ facts }) => facts.types.length)).toEqual([1, 0]);
});

test("it sees another project in the same place", async () => {
  await hives();
  fs.renameSync(dir, path.join(outside, "old"));
  write(dir, { "again.py": HIVE });
  expect(await hives()).toEqual(["again.py"]);
});
