import { IDENTIFIER, memo, weakMemo, type Codebase } from "../../../../core/index.js";
import { git } from "../../../../core/unstable.js";
import type { Question } from "./question.js";

/** Far enough back for a rename that a diagram missed, and near enough that git answers at once. */
const COMMITS_SEARCHED = 30;
/** Each lookup is a process, and a repository with hundreds of missing types has no use for hints on all. */
const MAX_LOOKUPS = 20;

const renamesIn = weakMemo((code: Codebase) =>
  memo((root: string) => {
    const base = git(root, ["rev-list", "--first-parent", `--max-count=${COMMITS_SEARCHED}`, "HEAD"]).then((list) =>
      list?.trim().split("\n").at(-1),
    );
    let lookups = 0;
    return memo(async (name: string): Promise<string | undefined> => {
      const commit = await base;
      if (!commit || !/^\w+$/.test(name) || ++lookups > MAX_LOOKUPS) return undefined;
      const options = [
        "--unified=0",
        "--find-renames",
        "--no-ext-diff",
        "--no-textconv",
        "--no-color",
        "--relative",
        `-G${name}`,
      ];
      // The type may be younger than that commit, and renamed since the last one.
      for (const since of new Set(["HEAD", commit])) {
        const renamed = replacementIn((await git(root, ["diff", ...options, since, "--"])) ?? "", name);
        if (renamed && (await code.typesNamed(renamed)).length > 0) return renamed;
      }
      return undefined;
    });
  }),
);

/** The name that recent changes put in place of this one. */
export function renamedInGit({ code, projectRoot }: Question, name: string): Promise<string | undefined> {
  return renamesIn(code)(projectRoot)(name);
}

/** A declaration that was removed, and one added in the same hunk that differs from it by the name alone. */
function replacementIn(diff: string, name: string): string | undefined {
  const declares = new RegExp(
    String.raw`\b(?:class|interface|enum|type|struct|trait|record|object|module)\s+${name}\b`,
  );
  for (const hunk of diff.split(/^@@.*/m)) {
    const lines = hunk.split(/\r?\n/);
    const removed = lines.find((line) => line.startsWith("-") && declares.test(line))?.slice(1);
    if (!removed) continue;
    const at = removed.search(new RegExp(String.raw`\b${name}\b`));
    for (const added of lines.filter((line) => line.startsWith("+")).map((line) => line.slice(1))) {
      const other = new RegExp(`^${IDENTIFIER}`, "u").exec(added.slice(at))?.[0];
      if (other && other !== name && removed.replaceAll(name, other) === added) return other;
    }
  }
  return undefined;
}
