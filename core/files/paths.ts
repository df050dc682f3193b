import fs from "node:fs";
import path from "node:path";
import picomatch from "picomatch";
import { DiagramsError, systemCodeOf } from "../errors.js";

/** A colon names a hidden stream, and Node would write the others as files that no other program can open. */
const NOT_ON_WINDOWS = /[<>:"|?*]|[. ](?:\/|$)|(?:^|\/)(?:con|prn|aux|nul|(?:com|lpt)[1-9])(?:[./]|$)/i;

/** The path from `root` to `file`, with `/` on every platform. */
export function relativeTo(root: string, file: string): string {
  return path.relative(root, file).replaceAll(path.sep, "/");
}

export function isInside(root: string, file: string): boolean {
  const relative = relativeTo(root, file);
  return relative !== ".." && !relative.startsWith("../") && !path.isAbsolute(relative);
}

/** The same for two paths from the project root, which is `.`. */
export function isUnder(folder: string, file: string): boolean {
  return folder === "." || file === folder || file.startsWith(`${folder}/`);
}

/**
 * The root with its own links followed. It may not exist yet. Every real path comes from `realpathSync`, as Node's
 * module loader's do: the native forms also respell a mapped drive or an 8.3 name, and a root would lie outside itself.
 */
export function realRoot(root: string): string {
  if (fs.existsSync(root)) return fs.realpathSync(root);
  // From the top, since a path that a diagram names may have any number of parts that are not there.
  let known = path.parse(root).root;
  const parts = path.normalize(root).slice(known.length).split(path.sep).filter(Boolean);
  while (parts[0] && fs.existsSync(path.join(known, parts[0]))) known = path.join(known, parts.shift() ?? "");
  return path.join(fs.existsSync(known || ".") ? fs.realpathSync(known || ".") : known, parts.join(path.sep));
}

/** A path under a root, known to hold no link when it was made. */
export interface ConfinedPath {
  absolute: string;
  /** From its root, with `/`. */
  relative: string;
}

/** Refuses a path that leaves the root or passes through a link below it. `rootName` is for the message. */
export function confine(root: string, given: string, rootName: string): ConfinedPath {
  const real = realRoot(root);
  const target = path.resolve(root, given.replaceAll("\\", "/"));
  const base = [root, real].find((candidate) => isInside(candidate, target));
  // Windows' drive letters are refused everywhere, so that one call means the same on every platform.
  const isForeign = /^[a-z]:[\\/]/i.test(given) && !path.isAbsolute(given);
  if (base === undefined || isForeign || given.includes("\0")) {
    const shown = path.win32.isAbsolute(given) ? "The path" : JSON.stringify(given);
    throw new DiagramsError("ESCAPE", `${shown} is outside the ${rootName}.`, {
      nextStep: `Give a path from the ${rootName}, without "..".`,
    });
  }
  const relative = relativeTo(base, target);
  if (path.sep === "\\" && NOT_ON_WINDOWS.test(relative)) {
    throw new DiagramsError("INVALID", `Windows cannot keep a file as ${JSON.stringify(relative)}.`, {
      nextStep: "Choose a name that is no device's, has none of <>:\"|?* and does not end in a dot or a space.",
    });
  }
  let walked = real;
  for (const part of relative.split("/").filter(Boolean)) {
    walked = path.join(walked, part);
    if (!isLink(walked)) continue;
    throw new DiagramsError("ESCAPE", `"${relativeTo(real, walked)}" is a symbolic link, and links are not followed.`, {
      nextStep: `Give the path of the real file, inside the ${rootName}.`,
    });
  }
  return { absolute: walked, relative };
}

function isLink(file: string): boolean {
  try {
    return fs.lstatSync(file).isSymbolicLink();
  } catch (error) {
    // What cannot be looked at cannot be opened either, and that failure has the better message.
    if (systemCodeOf(error)) return false;
    throw error;
  }
}

/** Tests paths from the project root against globs. A plain path also matches everything below it. */
export function matcherFor(globs: readonly string[]): (file: string) => boolean {
  const tidy = globs.map((glob) =>
    path.posix.normalize(glob.replaceAll("\\", "/").normalize("NFC")).replace(/^\/|\/$/g, ""),
  );
  if (tidy.includes(".")) return () => true;
  if (tidy.length === 0) return () => false;
  const matches = picomatch(
    // A plain path needs no pattern, and every file of a project is asked about.
    tidy.flatMap((glob) => (/^[\w./-]*$/.test(glob) ? [] : [glob, `${glob}/**`])),
    { dot: true },
  );
  const folders = tidy.map((glob) => `${glob.replace(/\/\*\*$/, "")}/`);
  return (given) => {
    const file = given.normalize("NFC");
    // Compared literally first, since real folders have names such as `[id]` and `(admin)`.
    return folders.some((folder) => file.startsWith(folder)) || (file !== "" && tidy.includes(file)) || matches(file);
  };
}

/** How many leading folders two files have in common. */
export function sharedFolders(a: string, b: string): number {
  const [first = [], second = []] = [a, b].map((file) => file.split("/").slice(0, -1));
  const differing = first.findIndex((folder, index) => folder !== second[index]);
  return differing < 0 ? first.length : differing;
}
