import { createHash } from "node:crypto";
import fs from "node:fs/promises";
import path from "node:path";
import { asFileError } from "./files.js";
import type { ConfinedPath } from "./paths.js";

/** A live holder refreshes its lock well within this, so an older one was left by a killed process. */
const STALE_MS = 5000;

/** Polls briefly and often, since writes take milliseconds, for long enough to outlast a stale lock. */
const RETRIES = { retries: 2000, factor: 1.2, minTimeout: 2, maxTimeout: 15, randomize: true };

const queues = new Map<string, Promise<unknown>>();

/** Runs `work` while no other call, in this process or another, holds the file. Makes the file's folder. */
export function withLock<T>(file: ConfinedPath, work: () => Promise<T>): Promise<T> {
  const result = (queues.get(file.absolute) ?? Promise.resolve()).then(() => holding(file, work));
  const settled: Promise<unknown> = result
    .catch(() => undefined)
    .then(() => queues.get(file.absolute) === settled && queues.delete(file.absolute));
  queues.set(file.absolute, settled);
  return result;
}

async function holding<T>(file: ConfinedPath, work: () => Promise<T>): Promise<T> {
  const { default: lockfile } = await import("proper-lockfile");
  const folder = path.dirname(file.absolute);
  // Hashed, so that a name near the length limit still has a lock.
  const name = createHash("sha256").update(path.basename(file.absolute).toLowerCase()).digest("hex").slice(0, 16);
  const release = await fs
    .mkdir(folder, { recursive: true })
    .then(() =>
      lockfile.lock(file.absolute, {
        lockfilePath: path.join(folder, `.${name}.lock`),
        realpath: false,
        stale: STALE_MS,
        retries: RETRIES,
        // The default throws from a timer and ends the process. Writes are atomic even without the lock.
        onCompromised: () => undefined,
      }),
    )
    .catch((error: unknown) => {
      throw asFileError(error, "write", file);
    });
  try {
    return await work();
  } finally {
    await release().catch(() => undefined);
  }
}
