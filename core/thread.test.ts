import path from "node:path";
import { pathToFileURL } from "node:url";
import { project, repository } from "../cli/e2e/harness.js";
import { startThread } from "./index.js";

function start() {
  const dir = project({
    "worker.mjs": `
      import { setTimeout } from "node:timers/promises";
      import { serve } from ${JSON.stringify(pathToFileURL(path.join(repository, "dist/index.js")))};
      serve(async (job) => {
        if (job === "throw") throw new Error("broken");
        while (job === "hang");
        return setTimeout(job, job * 2);
      });`,
  });
  return startThread(pathToFileURL(path.join(dir, "worker.mjs")));
}

test("each job gets its own answer, also where a later one is quicker", async () => {
  const thread = start();
  expect(await Promise.all([30, 1, 10].map(thread.ask))).toEqual([60, 2, 20]);
  expect(thread.bytesHeld()).toBeGreaterThan(0);
  await thread.stop();
});

test("a job that throws fails those behind it and those that come later", async () => {
  const thread = start();
  const outcomes = await Promise.allSettled([1, "throw", 2].map(thread.ask));
  expect(outcomes.map(({ value, reason }) => value ?? reason.message)).toEqual([2, "broken", "broken"]);
  expect(thread.isAlive()).toBe(false);
  await expect(thread.ask(1)).rejects.toMatchObject({ message: "broken" });
});

test("stopping ends a job that hangs", async () => {
  const thread = start();
  const failed = expect(thread.ask("hang")).rejects.toThrow("it ended");
  await thread.stop();
  await failed;
});
