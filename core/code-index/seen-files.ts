import { weakMemo } from "../collections.js";
import type { CodeFile, Scan } from "../contracts/codebase.js";
import { type Entry, isCurrent } from "./file-store.js";

type Files = readonly CodeFile[];

/** The same list serves many operations, while no file comes or goes. */
export const placesIn = weakMemo((files: Files) => new Map(files.map(({ path }, place) => [path, place])));

/** Where the files of a list stand among all of them, or -1. */
const placesAmong = weakMemo((all: Files) =>
  weakMemo((files: Files) => Int32Array.from(files, ({ path }) => placesIn(all).get(path) ?? -1)),
);

/** What was last seen at each place. Only operations on the watched disk share a list. */
const lastSeenIn = weakMemo((all: Files) => new Array<Entry | undefined>(all.length).fill(undefined));

/** The files that one operation has looked at. They are kept by place, since a map by path would be a third of a re-check. */
export class SeenFiles {
  readonly failed = new Set<Entry>();
  /** Their sizes, summed. */
  bytes = 0;
  readonly #entries: (Entry | undefined)[];
  readonly #last: (Entry | undefined)[];
  /** False for those that were only glimpsed. */
  readonly #isScanned: boolean[];
  /** The places of files that are not among `all`. */
  readonly #beyond = new Map<string, number>();

  constructor(
    private readonly all: Files,
    private readonly look: (file: CodeFile) => Entry,
  ) {
    this.#entries = new Array<Entry | undefined>(all.length).fill(undefined);
    this.#last = lastSeenIn(all);
    this.#isScanned = new Array<boolean>(all.length).fill(false);
  }

  scan(files: Files): Entry[] {
    return this.#each(files, (file, place) => {
      this.#isScanned[place] = true;
      return this.#entries[place] ?? this.#keep(place, this.#lookAt(file, place));
    });
  }

  /** Looks at files without counting them as scanned. */
  glimpse(files: Files): void {
    this.#each(files, (file, place) => this.#entries[place] ?? this.#keep(place, this.#lookAt(file, place)));
  }

  /** In place of whatever was seen of its file. */
  replace(entry: Entry): void {
    this.#keep(this.#placeOf(entry.path), entry);
  }

  at(path: string): Entry | undefined {
    return this.#entries[this.#placeOf(path)];
  }

  report(files: Files): Pick<Scan, "filesScanned" | "skipped"> {
    const report = { filesScanned: 0, skipped: [] as Scan["skipped"] };
    if (!this.#isScanned.includes(true)) return report;
    this.#each(files, (_, place) => {
      const entry = this.#isScanned[place] ? this.#entries[place] : undefined;
      if (entry?.failure) report.skipped.push({ path: entry.path, reason: entry.failure });
      else if (entry) report.filesScanned += 1;
    });
    return report;
  }

  #each<Result>(files: Files, visit: (file: CodeFile, place: number) => Result): Result[] {
    const places = placesAmong(this.all)(files);
    return files.map((file, index) => {
      const place = places[index] ?? -1;
      // A plugin may have changed its list since.
      return visit(file, this.all[place] === file ? place : this.#placeOf(file.path));
    });
  }

  #lookAt(file: CodeFile, place: number): Entry {
    if (place >= this.all.length) return this.look(file);
    const last = this.#last[place];
    return last && isCurrent(last) ? last : (this.#last[place] = this.look(file));
  }

  #placeOf(path: string): number {
    const known = placesIn(this.all).get(path) ?? this.#beyond.get(path);
    if (known !== undefined) return known;
    this.#isScanned.push(false);
    this.#beyond.set(path, this.#entries.length);
    return this.#entries.push(undefined) - 1;
  }

  #keep(place: number, entry: Entry): Entry {
    this.bytes += entry.size - (this.#entries[place]?.size ?? 0);
    this.#entries[place] = entry;
    if (entry.failure) this.failed.add(entry);
    return entry;
  }
}
