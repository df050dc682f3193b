import path from "node:path";
import type { BlindSpot } from "../contracts/codebase.js";
import type { Language } from "../contracts/language.js";
import type { Task } from "../contracts/tool.js";
import type { FileFacts } from "../model/code.js";
import { fold } from "../model/names.js";
import type { FileSource, FileStat } from "../sources/file-source.js";
import { type DiskCache, isWorthSaving } from "./disk-cache.js";
import { runInBatches } from "./job-runner.js";
import { type Job, type Outcome, STUCK, type Texts, UNREADABLE } from "./jobs.js";
import { type Searched, Searches } from "./searches.js";

/** Larger files are generated or minified. */
const MAX_CODE_BYTES = 1_000_000;
/** They are still searched for words, up to this size, so that a type declared in one is not called missing. */
const MAX_SEARCH_BYTES = 50_000_000;
/** Facts beyond this many files' are dropped between operations; the disk still has them. */
const MAX_FILES_IN_MEMORY = 5000;
const OUTLINES_KEY = "\0outlines";
/** A Git LFS pointer is three lines, of which only the size varies in length. */
const POINTER_BYTES = { min: 120, max: 150 };
const POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\noid /;

const TOO_LARGE = `over ${MAX_CODE_BYTES} bytes`;
const NOT_CHECKED_OUT = "not checked out";
const EXCLUDED = "excluded";

/** What is known of one version of a file. An edit makes a new entry. */
export interface Entry extends Searched {
  language: Language;
  size: number;
  /** Its id in git, if that is where it is read. */
  blob?: string;
  /** Its text, if that is only in memory. */
  text?: string;
  /** Kept from the second look on, since making these anew would be most of each later one. */
  absolute?: string;
  stat?: FileStat;
  isExcluded?: boolean;
  /** Why it was not read. */
  failure?: string;
  /** The types that it may declare, and their folded names. */
  names?: readonly string[];
  keys?: readonly string[];
  facts?: FileFacts;
}

/** By path. */
type SavedLists = Map<string, [stamp: string, words: string[]]>;

/** Remembers outlines, facts and searches for as long as each file is unchanged. */
export class FileStore {
  readonly searches: Searches;
  readonly #entries = new Map<string, Entry>();
  readonly #excluded = new Map<string, Entry>();
  readonly #parsed = new Set<Entry>();
  #savedOutlines: SavedLists | undefined;

  constructor(
    private readonly root: string,
    readonly disk: DiskCache,
  ) {
    this.searches = new Searches(disk);
  }

  /** Looks at the file as it is now. `plugin` identifies the version of its language. */
  entryFor(source: FileSource, file: string, language: Language, plugin: string): Entry {
    const known = this.#entries.get(file);
    const absolute = known?.absolute ?? this.root + path.sep + file;
    const stat = source.stat(absolute);
    const identity = stat?.identity;
    const isKnown = known?.language === language && known.stat?.identity === identity;
    const stamp = identity && (isKnown ? known.stamp : `${plugin} ${identity}`);
    const isSame = stamp === undefined ? stat?.text !== undefined && known?.text === stat.text : known?.stamp === stamp;
    // Other failures may pass, and cost little to meet again.
    if (known && isSame && (!known.failure || known.failure === STUCK)) {
      known.absolute = absolute;
      known.stat = stat;
      return known;
    }
    if (known) this.#retire(known);
    const failure = stat ? failureOf(source, absolute, stat) : UNREADABLE;
    const { size = 0, blob, text } = stat ?? {};
    const entry: Entry = { path: file, language, stamp, size, blob, text, failure };
    this.#entries.set(file, entry);
    return entry;
  }

  /** The same for a file that is only to be searched. */
  excludedEntryFor(source: FileSource, file: string, language: Language, plugin: string): Entry {
    const { stamp, size, blob, text, failure = EXCLUDED } = this.entryFor(source, file, language, plugin);
    // Kept apart, since an operation whose scope names this very file reads it like any other.
    const known = this.#excluded.get(file);
    if (stamp !== undefined && known?.stamp === stamp && known.failure === failure) return known;
    const entry: Entry = { path: file, language, stamp, size, blob, text, failure, isExcluded: true };
    this.#excluded.set(file, entry);
    return entry;
  }

