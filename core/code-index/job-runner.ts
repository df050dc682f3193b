import os from "node:os";
import { setImmediate as breathe } from "node:timers/promises";
import type { Task } from "../contracts/tool.js";
import { optimiseLater } from "../loader.js";
import { startThread } from "../thread.js";
import { type Job, type Outcome, runJob, type Texts } from "./jobs.js";

/** Parsing is some forty times slower than searching, byte for byte. */
const SEARCH_SPEED_UP = 40;
/** About a tenth of a second of parsing: short enough to cancel, and to share out evenly. */
const BATCH_BYTES = 400_000;
const BATCH_FILES = 500;
/** Less than this is parsed before V8 would start to optimise. */
const LARGE_PARSE_BYTES = 50_000;
/** A worker takes about as long to load its parser as this many batches take to parse. */
const BATCHES_PER_WORKER = 10;
/** Each worker holds its own parsers, so memory sets the limit before cores do. */
const MAX_WORKERS = 6;

/** Runs a job in batches, here and, if it is large, in workers too. `done` gets each file's outcome. */
export async function runInBatches(
  job: Job,
  task: Task,
  done: (index: number, outcome: Outcome) => void,
  texts?: Texts,
): Promise<void> {
  const queue = batchesOf(job);
  const workerCount = Math.min(
    os.availableParallelism() - 1,
    MAX_WORKERS,
    Math.floor(queue.length / BATCHES_PER_WORKER),
  );
  const message = job.kind === "extract" ? "Parsing code" : "Reading code";
  const isLong = queue.length > 1;
  if (job.kind === "extract" && bytesIn(job) > LARGE_PARSE_BYTES) optimiseLater();
  let finished = 0;

  /** Stops, and leaves its batch to the others, if `run` gives nothing. */
  const drain = async (run: (part: Job) => Promise<Outcome[] | undefined>): Promise<void> => {
    for (let batch = queue.shift(); batch && !task.signal?.aborted; batch = queue.shift()) {
      const { from, to } = batch;
      const outcomes = await run({ ...job, files: job.files.slice(from, to) });
      if (!outcomes) return void queue.push(batch);
      outcomes.forEach((outcome, index) => done(from + index, outcome));
      finished += outcomes.length;
      if (isLong) task.progress?.({ done: finished, total: job.files.length, message });
      // Lets in cancellations, other requests and the workers' answers.
      await breathe();
    }
  };
  const runHere = (part: Job): Promise<Outcome[]> => runJob(part, texts);
  await Promise.all([...Array.from({ length: workerCount }, () => withWorker(drain)), drain(runHere)]);
  await drain(runHere);
  task.signal?.throwIfAborted();
}

async function withWorker(use: (run: (part: Job) => Promise<Outcome[] | undefined>) => Promise<void>): Promise<void> {
  const thread = startThread<Job, Outcome[]>(new URL("./worker.js", import.meta.url));
  const run = (part: Job): Promise<Outcome[] | undefined> => thread.ask(part).catch(() => undefined);
  try {
    // With a second batch in hand, it never waits for this thread to finish one of its own.
    await Promise.all([use(run), use(run)]);
  } finally {
    await thread.stop();
  }
}

const bytesIn = ({ files }: Job): number => files.reduce((sum, { size }) => sum + size, 0);

function batchesOf({ kind, files }: Job): { from: number; to: number }[] {
  const limit = kind === "extract" ? BATCH_BYTES : BATCH_BYTES * SEARCH_SPEED_UP;
  const batches: { from: number; to: number }[] = [];
  let [from, bytes] = [0, 0];
  files.forEach(({ size }, index) => {
    bytes += size;
    const to = index + 1;
    if (bytes < limit && to - from < BATCH_FILES && to < files.length) return;
    batches.push({ from, to });
    [from, bytes] = [to, 0];
  });
  return batches;
}
