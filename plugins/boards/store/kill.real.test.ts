import fs from "node:fs";
import path from "node:path";
import { MAIN, studio, WITH_BOARDS } from "../../../cli/e2e/boards.js";
import { connect, read } from "../../../cli/e2e/harness.js";

test("killed 100 times in mid-write, it leaves the board whole, with every acknowledged write", async () => {
  const { dir, call, load, whiteboardId } = await studio();
  await load(Array.from({ length: 100 }, (_, n) => `CREATE TABLE t${n} (a int, b int, c int);`).join("\n"));
  const boards = path.join(dir, "diagrams/boards");
  const acknowledged = [];
  let killsUnderLock = 0;
  // Only a kill that leaves the lock behind came in mid-write, and about half do.
  for (let round = 0; killsUnderLock < 100 && round < 1000; round += 1) {
    const server = await connect(dir, WITH_BOARDS);
    const add = (n) =>
      server
        .call("create_table", { whiteboardId, name: `r${round}_${n}` })
        .then(() => acknowledged.push(`r${round}_${n}`));
    // The lock of the last round must not stop this one.
    await add("first");
    const writes = Promise.allSettled(Array.from({ length: 40 }, (_, n) => add(n)));
    await new Promise((resolve) => setTimeout(resolve, 5 + (round % 25)));
    process.kill(server.pid, "SIGKILL");
    await writes;
    const names = new Set(Object.values(JSON.parse(read(dir, MAIN)).tables).map(({ name }) => name));
    expect(acknowledged.filter((name) => !names.has(name))).toEqual([]);
    for (const lock of fs.readdirSync(boards).filter((name) => name.endsWith(".lock"))) {
      killsUnderLock += 1;
      // A dead process's lock lapses after five seconds. Three times that is waited for, and otherwise it is aged.
      if (killsUnderLock > 3) fs.utimesSync(path.join(boards, lock), 0, 0);
    }
  }
  await call("create_table", { whiteboardId, name: "last" });
  expect(killsUnderLock).toBe(100);
  expect(fs.readdirSync(boards, { recursive: true })).toHaveLength(3);
}, 1_200_000);
