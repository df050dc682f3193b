import { createHash, randomUUID } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { lazy } from "../collections.js";
import { systemCodeOf } from "../errors.js";

/** The name says whose file it is: the machine, and the process on it. */
const NAME = /^\.diagrams-([\da-f]{8})-(\d+)-[\da-f-]{36}\.tmp$/;
/** A write takes milliseconds. After this long its writer is gone, even if we cannot ask, or another has its id. */
const ABANDONED_MS = 24 * 60 * 60 * 1000;
/** Listing a folder for each of its thousands of files would cost more than writing them. */
const SWEEP_EVERY_MS = 5000;

const machine = lazy(() => createHash("sha256").update(os.hostname()).digest("hex").slice(0, 8));
const swept = new Set<string>();
const own = new Set<string>();
const routes = new Map<string, (temporary: string) => string>();
const removeOwnAtExit = lazy(() => process.on("exit", () => own.forEach(discard)));

export const isTemporary = (name: string): boolean => NAME.test(name);

/** Gives `use` a path beside `file` to write and then rename. Whatever is left there goes, now or after a kill. */
export async function withTemporary(file: string, use: (temporary: string) => Promise<void>): Promise<void> {
  const folder = path.dirname(file);
  const temporary = path.join(folder, `.diagrams-${machine()}-${process.pid}-${randomUUID()}.tmp`);
  sweep(folder);
  removeOwnAtExit();
  own.add(temporary);
  try {
    await use(routes.get(file)?.(temporary) ?? temporary);
  } finally {
    discard(temporary);
    own.delete(temporary);
  }
}

/** During `work`, the temporary files of `file` are reached by `route`. Only the holder of its lock may ask. */
export async function withRoute(
  file: string,
  route: (temporary: string) => string,
  work: () => Promise<void>,
): Promise<void> {
  routes.set(file, route);
  try {
    await work();
  } finally {
    routes.delete(file);
  }
}

function sweep(folder: string): void {
  if (swept.has(folder)) return;
  swept.add(folder);
  setTimeout(() => swept.delete(folder), SWEEP_EVERY_MS).unref();
  try {
    for (const file of fs.readdirSync(folder).flatMap((name) => (isTemporary(name) ? path.join(folder, name) : [])))
      if (isAbandoned(file)) discard(file);
  } catch {
    // A folder may be writable and not listable, and the write reports any other cause.
  }
}

function isAbandoned(file: string): boolean {
  const [, where, pid] = NAME.exec(path.basename(file)) ?? [];
  if (where === machine() && !isRunning(Number(pid))) return true;
  const stat = fs.lstatSync(file, { throwIfNoEntry: false });
  return stat !== undefined && Date.now() - stat.mtimeMs > ABANDONED_MS;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return systemCodeOf(error) !== "ESRCH";
  }
}

function discard(file: string): void {
  try {
    fs.unlinkSync(file);
  } catch {
    // It was renamed, or else a later sweep gets it.
  }
}
