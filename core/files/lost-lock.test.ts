import fs from "node:fs";
import path from "node:path";
import { project } from "../../cli/e2e/harness.js";
import { confine, withLock } from "../unstable.js";

test("a lock that was taken over is left alone, so it lapses when its new holder dies", async () => {
  const dir = project();
  const file = confine(dir, "a.json", "project root");
  let lock;
  await withLock(file, async () => {
    lock = path.join(
      dir,
      fs.readdirSync(dir).find((name) => name.endsWith(".lock")),
    );
    // Two processes that start in one second give their locks the same time.
    const { mtime } = fs.statSync(lock);
    fs.renameSync(lock, path.join(dir, "old"));
    fs.mkdirSync(lock);
    fs.utimesSync(lock, mtime, mtime);
  });
  expect(fs.existsSync(lock)).toBe(true);
  expect(await withLock(file, async () => "written")).toBe("written");
});
