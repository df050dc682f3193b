import { type Codebase, lazy, memo, type Task, weakMemo } from "../../../core/index.js";
import { batched, gitSync, textAt } from "../../../core/unstable.js";
import { type Version, versionOf } from "./declarations.js";
import type { Repository } from "./commits.js";
import { type Memory, recall } from "./memory.js";
import { type FileChange, filesInPatch, PATCH, patchesOf } from "./patch.js";
import { changeOfText, tidied } from "./unsaved.js";

/** Whoever has more new files than this has left a build's output lying about. */
const MAX_UNTRACKED = 500;

/** A commit, or what is not committed yet. Each part is read when it is first needed. */
export interface Change {
  files(): Promise<FileChange[]>;
  /** A file on each side, by its path on that side. Nothing if git lacks it. */
  before(path: string): Promise<Version | undefined>;
  after(path: string): Promise<Version | undefined>;
  /** The same, with nothing parsed. */
  textBefore: Reader;
  textAfter: Reader;
}

type Reader = (path: string) => Promise<string | undefined>;

/** Gives the change of any commit. The patches that are asked for together come from one process. */
export function committed(repository: Repository, code: Codebase, task: Task): (commit: string) => Change {
  const patches = new Map<string, FileChange[]>();
  const read = batched(async (commits: string[]) => {
    for (let done = 0; done < commits.length; done += 1) {
      for await (const { commit, files } of patchesOf(repository, commits.slice(done), task)) {
        patches.set(commit, files);
        done += 1;
      }
    }
  });
  return memo((commit: string) => ({
    files: lazy(async () => {
      await read([commit]);
      return patches.get(commit) ?? [];
    }),
    ...sides(
      code,
      (path) => textAt(repository.root, `${commit}^`, path),
      (path) => textAt(repository.root, commit, path),
    ),
  }));
}

/** What differs from `head`: on the disk, or in the index if that is where the code is read, and in unsaved texts. */
export function uncommitted(
  { root, pathspecs }: Repository,
  code: Codebase,
  head: string,
  memory: Memory,
): Change & { tracked(): FileChange[]; untracked(): string[] } {
  const ask = (...command: string[]): string =>
    typeof code.at === "object"
      ? ""
      : recall(
          memory,
          command,
          () => gitSync(root, [...PATCH.settings, ...command, "--", ...pathspecs])?.toString() ?? "",
        );
  const committedText = (path: string): string | undefined =>
    recall(memory, ["blob", path], () => gitSync(root, ["cat-file", "blob", `${head}:./${path}`])?.toString());
  const tracked = lazy(() => {
    const saved = filesInPatch(ask("diff-index", ...(code.at ? ["--cached"] : []), ...PATCH.options, head));
    const unsaved = new Map([...(code.unsaved ?? [])].filter(([path]) => code.fileAt(path)));
    const typed = Array.from(unsaved, ([path, text]) => {
      const { before = path } = saved.find(({ after }) => after === path) ?? {};
      return changeOfText({ before, after: path }, committedText(before), text);
    });
    return [...saved.filter(({ after = "" }) => !unsaved.has(after)), ...typed];
  });
  const untracked = lazy(() =>
    (code.at ? "" : ask("ls-files", "--others", "--exclude-standard", "-z"))
      .split("\0")
      .filter((path) => path && !code.unsaved?.has(path))
      .slice(0, MAX_UNTRACKED),
  );
  const asAdded = (after: string): FileChange => ({
    after,
    hunks: [{ before: 0, after: 1, removed: [], added: (code.readText(after) ?? "").split("\n") }],
  });
  return {
    tracked,
    untracked,
    files: lazy(async () => [...tracked(), ...untracked().map(asAdded)]),
    ...sides(
      code,
      (path) => recall(memory, ["text", path], () => textAt(root, head, path)),
      async (path) => code.readText(path),
    ),
  };
}

/** What one commit leaves is what the next one to touch the file finds, and it is parsed once. */
const versionsIn = weakMemo((code: Codebase) =>
  memo((path: string) => memo((text: string) => versionOf(code, path, text))),
);

function sides(code: Codebase, ...readers: [Reader, Reader]): Omit<Change, "files"> {
  const tidying = (read: Reader): Reader => memo((path: string) => read(path).then((text) => text && tidied(text)));
  const parsed = (read: Reader): Change["before"] =>
    memo(async (path: string) => {
      const text = await read(path);
      return text === undefined ? undefined : versionsIn(code)(path)(text);
    });
  const [textBefore, textAfter] = [tidying(readers[0]), tidying(readers[1])];
  return { textBefore, textAfter, before: parsed(textBefore), after: parsed(textAfter) };
}

/** Whether a change left a file in mid-edit, which takes nothing away. */
export function isBrokenBy(before: Version, after: Version): boolean {
  const isCutShort = after.text.length < before.text.length && before.text.startsWith(after.text);
  const isMidLine = !after.text.endsWith("\n") && !/^\s*$/.test(before.text.slice(after.text.length));
  return (after.hasErrors && !before.hasErrors) || (isCutShort && isMidLine);
}
