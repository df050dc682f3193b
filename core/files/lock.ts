import { createHash } from "node:crypto";
import nodeFs, { type NoParamCallback, statSync } from "node:fs";
import fs from "node:fs/promises";
import path from "node:path";
import { DiagramsError } from "../errors.js";
import { asFileError } from "./files.js";
import type { ConfinedPath } from "./paths.js";
import { Turn } from "./turn.js";

/** A live holder refreshes its lock well within this, so an older one was left by a killed or paused process. */
const STALE_MS = 5000;

/** Polls briefly and often, since writes take milliseconds, for long enough to outlast a stale lock. */
const RETRIES = { retries: 2000, factor: 1.2, minTimeout: 2, maxTimeout: 15, randomize: true };

type Route = (absolute: string) => string;

export interface Lock {
  /** Throws `BUSY` if the lock has passed to another. */
  require(): void;
  /** Gives a path to the same place, which leads nowhere once the lock has passed. */
  route: Route;
  /** Makes, moves or deletes by such paths, or throws `BUSY`. */
  guard(deed: (route: Route) => void): void;
}

type Work<T> = (lock: Lock) => Promise<T>;

/** The locks that have passed to another, while they are let go of. */
const forfeited = new Set<string>();
/** Only releasing stops the library from refreshing a lock, which would keep another's alive for ever. */
const lockFs = {
  ...nodeFs,
  rmdir: (lock: string, done: NoParamCallback): void => (forfeited.has(lock) ? done(null) : nodeFs.rmdir(lock, done)),
};

const queues = new Map<string, Promise<unknown>>();

/** Runs `work` while no other call, in this process or another, holds the file. Makes the file's folder. */
export function withLock<T>(file: ConfinedPath, work: Work<T>): Promise<T> {
  const result = (queues.get(file.absolute) ?? Promise.resolve()).then(() => holding(file, work));
  const settled: Promise<unknown> = result
    .catch(() => undefined)
    .then(() => queues.get(file.absolute) === settled && queues.delete(file.absolute));
  queues.set(file.absolute, settled);
  return result;
}

async function holding<T>(file: ConfinedPath, work: Work<T>): Promise<T> {
  const { default: lockfile } = await import("proper-lockfile");
  const folder = path.dirname(file.absolute);
  // Hashed, so that a name near the length limit still has a lock.
  const name = createHash("sha256").update(path.basename(file.absolute).toLowerCase()).digest("hex").slice(0, 16);
  const lockfilePath = path.join(folder, `.${name}.lock`);
  const release = await fs
    .mkdir(folder, { recursive: true })
    .then(() =>
      lockfile.lock(file.absolute, {
        lockfilePath,
        fs: lockFs,
        realpath: false,
        stale: STALE_MS,
        retries: RETRIES,
        // The default throws from a timer and ends the process. That also comes too late to stop a write.
        onCompromised: () => undefined,
      }),
    )
    .catch((error: unknown) => {
      throw asFileError(error, "write", file);
    });
  const own = identityOf(lockfilePath);
  const isHeld = (): boolean => own !== undefined && identityOf(lockfilePath) === own;
  let turn: Turn | undefined;
  try {
    try {
      turn = new Turn(path.join(folder, `.${name}.turn`));
    } catch (error) {
      throw asFileError(error, "write", file);
    }
    return await work(lockOf(turn, isHeld));
  } finally {
    turn?.end();
    if (!isHeld()) forfeited.add(lockfilePath);
    await release().catch(() => undefined);
    forfeited.delete(lockfilePath);
  }
}

function lockOf(turn: Turn, isHeld: () => boolean): Lock {
  const lock: Lock = {
    require() {
      if (isHeld() && !turn.isOver) return;
      throw new DiagramsError("BUSY", "This process was paused until another took its turn to write, so it stopped.", {
        nextStep: "Try again.",
      });
    },
    route: (absolute) => turn.route(absolute),
    guard(deed) {
      lock.require();
      try {
        deed(lock.route);
      } catch (error) {
        lock.require();
        throw error;
      }
    },
  };
  return lock;
}

/** Whoever takes over a stale lock makes it anew. An inode alone may be given out again. */
function identityOf(lock: string): string | undefined {
  const stat = statSync(lock, { bigint: true, throwIfNoEntry: false });
  return stat && `${stat.ino} ${stat.birthtimeNs}`;
}
