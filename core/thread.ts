import { parentPort, type ResourceLimits, Worker } from "node:worker_threads";
import { keepCompiled, optimiseAsUsual, optimiseLater } from "./loader.js";

/** A module in a worker thread, where it can be stopped at once and cannot write to our stdout. */
export interface Thread<Job, Answer> {
  /** Jobs are done one at a time, in order. Rejects with the cause if the thread ends first. */
  ask(job: Job): Promise<Answer>;
  isAlive(): boolean;
  /** The memory that it held when it last answered. */
  bytesHeld(): number;
  stop(): Promise<void>;
}

export interface ThreadOptions {
  resourceLimits?: ResourceLimits;
  /** Drops what it prints, which otherwise goes to stderr. */
  isSilent?: boolean;
}

interface Reply<Answer> {
  answer: Answer;
  bytes: number;
}

/** Starts a module that calls `serve`. Jobs and answers are plain data. Stop it in `beforeClose` at the latest. */
export function startThread<Job, Answer>(module: URL, options: ThreadOptions = {}): Thread<Job, Answer> {
  const worker = new Worker(module, { resourceLimits: options.resourceLimits, stdout: true, stderr: true });
  const waiting: { resolve(answer: Answer): void; reject(cause: unknown): void }[] = [];
  let end: { cause: unknown } | undefined;
  let bytesHeld = 0;
  worker.on("error", (cause) => (end ??= { cause }));
  // An error can overtake an answer that was sent before it. By "exit", every answer is in.
  worker.on("exit", () => {
    end ??= { cause: new Error("it ended") };
    for (const { reject } of waiting.splice(0)) reject(end.cause);
  });
  worker.on("message", ({ answer, bytes }: Reply<Answer>) => {
    bytesHeld = bytes;
    waiting.shift()?.resolve(answer);
    if (waiting.length === 0) worker.unref();
  });
  for (const stream of [worker.stdout, worker.stderr]) {
    stream.on("data", (chunk: Buffer) => options.isSilent || process.stderr.write(chunk));
  }
  return {
    ask: (job) =>
      new Promise((resolve, reject) => {
        if (end) return reject(end.cause);
        worker.postMessage(job);
        worker.ref();
        waiting.push({ resolve, reject });
      }),
    isAlive: () => !end,
    bytesHeld: () => bytesHeld,
    stop: async () => void (await worker.terminate()),
  };
}

/** A thread that is given so many is likely to be given many more. */
const JOBS_TO_STAY = 3;

/** The other end, in the worker. What `work` throws ends the thread. */
export function serve<Job, Answer>(work: (job: Job) => Promise<Answer>): void {
  optimiseLater();
  // One at a time, since answers are matched to jobs by their order.
  let last = Promise.resolve();
  let jobs = 0;
  parentPort?.on("message", (job: Job) => {
    last = last.then(async () => {
      if (++jobs === JOBS_TO_STAY) optimiseAsUsual();
      const answer = await work(job);
      // A thread is stopped without warning, so it cannot wait for its end.
      keepCompiled();
      const { heapTotal, external } = process.memoryUsage();
      parentPort?.postMessage({ answer, bytes: heapTotal + external } satisfies Reply<Answer>);
    });
  });
}
