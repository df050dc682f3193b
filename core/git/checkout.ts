import fs from "node:fs";
import path from "node:path";
import { memo } from "../collections.js";
import { git, workTreeAround } from "./git.js";
import { isInside, relativeTo } from "../files/paths.js";
import { readTextSync } from "../files/text.js";

/** The submodules under `root` whose folder is empty or missing. `lists` are the `.gitmodules` files under it. */
export function absentSubmodules(root: string, lists: readonly string[]): string[] {
  const top = workTreeAround(root) ?? root;
  const files = new Set([path.join(top, ".gitmodules"), ...lists.map((list) => path.join(root, list))]);
  const folders = [...files].flatMap((file) =>
    Array.from(textOf(file).matchAll(/^[ \t]*path[ \t]*=[ \t]*"?(.+?)"?[ \t]*$/gm), ([, folder = ""]) =>
      path.join(path.dirname(file), folder),
    ),
  );
  return folders
    .filter((folder) => isInside(root, folder) && isEmpty(folder))
    .map((folder) => relativeTo(root, folder));
}

/** The wanted files that a sparse checkout lacks, each as the outermost folder that is missing with it. */
export async function leftOutOfCheckout(root: string, wants: (file: string) => boolean): Promise<string[]> {
  const top = workTreeAround(root);
  if (top === undefined) return [];
  // In a submodule or a second work tree, `.git` is a file that names the folder.
  const gitFolder = /^gitdir: (.+)/.exec(textOf(path.join(top, ".git")))?.[1] ?? ".git";
  if (!fs.existsSync(path.resolve(top, gitFolder, "info/sparse-checkout"))) return [];
  const listed = (await git(root, ["ls-files", "-t", "-z"]))?.split("\0");
  if (!listed) return ["."];
  const isMissing = memo((place: string) => !fs.existsSync(path.join(root, place)));
  const outermost = (place: string): string =>
    place.includes("/") && isMissing(path.posix.dirname(place)) ? outermost(path.posix.dirname(place)) : place;
  const skipped = listed.flatMap((line) => (line.startsWith("S ") ? [line.slice(2)] : []));
  return skipped.filter(wants).map(outermost).filter(isMissing);
}

function textOf(file: string): string {
  try {
    return fs.statSync(file).isFile() ? readTextSync(file) : "";
  } catch {
    return "";
  }
}

function isEmpty(folder: string): boolean {
  try {
    return fs.readdirSync(folder).every((name) => name === ".git");
  } catch {
    return true;
  }
}
