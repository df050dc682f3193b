import { isUtf8 } from "node:buffer";
import { closeSync, constants, openSync, readFileSync, realpathSync, renameSync } from "node:fs";
import fs from "node:fs/promises";
import path from "node:path";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { DiagramsError, systemCodeOf } from "../errors.js";
import type { ConfinedPath } from "./paths.js";
import { withTemporary } from "./temporary.js";
import { decode } from "./text.js";

/** Above any diagram, board or Markdown page that people keep in git. */
export const MAX_FILE_BYTES = 50_000_000;
/** Without O_NONBLOCK, opening a named pipe would wait for ever. */
const READING = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
/** What Windows says while a virus scanner, an indexer or a sync client has a file open. */
const HELD = ["EPERM", "EACCES", "EBUSY"];
/** About two seconds in all: a scanner lets go well within that, and a true refusal is not kept waiting for long. */
const RETRIES = { retries: 9, minTimeout: 10, maxTimeout: 500 };

export interface FileContent {
  /** A BOM stays in the text, so that writing the text back gives the same bytes. */
  text: string;
  /** `unknown` is not Unicode: the text has U+FFFD where bytes were lost, and must never be written back. */
  encoding: "utf-8" | "utf-16le" | "utf-16be" | "unknown";
  mode: number;
  modified: Date;
}

/** Comparing these with the file is much quicker than decoding it again. */
const bytesOf = new WeakMap<FileContent, Buffer>();

/** Gives nothing if there is no such file. A link swapped in since the path was confined is not followed. */
export async function readFile(file: ConfinedPath, maxBytes = MAX_FILE_BYTES): Promise<FileContent | undefined> {
  let handle: fs.FileHandle | undefined;
  try {
    handle = await fs.open(file.absolute, READING);
    requireUnlinkedFolder(file);
    const stat = await handle.stat();
    if (!stat.isFile()) return undefined;
    requireSmall(file, stat.size, maxBytes);
    const bytes = await handle.readFile();
    const content = { ...contentOf(bytes), mode: stat.mode, modified: stat.mtime };
    bytesOf.set(content, bytes);
    return content;
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "EISDIR"].includes(systemCodeOf(error) ?? "")) return undefined;
    throw asFileError(error, "read", file);
  } finally {
    await handle?.close();
  }
}

export function requireSmall(file: ConfinedPath, size: number, maxBytes = MAX_FILE_BYTES): void {
  if (size <= maxBytes) return;
  throw new DiagramsError("TOO_LARGE", `${file.relative} is over the limit of ${maxBytes} bytes.`, {
    nextStep: "Split it.",
  });
}

export function contentOf(bytes: Buffer): Pick<FileContent, "text" | "encoding"> {
  const marked = getBOMEncoding(bytes);
  const encoding = marked === "utf-16le" || marked === "utf-16be" ? marked : isUtf8(bytes) ? "utf-8" : "unknown";
  return { text: (marked ? "\uFEFF" : "") + decode(bytes), encoding };
}

/**
 * Replaces a file in one step, keeping the mode and encoding of `like`, which it must still be. Atomic-write libraries
 * follow a link at the target, which a rename never does.
 */
export async function replaceFile(
  file: ConfinedPath,
  next: string | Uint8Array,
  like?: FileContent,
  requireLock?: () => void,
): Promise<void> {
  try {
    requireUnlinkedFolder(file);
    await withTemporary(file.absolute, async (temporary) => {
      await fs.writeFile(temporary, typeof next === "string" ? encode(next, like) : next, { flag: "wx", flush: true });
      if (like) await fs.chmod(temporary, like.mode);
      await onceReleased("write", file, () => {
        requireLock?.();
        // An editor takes no lock, so nothing may come between the last look and the rename.
        if (like && !isStill(file, like)) throw changedMeanwhile(file.relative);
        renameSync(temporary, file.absolute);
      });
    });
  } catch (error) {
    // The next holder clears temporary files away, and then that is the cause to name.
    requireLock?.();
    throw asFileError(error, "write", file);
  }
}

/** `content` is one that `readFile` gave. */
function isStill({ absolute }: ConfinedPath, content: FileContent): boolean {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(absolute, READING);
    return bytesOf.get(content)?.equals(readFileSync(descriptor)) === true;
  } catch (error) {
    if (systemCodeOf(error) === "ENOENT") return false;
    throw error;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export function changedMeanwhile(name: string): DiagramsError {
  return new DiagramsError("CONFLICT", `${name} was changed by someone else meanwhile, so it was not written.`, {
    nextStep: "Try again.",
  });
}

/** Renames or deletes a file, waiting a little while another program holds it open. */
export async function onceReleased(verb: string, file: ConfinedPath, work: () => void | Promise<void>): Promise<void> {
  const { default: retry } = await import("p-retry");
  const attempt = async (): Promise<void> => {
    try {
      await work();
    } catch (error) {
      throw asFileError(error, verb, file);
    }
  };
  await retry(attempt, { ...RETRIES, shouldRetry: ({ error }) => HELD.includes(systemCodeOf(error.cause) ?? "") });
}

function encode(text: string, like: FileContent | undefined): Buffer {
  // UTF-16 is only recognised by its BOM, so text without one is stored as UTF-8.
  if (!like?.encoding.startsWith("utf-16") || !text.startsWith("\uFEFF")) return Buffer.from(text);
  const bytes = Buffer.from(text, "utf16le");
  return like.encoding === "utf-16be" ? bytes.swap16() : bytes;
}

function requireUnlinkedFolder(file: ConfinedPath): void {
  const folder = path.dirname(file.absolute);
  // A case-insensitive file system answers with the folder's own spelling.
  const spelt = (name: string): string => name.normalize("NFC").toLowerCase();
  if (spelt(realpathSync(folder)) !== spelt(folder)) throw becameLink(file);
}

function becameLink(file: ConfinedPath): DiagramsError {
  return new DiagramsError("ESCAPE", `${file.relative} now passes through a symbolic link.`, {
    nextStep: "Give the path of the real file.",
  });
}

const CAUSES: Readonly<Record<string, string>> = {
  EACCES: "permission was denied",
  EPERM: "permission was denied",
  EBUSY: "another program has it open",
  EROFS: "the file system is read-only",
  ENOSPC: "the disk is full",
  EISDIR: "a folder has that name",
  ENOTDIR: "a file stands where a folder is needed",
  EEXIST: "a file stands where a folder is needed",
  ENAMETOOLONG: "the name is too long",
  ELOCKED: "another process has held its lock for too long",
};

/** A system error's own message holds absolute paths, and no advice. */
export function asFileError(error: unknown, verb: string, file: ConfinedPath): unknown {
  const code = systemCodeOf(error);
  if (code === undefined) return error;
  if (code === "ELOOP") return becameLink(file);
  return new DiagramsError("IO", `Could not ${verb} ${file.relative}: ${CAUSES[code] ?? code}.`, {
    nextStep: "Nothing was changed. Remove the cause, or choose another path.",
    cause: error,
  });
}
