import path from "node:path";
import escapeRegExp from "escape-string-regexp";
import { weakMemo } from "../collections.js";
import type { FolderEntry } from "../sources/file-source.js";

const FOLDER_MODE = "040000";
/** A mode's second digit tells the kinds apart. */
const KINDS = { file: "0", link: "2", folder: "4", submodule: "6" };

/** One line of `ls-tree` or of `ls-files --stage`. Most are asked for no more than their name, so nothing else is cut out. */
export class Entry implements FolderEntry {
  readonly #kind: string;

  constructor(
    readonly name: string,
    private readonly listing: string,
    private readonly start: number,
  ) {
    this.#kind = listing.charAt(start + 1);
  }

  /** Absent while the file has a conflict. */
  get id(): string | undefined {
    const { listing, start } = this;
    const tab = listing.indexOf("\t", start);
    const space = listing.lastIndexOf(" ", tab);
    // A commit gives a type and the id, and the index gives the id and a stage.
    if (tab - space > 2) return listing.slice(space + 1, tab);
    return listing[tab - 1] === "0" ? listing.slice(start + FOLDER_MODE.length + 1, space) : undefined;
  }

  isFile(): boolean {
    return this.#kind === KINDS.file;
  }

  isDirectory(): boolean {
    return this.#kind === KINDS.folder || this.isSubmodule();
  }

  isSymbolicLink(): boolean {
    return this.#kind === KINDS.link;
  }

  isSubmodule(): boolean {
    return this.#kind === KINDS.submodule;
  }
}

const byName = weakMemo((entries: readonly Entry[]) => new Map(entries.map((entry) => [entry.name, entry])));

/** What git lists, by folder. Paths are absolute. */
export class GitTree {
  readonly submodules: string[] = [];
  /** Every file and link, in git's order. */
  readonly leaves: Entry[] = [];
  readonly #folders = new Map<string, Entry[]>();

  /** `listing` has its paths from `top`, which ends in a separator, and a NUL after each. */
  constructor(
    private readonly top: string,
    private readonly listing: string,
  ) {
    let [prefix, folder, siblings]: [string | undefined, string, Entry[]] = [undefined, "", []];
    for (let start = 0, end; (end = listing.indexOf("\0", start)) >= 0; start = end + 1) {
      const file = listing.slice(listing.indexOf("\t", start) + 1, end);
      const own = file.slice(0, file.lastIndexOf("/") + 1);
      if (own !== prefix) {
        prefix = own;
        folder = own ? top + own.slice(0, -1).replaceAll("/", path.sep) : path.resolve(top);
        siblings = this.#folderAt(folder);
      }
      const entry = new Entry(file.slice(own.length), listing, start);
      // A file with a conflict has several lines.
      if (entry.name === siblings.at(-1)?.name) continue;
      siblings.push(entry);
      if (entry.isSubmodule()) this.submodules.push(path.join(folder, entry.name));
      else this.leaves.push(entry);
    }
  }

  /** Only the files with one of these endings, in any letter case, and the folders that lead to them. */
  endingIn(endings: readonly string[]): GitTree {
    const { top, listing } = this;
    const ends = listing.matchAll(new RegExp(`(?:${endings.map(escapeRegExp).join("|")})\0`, "gi"));
    const lines = Array.from(ends, ({ 0: end, index }) =>
      listing.slice(listing.lastIndexOf("\0", index) + 1, index + end.length),
    );
    return new GitTree(top, lines.join(""));
  }

  list(folder: string): readonly Entry[] | undefined {
    return this.#folders.get(folder);
  }

  entryAt(file: string): Entry | undefined {
    const entries = this.#folders.get(path.dirname(file));
    return entries && byName(entries).get(file.slice(file.lastIndexOf(path.sep) + 1));
  }

  #folderAt(folder: string): Entry[] {
    const known = this.#folders.get(folder);
    if (known) return known;
    const entries: Entry[] = [];
    this.#folders.set(folder, entries);
    const parent = path.dirname(folder);
    const name = folder.slice(folder.lastIndexOf(path.sep) + 1);
    if (parent !== folder) this.#folderAt(parent).push(new Entry(name, FOLDER_MODE, 0));
    return entries;
  }
}
