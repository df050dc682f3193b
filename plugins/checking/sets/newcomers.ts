// Whether history shows that a diagram held the whole of a set, and who has joined it since.

import { posix } from "node:path";
import { type Codebase, memo, weakMemo } from "../../../core/index.js";
import { isIgnored } from "../intent/instructions.js";
import type { Case } from "../resolvers/resolve.js";
import type { DrawnSet, Item, Lacking, SetKind } from "./set.js";
import { projectAt, type Then } from "./then.js";
import { lastDrawing } from "./versions.js";

/** A diagram that shows less of a set than this chose a few, or is past patching. Git is not asked. */
const LEAST_SHARE = 1 / 3;
/** With less of it in the code of its day, it was a design, or that code was not found. */
const LEAST_BUILT = 2 / 3;
/** A bundled file is named for a hash of its content, so no other build's conclusions are taken over. */
const BUILD = posix.basename(import.meta.url);

/** Plain data, since it is cached. */
interface Whole {
  commit: string;
  /** The names of the newcomers. */
  added: string[];
  /** What it drew, and the code no longer has. */
  lost: Item[];
}

export interface News {
  set: DrawnSet;
  lacking: Lacking[];
  /** When the diagram showed the whole set. */
  commit?: string;
}

export async function newcomersTo(current: Case, { least }: SetKind, sets: readonly DrawnSet[]): Promise<News[]> {
  const open = sets.filter((set) => owed(current, set).length > 0);
  const wholes = await Promise.all(open.map((set) => wholeOnce(current, set, least)));
  // Among tables that show a few columns each, a small one shows all by chance.
  const chosen = open.filter((set, index) => !wholes[index] && set.drawn.length >= least).length;
  if (chosen * 2 > sets.length - chosen) return [];
  const news = open.map(async (set, index): Promise<News[]> => {
    const whole = wholes[index];
    if (!whole) return [];
    const { commit, added, lost } = whole;
    const drawn = new Set(set.keysIn(current.diagram));
    const heirs = (await set.heirsOf?.(lost.filter((item) => isAmong(item, drawn)))) ?? [];
    const lacking = owed(current, set).filter(({ name }) => added.includes(name) && !heirs.includes(name));
    return [{ set, commit, lacking }];
  });
  return (await Promise.all(news)).flat();
}

export function owed({ directives }: Case, { lacking }: DrawnSet): Lacking[] {
  return lacking.filter(({ isSpared, subject }) => !isSpared && !isIgnored(directives, subject));
}

function isAmong({ keys }: Item, others: ReadonlySet<string>): boolean {
  return keys.some((key) => others.has(key));
}

function keysOf(items: readonly Item[]): Set<string> {
  return new Set(items.flatMap(({ keys }) => keys));
}

async function wholeOnce(current: Case, set: DrawnSet, least: number): Promise<Whole | undefined> {
  const { history, source, path } = current;
  const lacking = owed(current, set);
  const { length: count } = set.drawn;
  if (path === "" || count < least || count < (count + lacking.length) * LEAST_SHARE) return undefined;
  const [edits, lines] = [await history.past?.editsOf(path), lacking.map((each) => lineOf(current, each))];
  const state = [BUILD, edits, source.text, set.drawn, set.lacking, lines];
  return history.past?.recall(["whole", path, source.firstLine, set.id], state, () => study(current, set, least));
}

async function study(current: Case, set: DrawnSet, least: number): Promise<Whole | undefined> {
  const { host, project, history } = current;
  const drawing = await lastDrawing(current, set);
  if (!drawing) return undefined;
  const { commit, keys: shown } = drawing;
  const then = projectAt(host)(project)(commit);
  const lacking = owed(current, set);
  if ((await Promise.all(lacking.map((each) => wasThere(current, then, each)))).includes(true)) return undefined;

  const members = await history.past?.study(commit, ["members", BUILD, set.id], () => set.membersAt(then));
  if (!members) return undefined;
  const excused = keysOf([...set.drawn, ...set.lacking.filter((each) => !lacking.includes(each))]);
  if (members.some((each) => !each.isSpared && !isAmong(each, shown) && !isAmong(each, excused))) return undefined;
  const [old, now] = [keysOf(members), keysOf([...set.drawn, ...set.lacking])];
  const built = set.drawn.filter((each) => isAmong(each, old)).length;
  const lost = members.filter((each) => isAmong(each, shown) && !isAmong(each, now));
  if (built + lost.length < Math.max(least, set.drawn.length * LEAST_BUILT)) return undefined;
  // One that the author drew and then took out is not wanted.
  const added = lacking.filter((each) => !isAmong(each, old) && !isAmong(each, shown)).map(({ name }) => name);
  return { commit, added, lost };
}

/** Most sets that were chosen from are told by this, with nothing parsed: its file had its line as often as it has now. */
async function wasThere(current: Case, then: Then, member: Lacking): Promise<boolean> {
  const [old, { text, count }] = [await linesThen(then)(member.location.path), lineOf(current, member)];
  return text.includes(member.name) && (old.counts.get(text) ?? 0) >= count;
}

/** Its line today, and how often its file has that. */
function lineOf({ project }: Case, { location: { path, line } }: Lacking): { text: string; count: number } {
  const { lines, counts } = linesNow(project)(path);
  const text = lines[line - 1] ?? "";
  return { text, count: counts.get(text) ?? 0 };
}

/** One file may hold every column of a schema. */
const linesThen = weakMemo((then: Then) => memo(async (path: string) => linesOf(await then.textOf(path))));
const linesNow = weakMemo((project: Codebase) => memo((path: string) => linesOf(project.readText(path))));

function linesOf(text = ""): { lines: string[]; counts: Map<string, number> } {
  const lines = text.split(/\r\n?|\n/).map((each) => each.trim());
  const counts = new Map<string, number>();
  for (const each of lines) counts.set(each, (counts.get(each) ?? 0) + 1);
  return { lines, counts };
}
