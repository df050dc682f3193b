import { memo, type Task } from "../../../core/index.js";
import { git } from "../../../core/unstable.js";

/** Past so many, what is kept of history is read afresh, and so is up to date again. */
const MAX_STEPS = 200;

/** The commits that lead from one head to another, each list newest first. */
export interface Steps {
  added: string[];
  gone: string[];
}

/**
 * Tells how `head` differs from an earlier head, so that a commit or an amendment costs no walk of all history.
 * Nothing if a merge lies between them: its commits come in among the old ones, in an order that only such a walk gives.
 */
export function stepsTo(root: string, head: string, task: Task): (from: string) => Promise<Steps | undefined> {
  return memo(async (from: string) => {
    const question = ["rev-list", "--parents", `--max-count=${MAX_STEPS}`, `${from}...${head}`, "--"];
    const list = from && from !== head ? await git(root, question, task) : "";
    const parents = new Map(
      Array.from(list?.matchAll(/^(\w+) (\w+)$/gm) ?? [], ([, child, parent]) => [child, parent]),
    );
    const lineFrom = (tip: string): string[] => {
      const line = [tip];
      for (let next = parents.get(tip); next; next = parents.get(next)) line.push(next);
      return line;
    };
    const [added, gone] = [lineFrom(head), lineFrom(from)];
    return added.pop() === gone.pop() ? { added, gone } : undefined;
  });
}