  async outline(entries: readonly Entry[], task: Task): Promise<void> {
    const lacking = entries.filter((entry) => !entry.names && !entry.failure);
    if (lacking.length === 0) return;
    const saved = (this.#savedOutlines ??= new Map(JSON.parse(this.disk.read(OUTLINES_KEY) ?? "[]")));
    for (const entry of lacking) {
      const [stamp, names] = saved.get(entry.path) ?? [];
      if (names && stamp === entry.stamp) this.#learnNames(entry, names);
    }
    const unread = lacking.filter((entry) => !entry.names);
    await this.#run("outline", unread, task, (entry, json) => this.#learnNames(entry, JSON.parse(json)));
    const keepable = unread.filter(({ stamp, names }) => stamp && names);
    for (const { path: file, stamp = "", names = [] } of keepable) saved.set(file, [stamp, [...names]]);
    if (isWorthSaving(keepable.length, saved.size)) this.disk.write(OUTLINES_KEY, JSON.stringify([...saved]));
  }

  async parse(entries: readonly Entry[], task: Task): Promise<void> {
    const isLacking = (entry: Entry): boolean => !entry.facts && !entry.failure;
    for (const entry of entries.filter(isLacking)) {
      const json = entry.stamp && this.disk.read(entry.path, entry.stamp);
      if (json) this.#learnFacts(entry, json);
    }
    await this.#run("extract", entries.filter(isLacking), task, (entry, json) => {
      this.#learnFacts(entry, json);
      if (entry.stamp) this.disk.write(entry.path, json, entry.stamp);
    });
  }

  async search(entries: readonly Entry[], words: readonly string[], task: Task, texts?: Texts): Promise<void> {
    const lacking = this.searches.lacking(entries.filter(isSearchable), words);
    const learn = this.searches.learnerOf(words);
    await this.#run([...words], lacking, task, (entry, json) => learn(entry, JSON.parse(json)), texts);
  }

  /** Drops the facts that were parsed longest ago. */
  trim(): void {
    for (const entry of this.#parsed) {
      if (this.#parsed.size <= MAX_FILES_IN_MEMORY) return;
      // A copy takes its place, because an operation that is still running may hold the entry.
      this.#entries.set(entry.path, { ...entry, facts: undefined });
      this.#retire(entry);
    }
  }

  #retire(entry: Entry): void {
    entry.stat = undefined;
    this.#parsed.delete(entry);
  }

  #run(
    kind: Job["kind"],
    entries: readonly Entry[],
    task: Task,
    learn: (entry: Entry, json: string) => void,
    texts?: Texts,
  ): Promise<void> {
    const files = entries.map(({ path: file, size, blob, text, language }) => ({
      path: file,
      size,
      blob,
      text,
      module: language.module.href,
      options: language.options,
    }));
    const done = (index: number, outcome: Outcome): void => {
      const entry = entries[index];
      if (entry && "json" in outcome) learn(entry, outcome.json);
      else if (entry && "failure" in outcome) entry.failure = outcome.failure;
    };
    return runInBatches({ root: this.root, kind, files }, task, done, texts);
  }

  #learnFacts(entry: Entry, json: string): void {
    entry.facts ??= JSON.parse(json) as FileFacts;
    if (this.#entries.get(entry.path) === entry) this.#parsed.add(entry);
  }

  #learnNames(entry: Entry, names: readonly string[]): void {
    entry.names = names;
    entry.keys = names.map(fold);
  }
}

/** Whether a new look at its file would give this very entry. */
export function isCurrent({ stat, failure }: Entry): boolean {
  return stat?.isCurrent === true && !failure;
}

/** Nothing for a file that is known by its outline: if it then fails to parse, its facts say so. */
export function blindSpotOf(entry: Entry): BlindSpot | undefined {
  const { path, failure, names, isExcluded } = entry;
  const spot = (why: BlindSpot["why"]): BlindSpot => ({ path, why, isSearchable: isSearchable(entry) });
  if (isExcluded) return spot("excluded");
  if (failure === TOO_LARGE) return spot("too-large");
  if (failure === NOT_CHECKED_OUT) return spot("not-checked-out");
  return failure === UNREADABLE || (failure && !names) ? spot("unreadable") : undefined;
}

function isSearchable({ size, failure }: Entry): boolean {
  return size <= MAX_SEARCH_BYTES && failure !== UNREADABLE && failure !== NOT_CHECKED_OUT;
}

function failureOf(source: FileSource, file: string, { size, obstacle }: FileStat): string | undefined {
  if (obstacle) return obstacle === "unreadable" ? UNREADABLE : NOT_CHECKED_OUT;
  if (size > MAX_CODE_BYTES) return TOO_LARGE;
  const mayBePointer = size >= POINTER_BYTES.min && size <= POINTER_BYTES.max;
  return mayBePointer && POINTER.test(source.readText(file) ?? "") ? NOT_CHECKED_OUT : undefined;
}
