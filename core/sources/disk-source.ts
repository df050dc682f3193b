import fs from "node:fs";
import { systemCodeOf } from "../errors.js";
import { absentSubmodules, leftOutOfCheckout } from "../git/checkout.js";
import type { FileSource, FileStat } from "./file-source.js";
import { readFile } from "../files/files.js";
import { readTextSync } from "../files/text.js";

/** Some file systems keep times to two seconds, so a younger file could change again and look the same. */
const SETTLE_MS = 2000;
const USER = process.getuid?.();

export const disk: FileSource = {
  list(folder) {
    try {
      return fs.readdirSync(folder, { withFileTypes: true });
    } catch (error) {
      // A name that is not UTF-8 was listed with U+FFFD in it, and cannot be opened by that.
      const isMissing = ["ENOENT", "ENOTDIR"].includes(systemCodeOf(error) ?? "") && !folder.includes("\uFFFD");
      return isMissing ? [] : undefined;
    }
  },
  stat: (file) =>
    described(
      file,
      attempt(() => fs.statSync(file)),
    ),
  realPath: (file) => attempt(() => fs.realpathSync(file)),
  readLink: (file) => attempt(() => fs.readlinkSync(file)),
  readText: (file) => attempt(() => (fs.statSync(file).isFile() ? readTextSync(file) : undefined)),
  readContent: (file) => readFile(file),
  absentSubmodules,
  leftOut: leftOutOfCheckout,
};

/** Nothing for a link, or for a file with other names: through them it may change without its folder's knowing. */
export function statOfSoleName(file: string): FileStat | undefined {
  const stat = attempt(() => fs.lstatSync(file));
  return stat?.nlink === 1 ? described(file, stat) : undefined;
}

function described(file: string, stat: fs.Stats | undefined): FileStat | undefined {
  if (!stat?.isFile()) return undefined;
  const { size, mtimeMs, ctimeMs, ino, mode, uid } = stat;
  // The mode settles it for nearly every file, which saves asking the system again.
  const isReadable =
    mode & (uid === USER ? 0o400 : 0o004) || attempt(() => fs.accessSync(file, fs.constants.R_OK) ?? true);
  return {
    size,
    identity: Math.abs(Date.now() - ctimeMs) > SETTLE_MS ? `${size} ${mtimeMs} ${ctimeMs} ${ino}` : undefined,
    obstacle: isReadable ? undefined : "unreadable",
  };
}

function attempt<Value>(call: () => Value): Value | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}
