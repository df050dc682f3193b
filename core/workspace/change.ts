import fs from "node:fs";
import type { Hooks, WriteEvent } from "../hooks.js";
import { logError } from "../log.js";
import type { Address } from "./address.js";
import { changedMeanwhile, contentOf, type FileContent, onceReleased, readFile, replaceFile } from "../files/files.js";
import { type Lock, withLock } from "../files/lock.js";
import type { ConfinedPath } from "../files/paths.js";
import { withRoute } from "../files/temporary.js";

type Replacement = string | Uint8Array | undefined;

/** Gives the new text or bytes, gives nothing to remove the file, or throws to leave all as it is. */
type Plan = (content: FileContent | undefined) => Replacement | Promise<Replacement>;

/** The one way in which a file changes: read, decide and replace under a lock, between the write hooks. `plan` may be asked twice. */
export async function changeFile(
  hooks: Hooks,
  target: Pick<Address, "file" | "path">,
  plan: Plan,
): Promise<string | undefined> {
  // Taking the lock makes folders, which a refused call must not leave behind.
  if (!fs.existsSync(target.file.absolute)) await plan(undefined);
  const event = await withLock(target.file, (lock) => changeLocked(hooks, target, plan, lock));
  await announce(hooks, event);
  return event.after;
}

/** The same for one who holds a lock already, and calls `announce` once it is released. */
export async function changeLocked(
  hooks: Hooks,
  { file, path }: Pick<Address, "file" | "path">,
  plan: Plan,
  lock: Lock,
): Promise<WriteEvent> {
  const before = await readFile(file);
  const next = await plan(before);
  const after = typeof next === "object" ? contentOf(Buffer.from(next)).text : next;
  const change = { path, before: before?.text, after };
  await hooks.beforeWrite.promise({ ...change });
  if (next === undefined) await remove(file, before, lock);
  else await withRoute(file.absolute, lock.route, () => replaceFile(file, next, before, lock.require));
  return change;
}

function remove(file: ConfinedPath, seen: FileContent | undefined, lock: Lock): Promise<void> {
  return onceReleased("delete", file, async () => {
    // An editor takes no lock. Reading also refuses a folder that has become a link.
    const now = await readFile(file);
    lock.guard((route) => {
      if (now?.text !== seen?.text) throw changedMeanwhile(file.relative);
      fs.unlinkSync(route(file.absolute));
    });
  });
}

export async function announce(hooks: Hooks, event: WriteEvent): Promise<void> {
  await hooks.afterWrite.promise({ ...event }).catch((error: unknown) => logError("afterWrite", error));
}
