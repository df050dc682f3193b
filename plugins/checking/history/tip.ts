import fs from "node:fs";
import path from "node:path";
import type { Task } from "../../../core/index.js";
import { gitSync, workTreeAround } from "../../../core/unstable.js";
import { type Memory, recall } from "./memory.js";
import { type Steps, stepsTo } from "./steps.js";

/** The commit whose history is asked about, and the state of its clone. */
export interface Tip {
  head: string;
  /** The oldest commits of a shallow clone. */
  boundary: string;
  /** Changes when commits get other parents, and so other changes: by deepening a clone, or by `git replace`. */
  ancestry: string;
  /** Changes when a partial clone fetches, and so may have files that it lacked. */
  fetches: string;
  stepsFrom(earlier: string): Promise<Steps | undefined>;
}

/** Nothing if there is no git, or no such commit yet. */
export function tipAt(root: string, revision: string, memory: Memory, task: Task): Tip | undefined {
  const places = ["--git-path", "shallow", "--git-path", "objects/pack"];
  const question = ["rev-parse", ...places, `${revision}^{commit}`, "--glob=refs/replace"];
  const answer = recall(memory, question, () => workTreeAround(root) && gitSync(root, question));
  const [shallowFile = "", packFolder = "", head, ...replacements] = String(answer ?? "").split("\n");
  if (!head) return undefined;
  const [shallow, packs] = [path.resolve(root, shallowFile), path.resolve(root, packFolder)];
  const boundary = fs.existsSync(shallow) ? fs.readFileSync(shallow, "utf8") : "";
  const fetched = fs.existsSync(packs) ? fs.readdirSync(packs).filter((name) => name.endsWith(".promisor")) : [];
  return {
    head,
    boundary,
    ancestry: boundary + replacements.join(),
    fetches: fetched.sort().join(),
    stepsFrom: stepsTo(root, head, task),
  };
}
