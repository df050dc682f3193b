import path from "node:path";
import { lazy } from "../collections.js";
import type { Settings } from "../config/settings.js";
import type { Unsaved } from "../model/diagram.js";
import type { FileSource, FileStat, FolderEntry } from "./file-source.js";
import { type FileContent, requireSmall } from "../files/files.js";
import { type ConfinedPath, isInside, realRoot, relativeTo } from "../files/paths.js";

/** Texts in memory, over the files of another source. A text whose file does not exist is a new file. */
export class OverlaySource implements FileSource {
  readonly at: FileSource["at"];

  constructor(
    private readonly settings: Settings,
    private readonly base: FileSource,
    readonly unsaved: Unsaved,
  ) {
    this.at = base.at;
  }

  list(folder: string): readonly FolderEntry[] | undefined {
    const listed = this.base.list(folder);
    const added = this.#folders().get(this.#pathOf(folder));
    if (!listed || !added) return listed;
    const names = new Set(listed.map(({ name }) => name));
    return [...listed, ...[...added.values()].filter(({ name }) => !names.has(name))];
  }

  stat(file: string): FileStat | undefined {
    const text = this.#textOf(file);
    // With no identity, nothing that is learnt from it reaches the disk cache.
    return text === undefined ? this.base.stat(file) : { size: Buffer.byteLength(text), text: withoutBom(text) };
  }

  realPath(file: string): string | undefined {
    const real = this.base.realPath(file);
    if (real !== undefined) return real;
    const isHeld = this.#textOf(file) !== undefined || this.#folders().has(this.#pathOf(file));
    return isHeld ? realRoot(path.resolve(file)) : undefined;
  }

  readLink(file: string): string | undefined {
    return this.base.readLink(file);
  }

  readText(file: string): string | undefined {
    const text = this.#textOf(file);
    return text === undefined ? this.base.readText(file) : withoutBom(text);
  }

  async readContent(file: ConfinedPath): Promise<Omit<FileContent, "mode"> | undefined> {
    const text = this.#textOf(file.absolute);
    if (text === undefined) return this.base.readContent(file);
    requireSmall(file, text.length);
    return { text, encoding: "utf-8", modified: new Date() };
  }

  absentSubmodules(root: string, lists: readonly string[]): string[] {
    return this.base.absentSubmodules(root, lists);
  }

  leftOut(root: string, wants: (file: string) => boolean): Promise<string[]> {
    return this.base.leftOut(root, wants);
  }

  #textOf(file: string): string | undefined {
    // Every file of a project is asked about, and working out its path would take as long as looking at the disk.
    if (!this.#names().has(path.basename(file))) return undefined;
    return this.unsaved.get(this.#pathOf(file)) ?? this.unsaved.get(relativeTo(this.settings.projectRoot, file));
  }

  /** The diagrams root may be a link, and its files go by the link's name. */
  #pathOf(file: string): string {
    const { projectRoot, diagramsRoot } = this.settings;
    const real = this.#realDiagramsRoot();
    const isLinked = real !== diagramsRoot && isInside(real, file);
    return relativeTo(projectRoot, isLinked ? path.join(diagramsRoot, path.relative(real, file)) : file) || ".";
  }

  readonly #names = lazy(() => new Set(Array.from(this.unsaved.keys(), (file) => path.posix.basename(file))));

  readonly #realDiagramsRoot = lazy(() => realRoot(this.settings.diagramsRoot));

  /** The folders that lead to the texts, each with its entries by name. */
  readonly #folders = lazy(() => {
    const folders = new Map<string, Map<string, FolderEntry>>();
    for (const file of this.unsaved.keys()) {
      for (let at = file; at !== path.posix.dirname(at); at = path.posix.dirname(at)) {
        const [folder, name] = [path.posix.dirname(at), path.posix.basename(at)];
        const entries = folders.get(folder) ?? new Map<string, FolderEntry>();
        if (name !== "..") folders.set(folder, entries.set(name, entryOf(name, at === file)));
      }
    }
    return folders;
  });
}

function entryOf(name: string, isFile: boolean): FolderEntry {
  return { name, isFile: () => isFile, isDirectory: () => !isFile, isSymbolicLink: () => false };
}

function withoutBom(text: string): string {
  return text.replace(/^\uFEFF/, "");
}
