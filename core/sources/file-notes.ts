import path from "node:path";
import { DiskCache } from "../code-index/disk-cache.js";
import { memo } from "../collections.js";
import type { Settings } from "../config/settings.js";
import { MAX_FILE_BYTES } from "../files/files.js";
import type { FileSource } from "./file-source.js";

interface Topic<Note> {
  name: string;
  /** Changes whenever `noteOn` may answer otherwise. */
  version: string;
  /** Plain data, from the text alone. */
  noteOn(text: string, file: string): Note;
}

type Shelf<Note> = Map<string, [identity: string, note: Note]>;

/** A little that is worked out from each of many files. Each is read once, and then known by its identity, between runs too. */
export class FileNotes<Note> {
  readonly #cache: DiskCache;

  constructor(
    { cacheDir, projectRoot }: Settings,
    private readonly topic: Topic<Note>,
  ) {
    this.#cache = new DiskCache(cacheDir, projectRoot);
  }

  /** `files` are from `root`. One that is too large, or cannot be read, has no note. */
  on(source: FileSource, root: string, files: readonly string[]): Map<string, Note> {
    const { name, version, noteOn } = this.topic;
    // The disk and git know a file by different identities.
    const key = JSON.stringify([name, source.at ? "git" : "disk", root]);
    const [notes, top] = [new Map<string, Note>(), path.join(root, path.sep)];
    let isNews = false;
    for (const file of files) {
      const absolute = top + file.replaceAll("/", path.sep);
      const known = this.#shelf(key).get(file);
      if (known && known[0] === (source.identityOf?.(absolute) ?? source.stat(absolute)?.identity)) {
        notes.set(file, known[1]);
        continue;
      }
      const stat = source.stat(absolute);
      const text = stat && stat.size <= MAX_FILE_BYTES ? source.readText(absolute) : undefined;
      if (text === undefined) continue;
      // A copy, since a substring would keep the whole text alive.
      const note = structuredClone(noteOn(text, file));
      notes.set(file, note);
      if (stat?.identity) isNews = Boolean(this.#shelf(key).set(file, [stat.identity, note]));
    }
    if (isNews) this.#cache.write(key, JSON.stringify([...this.#shelf(key)]), version);
    return notes;
  }

  readonly #shelf = memo(
    (key: string): Shelf<Note> => new Map(JSON.parse(this.#cache.read(key, this.topic.version) ?? "[]")),
  );
}
