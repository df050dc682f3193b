import fs from "node:fs";
import path from "node:path";
import { DiagramsError } from "../errors.js";
import type { ReadOptions } from "../sources/file-source.js";
import { commitAt, git, type GitOptions } from "./git.js";

const SUBMODULE_MODE = "160000";

/** `path` is absent if the file is gone, and `before` if it is new. */
interface ChangedFile {
  path?: string;
  before?: string;
}

export interface ChangedSubmodule {
  folder: string;
  /** The commit that it was at. Absent if it is new, or its clone lacks that commit: all its files then count. */
  base?: string;
  files: string[];
}

export interface Base {
  /** Where the current branch left the ref, so that what happened on the ref since is no change. */
  base: string;
  /** Set where that is not known, and `base` is the ref itself. */
  warning?: string;
}

/** Every path is from the folder that was asked about. */
export interface ChangedFiles extends Base {
  files: ChangedFile[];
  /** Those that are checked out, nested ones too. */
  submodules: ChangedSubmodule[];
}

export async function baseOf(folder: string, ref: string): Promise<Base> {
  const commit = commitAt(folder, ref);
  const base = (await git(folder, ["merge-base", commit, "HEAD"]))?.trim();
  if (base) return { base };
  const isShallow = (await git(folder, ["rev-parse", "--is-shallow-repository"]))?.trim() === "true";
  const effect = `so it is compared with ${ref} as it stands, and what happened there counts as this change`;
  const warning = isShallow
    ? `In this shallow clone, HEAD has no commit in common with ${ref}, ${effect}. Run git fetch --unshallow, or check out with fetch-depth: 0.`
    : `HEAD has no commit in common with ${ref}, ${effect}.`;
  return { base: commit, warning };
}

/** Whether this is a repository in which nothing was committed yet. */
export async function isUnborn(folder: string): Promise<boolean> {
  const has = async (...args: string[]): Promise<boolean> => (await git(folder, args)) !== undefined;
  return !(await has("rev-parse", "--verify", "--quiet", "HEAD")) && has("symbolic-ref", "--quiet", "HEAD");
}

/** What `git diff` is given to compare a commit with this version of the project. */
export function comparing(base: string, { at }: ReadOptions): string[] {
  return at === undefined ? [base] : at === "index" ? ["--cached", base] : [base, "--end-of-options", at.commit];
}

/** What differs under `folder`: in the work tree, committed or not, unless `at` names another version. */
export async function changedSince(folder: string, ref: string, { at }: ReadOptions = {}): Promise<ChangedFiles> {
  const start = await baseOf(folder, ref);
  const found = await differences(folder, start.base, { at });
  if (!found) {
    throw new DiagramsError("IO", `Git could not list what changed since ${JSON.stringify(ref)}.`, {
      nextStep: "Run git status to see why.",
    });
  }
  // Git's own versions of the project hold no submodule's files.
  return { ...start, files: found.files, submodules: at ? [] : await within(folder, "", found.links) };
}

interface Differences {
  files: ChangedFile[];
  /** The submodules among them, each with the commit that it was at. */
  links: { folder: string; base: string }[];
}

async function differences(
  folder: string,
  base: string,
  options: ReadOptions & GitOptions,
): Promise<Differences | undefined> {
  const form = ["--raw", "--no-abbrev", "--find-renames", "--relative", "--ignore-submodules=none", "-z"];
  const [raw, untracked] = await Promise.all([
    git(folder, ["diff", ...form, ...comparing(base, options), "--"], options),
    options.at ? "" : git(folder, ["ls-files", "--others", "--exclude-standard", "-z"], options),
  ]);
  if (raw === undefined || untracked === undefined) return undefined;
  const found: Differences = { files: [], links: [] };
  const fields = raw.split("\0").values();
  for (const header of fields) {
    const [, mode, oldId = "", , status = ""] = header.split(" ");
    const before: string | undefined = fields.next().value;
    if (!before) break;
    const now: string = (/^[RC]/.test(status) && fields.next().value) || before;
    found.files.push({ ...(status !== "A" && { before }), ...(status !== "D" && { path: now }) });
    if (mode === SUBMODULE_MODE) found.links.push({ folder: now, base: oldId });
  }
  for (const file of untracked.split("\0")) if (file) found.files.push({ path: file });
  return found;
}

async function within(root: string, prefix: string, links: Differences["links"]): Promise<ChangedSubmodule[]> {
  const submodules: ChangedSubmodule[] = [];
  for (const link of links) {
    const folder = prefix + link.folder;
    const absolute = path.join(root, folder);
    if (!fs.existsSync(path.join(absolute, ".git"))) continue;
    const options = { isSubmodule: true };
    const found = await differences(absolute, link.base, options);
    const files = found
      ? found.files.flatMap((file) => [file.path ?? [], file.before ?? []].flat())
      : ((await git(absolute, ["ls-files", "--recurse-submodules", "-z"], options)) ?? "").split("\0").filter(Boolean);
    submodules.push(
      { folder, base: found && link.base, files: files.map((file) => `${folder}/${file}`) },
      ...(await within(root, `${folder}/`, found?.links ?? [])),
    );
  }
  return submodules;
}
