import fs from "node:fs";
import type { Hooks } from "../hooks.js";
import { logError } from "../log.js";
import type { Address } from "./address.js";
import { type FileContent, readFile, removeFile, replaceFile } from "./files.js";
import { withLock } from "./lock.js";

/**
 * The one way in which a file changes: read, decide and replace under a lock, between the write hooks. `plan` gives the
 * new text, gives nothing to remove the file, or throws to leave all as it is. It may be asked twice.
 */
export async function changeFile(
  hooks: Hooks,
  { file, path }: Pick<Address, "file" | "path">,
  plan: (content: FileContent | undefined) => string | undefined | Promise<string | undefined>,
): Promise<string | undefined> {
  // Taking the lock makes folders, which a refused call must not leave behind.
  if (!fs.existsSync(file.absolute)) await plan(undefined);
  const event = await withLock(file, async () => {
    const before = await readFile(file);
    const change = { path, before: before?.text, after: await plan(before) };
    await hooks.beforeWrite.promise({ ...change });
    await (change.after === undefined ? removeFile(file) : replaceFile(file, change.after, before));
    return change;
  });
  await hooks.afterWrite.promise({ ...event }).catch((error: unknown) => logError("afterWrite", error));
  return event.after;
}
