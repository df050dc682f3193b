import type { Caller } from "../contracts/tool.js";
import { type Address, addressOf, parseAddress } from "./address.js";
import { changeFile } from "./change.js";
import { notUnicode } from "./diagram-file.js";
import { requireEditable } from "./edit.js";
import { changedMeanwhile, type FileContent, readFile } from "../files/files.js";
import type { WorkspaceParts } from "./parts.js";

/** A file's whole text, as it was read and as it is to be. `path` is from the project root. */
export interface TextChange {
  path: string;
  before: string;
  after: string;
}

/** A file that is made from others, such as a picture, and so replaces whatever is there. */
export interface BytesChange {
  path: string;
  bytes: Uint8Array;
}

export type FileChange = TextChange | BytesChange;

/** Throws `READ_ONLY` unless the caller may replace this file. */
export function requireSavable({ settings }: WorkspaceParts, path: string, caller: Caller): Address {
  const address = parseAddress(settings, addressOf(settings, path));
  requireEditable(settings, address, caller);
  return address;
}

/** Every file is vetted before the first is replaced, and again as its turn comes. */
export async function saveTogether(
  parts: WorkspaceParts,
  changes: readonly FileChange[],
  caller: Caller,
): Promise<void> {
  const steps = changes.map((change) => ({ change, address: requireSavable(parts, change.path, caller) }));
  for (const { change, address } of steps) replacement(change, await readFile(address.file));
  for (const { change, address } of steps)
    await changeFile(parts.hooks, address, (content) => replacement(change, content));
}

function replacement(change: FileChange, content: FileContent | undefined): string | Uint8Array {
  if ("bytes" in change) return change.bytes;
  if (content?.text !== change.before) throw changedMeanwhile(change.path);
  if (content.encoding === "unknown") throw notUnicode(change.path);
  return change.after;
}
