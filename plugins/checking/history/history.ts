import { posix } from "node:path";
import {
  type Codebase,
  type DiagramSource,
  fold,
  groupBy,
  type Host,
  isTestCode,
  lazy,
  type Location,
  matcherFor,
  memo,
  type Removal,
  type Successor,
} from "../../../core/index.js";
import { isSkippedFolder } from "../../../core/unstable.js";
import { isBrokenBy } from "./change.js";
import type { Entry, Ledger } from "./ledger.js";
import { type Loss, lossesIn } from "./losses.js";
import type { HistoryTask } from "./memory.js";
import { type Move, moveOfFile, moveOfFolder } from "./moves.js";
import { type Gap, openPast, type Past } from "./past.js";
import { wordPattern } from "./source-text.js";

/** The last few changes to a name hold the one that took it away. */
const MAX_CHANGES_STUDIED = 6;
/** With fewer commits, the project came into git as it is, and what it once had is not known. */
const REAL_HISTORY = 10;

/** What became of a name or a path. */
export interface Fate {
  removedIn: Removal;
  successor?: Successor;
}

export interface Sought {
  name: string;
  /** The diagram's file, from which test code is told. */
  seenFrom: string;
  /** Today's files, to look only in them and in what they once were. */
  within?: readonly string[];
  isWanted(loss: Loss): boolean;
  /** Where today's code has an heir, which was last seen in the file `path`. Nothing if it is gone too. */
  locate(name: string, path: string): Promise<Location | undefined>;
}

/** Which change took a name away, and what took its place. With no git, it knows nothing. */
export class History {
  /** Set once a question was asked that more history might have answered. */
  gap?: Gap;
  readonly #past: () => Past | undefined;
  readonly #isScanned: (path: string) => boolean;

  constructor(
    host: Host,
    private readonly code: Codebase,
    task: HistoryTask,
  ) {
    this.#past = lazy(() => openPast(host, code, task));
    const isExcluded = matcherFor(host.settings.exclude);
    const isSkipped = memo(
      (folder: string): boolean => folder !== "." && (isSkippedFolder(folder) || isSkipped(posix.dirname(folder))),
    );
    this.#isScanned = (path) => !isExcluded(path) && !isSkipped(posix.dirname(path));
  }

  /** For questions about other things than names. Nothing if there is no git. */
  get past(): Past | undefined {
    return this.#past();
  }

