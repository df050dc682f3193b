import { parentPort } from "node:worker_threads";
import { type Job, runJob } from "./jobs.js";

// One at a time, since answers are matched to jobs by their order.
let last: Promise<unknown> = Promise.resolve();
parentPort?.on("message", (job: Job) => {
  last = last.then(() => runJob(job)).then((outcomes) => parentPort?.postMessage(outcomes));
});
