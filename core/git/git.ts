import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { PassThrough } from "node:stream";
import type { Options } from "execa";
import { DiagramsError } from "../errors.js";
import { decode } from "../files/text.js";

/** Far beyond what any question about a large repository takes. */
const GIT_TIMEOUT_MS = 20_000;

const GIT_ENV = {
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
  GIT_LITERAL_PATHSPECS: "1",
  // A partial clone would fetch what it lacks. Older gits do not know the first of these, and the second allows them no transport.
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "none",
};

/** What a hook is told of its own repository. */
const OUTER_REPOSITORY = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };

function environmentFor(folder: string, isSubmodule = false): NodeJS.ProcessEnv {
  if (isSubmodule) return { ...process.env, ...GIT_ENV, ...OUTER_REPOSITORY };
  // A hook in a second work tree is given GIT_DIR alone, with which git would take a sub-folder for the top.
  const isMisled = process.env.GIT_DIR && !process.env.GIT_WORK_TREE && workTreeAround(folder);
  return { ...process.env, ...GIT_ENV, ...(isMisled && { GIT_DIR: undefined }) };
}

/** The top of the work tree that holds a folder, found without asking git. */
export function workTreeAround(folder: string): string | undefined {
  if (fs.existsSync(path.join(folder, ".git"))) return folder;
  return path.dirname(folder) === folder ? undefined : workTreeAround(path.dirname(folder));
}

export interface GitOptions {
  /** Its standard input. */
  input?: string;
  /** Stops git, and the call throws the signal's reason. */
  signal?: AbortSignal;
  /** The folder is not in the repository that a hook runs for. */
  isSubmodule?: boolean;
}

function optionsFor(
  folder: string,
  { input = "", signal, isSubmodule }: GitOptions,
): Pick<Options, "cwd" | "env" | "input" | "cancelSignal" | "timeout" | "stripFinalNewline" | "reject"> {
  return {
    cwd: folder,
    env: environmentFor(folder, isSubmodule),
    input,
    cancelSignal: signal,
    stripFinalNewline: false,
    timeout: GIT_TIMEOUT_MS,
    reject: false,
  };
}

/** Runs git in a folder, and never lets it fetch. Gives nothing if it fails, or is not installed. */
export async function git(
  folder: string,
  args: readonly string[],
  options: GitOptions = {},
): Promise<string | undefined> {
  const bytes = await gitBytes(folder, args, options);
  return bytes && decode(bytes);
}

/** The same, with nothing decoded. */
export async function gitBytes(
  folder: string,
  args: readonly string[],
  options: GitOptions = {},
): Promise<Buffer | undefined> {
  const { execa } = await import("execa");
  const { failed, stdout } = await execa("git", args, { ...optionsFor(folder, options), encoding: "buffer" });
  options.signal?.throwIfAborted();
  return failed ? undefined : Buffer.from(stdout.buffer, stdout.byteOffset, stdout.length);
}

/**
 * The same, as git writes them: a few lines at a time, since a turn of the event loop for each would cost more than git does.
 * Leaving the loop stops git. If git fails, this throws an `IO` error
 * after the lines that came, so that part of an answer is never taken for all of it.
 */
export async function* gitLines(
  folder: string,
  args: readonly string[],
  { separator = "\n", ...options }: GitOptions & { separator?: "\n" | "\0" } = {},
): AsyncGenerator<string[], void> {
  const { execa } = await import("execa");
  const running = execa("git", args, { ...optionsFor(folder, options), buffer: false, stderr: "ignore" });
  // Execa discards the output that nobody is waiting for once git has ended, and a slow reader needs it all.
  const output = new PassThrough({ encoding: "utf8" });
  running.stdout.once("close", () => output.end()).pipe(output);
  try {
    let rest = "";
    for await (const chunk of output as AsyncIterable<string>) {
      const lines = chunk.split(separator);
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? "";
      yield lines;
      options.signal?.throwIfAborted();
    }
    const { failed } = await running;
    options.signal?.throwIfAborted();
    if (failed) throw new DiagramsError("IO", "Git could not answer.", { nextStep: "Run git status to see why." });
    if (rest) yield [rest];
  } finally {
    running.kill();
    running.stdout.destroy();
  }
}

/** The same as `git`, for those who must answer at once. */
export function gitSync(folder: string, args: readonly string[], input = ""): Buffer | undefined {
  const options = { cwd: folder, env: environmentFor(folder), input, timeout: GIT_TIMEOUT_MS, maxBuffer: Infinity };
  const { status, stdout } = spawnSync("git", args, { ...options, windowsHide: true });
  return status === 0 ? stdout : undefined;
}

/** The same where there is no going on without the answer. */
export function askGit(folder: string, args: readonly string[], input?: string): string {
  const answer = gitSync(folder, args, input);
  if (answer) return answer.toString();
  throw new DiagramsError("IO", `Git could not list the project's files (git ${args[0]} failed).`, {
    nextStep: "Run git status to see why. In a clone without trees, check that commit out once.",
  });
}

export function noRepository(): DiagramsError {
  return new DiagramsError("USAGE", "The project is not in a git repository, or git is not installed.", {
    nextStep: "Leave out the git ref, or whatever else asks for git.",
  });
}

/** The commit that a ref names. */
export function commitAt(folder: string, ref: string): string {
  const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`];
  const commit = ref.includes("\0") ? undefined : gitSync(folder, args);
  if (commit) return commit.toString().trim();
  if (gitSync(folder, ["rev-parse", "--git-dir"]) === undefined) throw noRepository();
  throw new DiagramsError("USAGE", `Git knows no commit ${JSON.stringify(ref)}.`, {
    nextStep: "Check its spelling; in a shallow clone, fetch it first.",
  });
}