  /** Whether it goes back far enough for its silence to mean that the code never had a name. */
  async isTelling(): Promise<boolean> {
    const { depth = 0, gap } = (await this.#past()?.ledger()) ?? {};
    return gap !== "shallow" && depth >= REAL_HISTORY;
  }

  /** Whether the project has a past at all, be it out of sight. */
  async isLivedIn(): Promise<boolean> {
    return (await this.isTelling()) || (await this.#past()?.ledger())?.gap === "shallow";
  }

  /** Whether a removal is part of the change that starts from the commit `base`. */
  isSince({ commit }: Removal, base: string): boolean {
    return commit === undefined || this.#past()?.isSince(commit, base) === true;
  }

  /** Whether no diagram had the name yet when the code lost it. Its author then knew the code without it. */
  async precedesDiagram({ commit }: Removal, word: string): Promise<boolean> {
    return commit !== undefined && (await this.isTelling()) && !(await this.#past()?.wasDrawn(word, commit));
  }

  /** Whether a word came into a diagram in a commit that already had the removal, and not from an older page. */
  async wasDrawnAfter({ path }: DiagramSource, word: string, removal: Removal): Promise<boolean> {
    const past = this.#past();
    if (!past || !path || !removal.commit || !(await this.isTelling())) return false;
    const holds = async (file: string, commit?: string): Promise<boolean> =>
      wordPattern(word).test((await past.textAt(file, commit)) ?? "");
    if ((await holds(path, removal.commit)) || !(await this.precedesDiagram(removal, word))) return false;
    // On a branch beside the removal, its author still saw the name in the code.
    for (const edit of (await past.editsOf(path)).toReversed())
      if (await holds(edit.path, edit.commit)) return !this.isSince(removal, edit.commit);
    return false;
  }

  /** Whether a diagram had a word before the change that starts from `base`, or before what is not committed yet. */
  async wasDrawnBefore({ path, text }: DiagramSource, word: string, base?: string): Promise<boolean> {
    const old = path && text.includes(word) ? await this.#past()?.textAt(path, base) : undefined;
    // The file may have moved, or the word may come from one that it includes.
    return old === undefined ? (await this.#past()?.wasDrawn(word, base)) === true : wordPattern(word).test(old);
  }

  /** Whether a file lost this word to a change that left it broken or cut short, as an edit in progress does. */
  async wasLostToBreakage(word: string): Promise<boolean> {
    const [newest, ...older] = (await this.#ledger())?.losing(word) ?? [];
    const entries = newest ? [newest, ...older.filter(({ age }) => age === newest.age)] : [];
    for (const { commit, before, after } of entries.slice(0, MAX_CHANGES_STUDIED)) {
      const isBroken = await this.#past()?.study(commit, ["broken", before], async (change) => {
        const [old, now] = after ? await Promise.all([change.before(before), change.after(after)]) : [];
        return old !== undefined && now !== undefined && isBrokenBy(old, now);
      });
      if (isBroken) return true;
    }
    return false;
  }

  /** Whether what is not committed yet has broken a file, or cut it short. */
  async isInMidEdit(path: string): Promise<boolean> {
    const { pending } = this.#past() ?? {};
    if (!pending?.tracked().some(({ after }) => after === path)) return false;
    const [old, now] = await Promise.all([pending.before(path), pending.after(path)]);
    return old !== undefined && now !== undefined && isBrokenBy(old, now);
  }

  /** A declaration's loss is preferred to a use's. Renames are followed to today. */
  async fateOf(sought: Sought, newerThan = Infinity): Promise<(Fate & { loss: Loss }) | undefined> {
    const ledger = await this.#ledger();
    const losing = ledger?.losing(sought.name) ?? [];
    const lineage = ledger && losing.length > 0 && sought.within && lineageOf(ledger, sought.within);
    const recent = losing.filter(({ age }) => age < newerThan);
    const entries = lineage
      ? await this.#within(lineage, recent)
      : recent.filter(({ before }) => this.#isMain(before, sought.seenFrom));
    let best: { entry: Entry; loss: Loss } | undefined;
    for (const same of [...groupBy(entries, ({ age }) => age).values()].slice(0, MAX_CHANGES_STUDIED)) {
      const [entry, paths] = [same[0] as Entry, same.map(({ before }) => before)];
      const key = [fold(sought.name), paths];
      const all = await this.#past()?.study(entry.commit, key, (change) => lossesIn(change, sought.name, paths));
      const losses = all?.filter(sought.isWanted) ?? [];
      const declared = losses.filter(({ kind, isLocal }) => kind !== "use" && !isLocal);
      const [loss, ...others] = declared.length > 0 ? declared : losses;
      // Where several types lost a member of this name, each in its own way, which was meant is not known.
      const isAgreed = others.every(({ heir }) => heir?.name === loss?.heir?.name);
      if (loss && (!best || declared.length > 0))
        best = { entry, loss: { ...loss, heir: loss.heir && { ...loss.heir, isSure: loss.heir.isSure && isAgreed } } };
      if (declared.length > 0) break;
    }
    if (!best) return undefined;
    const { entry, loss } = best;
    return {
      loss,
      removedIn: { commit: entry.commit, path: loss.path },
      successor: await this.#heir(sought, loss, entry),
    };
  }

  /** A file that git did not see move is still known by its name, unless the two stood side by side. */
  async #within(lineage: ReadonlySet<string>, entries: readonly Entry[]): Promise<Entry[]> {
    const byName = groupBy(lineage, (path) => posix.basename(path));
    const kept: Entry[] = [];
    for (const entry of entries) {
      const { before, commit, age } = entry;
      if (kept.at(-1)?.age !== age && new Set(kept.map((each) => each.age)).size === MAX_CHANGES_STUDIED) break;
      const own = byName.get(posix.basename(before));
      if (!own) continue;
      const rivals = lineage.has(before)
        ? []
        : own.map(async (path) => this.#past()?.textAt(path, commit && `${commit}^`));
      if ((await Promise.all(rivals)).every((text) => text === undefined)) kept.push(entry);
    }
    return kept;
  }

  async #heir(sought: Sought, { heir, kind }: Loss, { age }: Entry): Promise<Successor | undefined> {
    if (!heir) return undefined;
    const { name, path, isSure } = heir;
    const location = await sought.locate(name, path);
    if (location) return { name, location, isSure };
    const isWanted = (next: Loss): boolean => next.name === name && (next.kind === "type") === (kind === "type");
    const { successor } = (await this.fateOf({ ...sought, name, isWanted }, age)) ?? {};
    return successor && { ...successor, isSure: successor.isSure && isSure };
  }

  /** What became of the file whose path was, or ended in, this. `was` is its whole path, and so is the successor's name. */
  async fateOfFile(ending: string, seenFrom: string): Promise<(Fate & { was: string }) | undefined> {
    const isIt = (path = ""): boolean => `/${path}`.endsWith(`/${ending}`);
    const moves = (await this.#ledger())?.moves(ending) ?? [];
    const [entry, ...older] = moves.filter(
      ({ before, after }) => isIt(before) && !isIt(after) && this.#isMain(before, seenFrom),
    );
    if (!entry) return undefined;
    const move = await this.#follow(entry);
    const isOnly = older.every(({ before }) => before === entry.before);
    return { ...fateFrom(entry, move && { ...move, isSure: move.isSure && isOnly }), was: entry.before };
  }

  async #follow(entry: Entry): Promise<Move | undefined> {
    const move = await this.#past()?.study(entry.commit, ["move", entry.before], (change) => moveOfFile(change, entry));
    if (!move) return undefined;
    const moves = (await this.#ledger())?.moves(move.to) ?? [];
    const next = moves.findLast(({ before, age }) => before === move.to && age < entry.age);
    if (!next) return this.code.readText(move.to) === undefined ? undefined : move;
    const last = await this.#follow(next);
    return last && { ...last, isSure: last.isSure && move.isSure };
  }

  /** What became of a folder that has no code today. */
  async fateOfFolder(folder: string, newerThan = Infinity): Promise<Fate | undefined> {
    const moves = (await this.#ledger())?.moves(`${folder}/`) ?? [];
    const isIn = (path = ""): boolean => path.startsWith(`${folder}/`);
    const left = moves.filter(({ before, after, age }) => isIn(before) && !isIn(after) && age < newerThan);
    const [entry] = left;
    if (!entry) return undefined;
    const move = moveOfFolder(
      folder,
      left.filter(({ age }) => age === entry.age),
    );
    if (!move || this.code.paths().some((path) => path.startsWith(`${move.to}/`))) return fateFrom(entry, move);
    const { successor } = (await this.fateOfFolder(move.to, entry.age)) ?? {};
    return fateFrom(entry, successor && { to: successor.name, isSure: successor.isSure && move.isSure });
  }

  async #ledger(): Promise<Ledger | undefined> {
    const { ledger, gap } = (await this.#past()?.ledger()) ?? { gap: "no-git" as const };
    this.gap = gap;
    return ledger;
  }

  #isMain(path: string, seenFrom: string): boolean {
    return this.#isScanned(path) && !isTestCode(path, seenFrom);
  }
}

function fateFrom({ commit, before }: Entry, move: Move | undefined): Fate {
  const successor = move && { name: move.to, location: { path: move.to, line: 1 }, isSure: move.isSure };
  return { removedIn: { commit, path: before }, successor };
}

/** The paths that these files have had. */
function lineageOf(ledger: Ledger, paths: readonly string[]): Set<string> {
  const all = new Set(paths);
  for (const path of all) for (const { before, after } of ledger.moves(path)) if (after === path) all.add(before);
  return all;
}

const histories = new WeakMap<Codebase, History>();

/** All the diagrams of one run share it. */
export function historyOf(host: Host, code: Codebase, task: HistoryTask = {}): History {
  const history = histories.get(code) ?? new History(host, code, task);
  histories.set(code, history);
  return history;
}
