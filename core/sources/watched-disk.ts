import fs from "node:fs";
import path from "node:path";
import { setImmediate as turn } from "node:timers/promises";
import { systemCodeOf } from "../errors.js";
import { disk, statOfSoleName } from "./disk-source.js";
import type { FileSource, FileStat, FolderEntry } from "./file-source.js";
import { notices, tellsOfEveryChange } from "./notices.js";

/** All of a user's programs share the system's watches, of which there may be only 8,192 for each gigabyte. */
const MAX_FOLDERS = 10_000;

interface Folder {
  watcher: fs.FSWatcher;
  entries: readonly FolderEntry[];
  /** The files whose stats are kept. */
  files: string[];
}

/**
 * The disk, for a process that looks at a large project again and again. It keeps each folder's list and stats until the
 * system tells of a change in that folder. Where the system might not tell, it keeps nothing.
 */
export class WatchedDisk implements FileSource {
  #shape: object = {};
  readonly #folders = new Map<string, Folder>();
  readonly #stats = new Map<string, FileStat>();
  /** The names that were told of, by their folders. */
  readonly #told = new Map<string, Set<string>>();
  #isOn = false;
  #isRefused = false;
  #hasUnwatched = true;
  #noticesSeen = 0;
  #place: string | undefined;

  readonly realPath = disk.realPath;
  readonly readLink = disk.readLink;
  readonly readText = disk.readText;
  readonly readContent = disk.readContent;
  readonly absentSubmodules = disk.absentSubmodules;
  readonly leftOut = disk.leftOut;

  constructor(private readonly root: string) {}

  get shape(): object | undefined {
    return this.#isOn ? this.#shape : undefined;
  }

  /** Once this has ended, it answers with every change that was made before the call. The first call starts it. */
  async catchUp(): Promise<void> {
    // The system queues a notice before the change's own call returns. Between two turns the queue is read to its end.
    await turn();
    await turn();
    const place = tellsOfEveryChange(this.root);
    if (!place || place !== this.#place || notices.mayHaveOverflowed(this.#noticesSeen)) this.close();
    [this.#place, this.#noticesSeen] = [place, notices.count];
    this.#isOn = place !== undefined && !this.#isRefused;
    for (const [folder, names] of this.#told) this.#renew(folder, names);
    this.#told.clear();
    if (this.#hasUnwatched) [this.#shape, this.#hasUnwatched] = [{}, false];
  }

  list(folder: string): readonly FolderEntry[] | undefined {
    const known = this.#folders.get(folder);
    if (known) return known.entries;
    // Watched first, so that no change falls between the two.
    const watcher = this.#watch(folder);
    const entries = disk.list(folder);
    if (watcher && entries) this.#folders.set(folder, { watcher, entries, files: [] });
    else watcher?.close();
    this.#hasUnwatched ||= !watcher || !entries;
    return entries;
  }

  stat(file: string): FileStat | undefined {
    const known = this.#stats.get(file);
    if (known) return known;
    const folder = this.#folders.get(path.dirname(file));
    const stat = folder ? statOfSoleName(file) : undefined;
    if (!folder || !stat?.identity) return stat ?? disk.stat(file);
    folder.files.push(file);
    stat.isCurrent = true;
    this.#stats.set(file, stat);
    return stat;
  }

  close(): void {
    this.#isOn = false;
    this.#drop(this.root);
  }

  #watch(folder: string): fs.FSWatcher | undefined {
    if (!this.#isOn || this.#folders.size >= MAX_FOLDERS) return undefined;
    // A watch follows its folder wherever that is moved, and only the parent tells of the move.
    const name = path.basename(folder);
    const siblings = this.#folders.get(path.dirname(folder))?.entries;
    if (folder !== this.root && !siblings?.some((each) => each.name === name && each.isDirectory())) return undefined;
    try {
      const watcher = fs.watch(folder, { persistent: false }, (_, changed) => {
        notices.count += 1;
        this.#told.set(folder, (this.#told.get(folder) ?? new Set<string>()).add(changed ?? ""));
      });
      return watcher.on("error", () => this.close());
    } catch (error) {
      // The user's editor may need the watches that we hold.
      this.#isRefused = ["ENOSPC", "EMFILE"].includes(systemCodeOf(error) ?? "");
      if (this.#isRefused) this.close();
      return undefined;
    }
  }

  #renew(at: string, names: ReadonlySet<string>): void {
    const folder = this.#folders.get(at);
    if (!folder) return;
    this.#forgetStats(folder);
    for (const name of names) if (name) this.#drop(path.join(at, name));
    const entries = disk.list(at);
    if (!entries) return this.#drop(at);
    if (names.has(".gitignore") || spelt(entries) !== spelt(folder.entries)) this.#shape = {};
    folder.entries = entries;
  }

  #forgetStats({ files }: Folder): void {
    for (const file of files.splice(0)) {
      const stat = this.#stats.get(file);
      if (stat) stat.isCurrent = false;
      this.#stats.delete(file);
    }
  }

  /** With all that lies below it. */
  #drop(at: string): void {
    const folder = this.#folders.get(at);
    if (!folder) return;
    this.#shape = {};
    this.#folders.delete(at);
    folder.watcher.close();
    this.#forgetStats(folder);
    for (const entry of folder.entries) if (entry.isDirectory()) this.#drop(path.join(at, entry.name));
  }
}

function spelt(entries: readonly FolderEntry[]): string {
  return entries.map((each) => `${each.name}/${each.isFile()}${each.isDirectory()}${each.isSymbolicLink()}`).join("/");
}
