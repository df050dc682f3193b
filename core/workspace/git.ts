import { DiagramsError } from "../errors.js";
import { decode } from "./text.js";

/** Git answers in milliseconds, unless it waits for a network that a partial clone needs. */
const GIT_TIMEOUT_MS = 20_000;

/** Runs git in a folder. Gives nothing if it fails, or is not installed. */
export async function git(folder: string, args: readonly string[]): Promise<string | undefined> {
  const { execa } = await import("execa");
  const { failed, stdout } = await execa("git", args, {
    cwd: folder,
    env: { GIT_OPTIONAL_LOCKS: "0", GIT_TERMINAL_PROMPT: "0", GIT_LITERAL_PATHSPECS: "1" },
    stdin: "ignore",
    encoding: "buffer",
    stripFinalNewline: false,
    timeout: GIT_TIMEOUT_MS,
    reject: false,
  });
  return failed ? undefined : decode(stdout);
}

/** The commit that a ref names. */
export async function commitAt(folder: string, ref: string): Promise<string> {
  const commit = await git(folder, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]);
  if (commit) return commit.trim();
  if ((await git(folder, ["rev-parse", "--git-dir"])) === undefined) {
    throw new DiagramsError("USAGE", "The project is not in a git repository, or git is not installed.", {
      nextStep: "Leave out the git ref.",
    });
  }
  throw new DiagramsError("USAGE", `Git knows no commit ${JSON.stringify(ref)}.`, {
    nextStep: "Check its spelling; in a shallow clone, fetch it first.",
  });
}

/** A file's text at a commit, from its path from `folder`. Nothing if it was not there. */
export function textAt(folder: string, commit: string, file: string): Promise<string | undefined> {
  return git(folder, ["cat-file", "blob", `${commit}:./${file}`]);
}

export interface Changes {
  /** Where the current branch left the ref, so that what happened on the ref since is no change. */
  base: string;
  /** From `folder`. `path` is absent if the file is gone, and `before` if it is new. */
  files: { path?: string; before?: string }[];
}

/** What differs in the work tree under `folder`, committed or not. */
export async function changedSince(folder: string, ref: string): Promise<Changes> {
  const commit = await commitAt(folder, ref);
  const base = (await git(folder, ["merge-base", commit, "HEAD"]))?.trim() ?? commit;
  const [status, untracked] = await Promise.all([
    git(folder, ["diff", "--name-status", "--find-renames", "--relative", "-z", base, "--"]),
    git(folder, ["ls-files", "--others", "--exclude-standard", "-z"]),
  ]);
  if (status === undefined || untracked === undefined) {
    throw new DiagramsError("IO", `Git could not list what changed since ${JSON.stringify(ref)}.`, {
      nextStep: "Run git status to see why.",
    });
  }
  const files: Changes["files"] = [];
  const fields = status.split("\0").values();
  for (const code of fields) {
    const path: string | undefined = fields.next().value;
    if (!path) break;
    if (/^[RC]/.test(code)) files.push({ before: path, path: fields.next().value });
    else files.push({ ...(code !== "A" && { before: path }), ...(code !== "D" && { path }) });
  }
  return { base, files: [...files, ...untracked.split("\0").flatMap((path) => (path ? [{ path }] : []))] };
}
