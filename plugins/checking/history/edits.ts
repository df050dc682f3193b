import { posix } from "node:path";
import { groupBy, lazy, memo, type Task } from "../../../core/index.js";
import { batched, git } from "../../../core/unstable.js";
import type { Repository } from "./commits.js";
import type { Tip } from "./tip.js";

/** A commit that changed one file. */
export interface Edit {
  commit: string;
  /** The file's path in that commit. */
  path: string;
  /** Its path before. Absent if the commit made it. */
  before?: string;
}

interface Touch extends Edit {
  /** It is the oldest commit of a shallow clone, which seems to make every file. */
  isBoundary: boolean;
}

/** By path, newest first. */
type Touches = Map<string, Touch[]>;

const KEY = "edits";
const FORMAT = 1;
/** More diagrams and pictures than a project has. Past it, the list starts again. */
const MAX_KEPT_FILES = 5000;

/** `:mode mode id id status`, and the path. */
const ENTRY = /:\d+ \d+ (\w+) (\w+) ([A-Z])\0([^\0]*)/g;
/** A commit counts as an edit by its own parent, so the answer for one file is the same whichever are asked with it. */
const LOG = ["--full-history", "--no-merges", "--full-diff", "--raw", "--no-abbrev", "--no-renames", "--root"];
/** What the user's config may have turned on. */
const PLAIN = ["--no-follow", "--no-show-signature", "--no-color", "--relative", "-z", "--format=%x00%x00%H"];

/**
 * Gives the commits that changed a file, newest first, through its moves. They end early in a shallow clone.
 * The files that are asked about together share one walk of the history, and later runs walk only what is new.
 */
export function editsIn({ root, cache }: Repository, tip: Tip, task: Task): (path: string) => Promise<Edit[]> {
  const { head, boundary } = tip;
  const version = JSON.stringify([FORMAT, tip.ancestry]);

  /** Nothing if git fails. */
  async function logOf(range: string, paths: readonly string[]): Promise<Touches | undefined> {
    const input = `${range}\n--\n${paths.join("\n")}\n`;
    const log = await git(root, ["log", ...LOG, ...PLAIN, "--stdin"], { input, signal: task.signal });
    const wanted = new Set(paths);
    const all = log?.split(/\0\0(?=[\da-f]{40})/).flatMap((record) => touchesIn(record, wanted, boundary));
    return all && groupBy(all, (each) => each.path);
  }

  function save(touches: Touches): Touches {
    cache.write(KEY, touches.size <= MAX_KEPT_FILES ? JSON.stringify([head, [...touches]]) : "", version);
    return touches;
  }

  /** What earlier runs learnt, brought up to this head. */
  const known = lazy(async (): Promise<Touches> => {
    const [from = "", kept = []]: [string?, [string, Touch[]][]?] = JSON.parse(cache.read(KEY, version) || "[]");
    if (from === head) return new Map(kept);
    const steps = kept.length > 0 && (await tip.stepsFrom(from));
    const paths = kept.map(([path]) => path);
    const added = steps && (await logOf(`${from}..${head}`, paths));
    if (!added) return new Map();
    const stays = ({ commit }: Touch): boolean => !steps.gone.includes(commit);
    return save(new Map(kept.map(([path, old]) => [path, [...(added.get(path) ?? []), ...old.filter(stays)]])));
  });

  const read = batched(async (paths: string[]) => {
    const [touches, logged] = [await known(), await logOf(head, paths)];
    if (!logged) return;
    for (const path of paths) touches.set(path, logged.get(path) ?? []);
    save(touches);
  });
  const touchesOf = memo(async (path: string): Promise<Touch[]> => {
    const touches = await known();
    if (!touches.has(path) && !path.startsWith("../") && !/[\r\n]/.test(path)) await read([path]);
    return touches.get(path) ?? [];
  });

  async function editsOf(path: string, moved: readonly string[]): Promise<Edit[]> {
    const edits: Edit[] = [];
    for (const { isBoundary, ...edit } of await touchesOf(path)) {
      if (isBoundary) break;
      if (moved.includes(edit.commit)) continue;
      edits.push(edit);
      if (edit.before === undefined) break;
      if (edit.before !== path) return [...edits, ...(await editsOf(edit.before, [...moved, edit.commit]))];
    }
    return edits;
  }
  return memo((path: string) => editsOf(path, []));
}

/** A file has moved if the commit deleted its twin, or the only one of its name. Git's own pairing costs far more. */
function touchesIn(record: string, wanted: ReadonlySet<string>, boundary: string): Touch[] {
  const commit = /^\w*/.exec(record)?.[0] ?? "";
  const entries = Array.from(record.matchAll(ENTRY), ([, old, id, status, path = ""]) => ({ old, id, status, path }));
  const deleted = entries.filter(({ status }) => status === "D");
  return entries
    .filter(({ path, status }) => status !== "D" && wanted.has(path))
    .map(({ id, status, path }) => {
      const [namesake, rival] = deleted.filter((each) => posix.basename(each.path) === posix.basename(path));
      const origin = deleted.find(({ old }) => old === id) ?? (rival ? undefined : namesake);
      return { commit, path, before: status === "A" ? origin?.path : path, isBoundary: boundary.includes(commit) };
    });
}
