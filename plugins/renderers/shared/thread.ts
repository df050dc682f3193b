import { parentPort, Worker } from "node:worker_threads";
import { DiagramsError, explain } from "../../../core/index.js";
import type { Engine } from "./kept.js";

/** Layout recurses deeply. The heap bounds a runaway job; a small young generation keeps a long-lived server lean. */
const RESOURCE_LIMITS = { stackSizeMb: 16, maxOldGenerationSizeMb: 1024, maxYoungGenerationSizeMb: 24 };
/** WebAssembly's memory never shrinks, so a thread that one large picture has swollen is replaced. */
const MAX_KEPT_BYTES = 200_000_000;

/** An engine in a worker thread, where it can be stopped at once and cannot write to our stdout. */
export function startThread<Job, Answer>(module: URL, who: string): Engine<Job, Answer> {
  const worker = new Worker(module, { resourceLimits: RESOURCE_LIMITS, stdout: true, stderr: true });
  let isAlive = true;
  let waiting: { resolve(answer: Answer): void; reject(error: unknown): void } | undefined;
  const crashed = (cause: unknown): void => {
    isAlive = false;
    waiting?.reject(
      new DiagramsError("RENDER_FAILED", `${who} crashed: ${explain(cause).slice(0, 200)}.`, {
        nextStep: "Simplify or split the diagram.",
        cause,
      }),
    );
  };
  worker.on("error", crashed).on("exit", () => crashed("it ended"));
  worker.on("message", ({ answer, bytes }: { answer: Answer; bytes: number }) => {
    isAlive = bytes < MAX_KEPT_BYTES;
    waiting?.resolve(answer);
  });
  for (const stream of [worker.stdout, worker.stderr]) stream.resume();
  worker.unref();
  return {
    ask: (job) =>
      new Promise((resolve, reject) => {
        waiting = { resolve, reject };
        worker.postMessage(job);
      }),
    isAlive: () => isAlive,
    stop: async () => void (await worker.terminate()),
  };
}

/** The other end, in the worker. What `work` throws ends the thread. */
export function serve<Job, Answer>(work: (job: Job) => Promise<Answer>): void {
  parentPort?.on("message", (job: Job) => {
    void work(job).then((answer) => {
      const { heapTotal, external } = process.memoryUsage();
      parentPort?.postMessage({ answer, bytes: heapTotal + external });
    });
  });
}
