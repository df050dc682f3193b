import path from "node:path";
import type { DiskCache } from "../code-index/disk-cache.js";
import { DiagramsError } from "../errors.js";
import type { At } from "../model/diagram.js";
import { Blobs } from "../git/blobs.js";
import type { FileSource, FileStat, FolderEntry } from "./file-source.js";
import { contentOf, type FileContent, requireSmall } from "../files/files.js";
import type { Entry, GitTree } from "../git/git-tree.js";
import { type ConfinedPath, isInside, relativeTo } from "../files/paths.js";
import { decode } from "../files/text.js";

/** As on Linux. It ends a cycle of links. */
const MAX_LINKS_FOLLOWED = 40;

/** The files of a commit, or of the index at one moment. */
export class GitSource implements FileSource {
  readonly #blobs: Blobs;

  /** Git runs in `root`. */
  constructor(
    readonly at: At,
    root: string,
    private readonly tree: GitTree,
    disk: DiskCache,
  ) {
    this.#blobs = new Blobs(root, tree, disk);
  }

  list(folder: string): readonly FolderEntry[] {
    return listIn(this.tree, folder);
  }

  listerOf(endings: readonly string[]): FileSource["list"] {
    const tree = this.tree.endingIn(endings);
    return (folder) => listIn(tree, folder);
  }

  identityOf(file: string): string | undefined {
    return this.#entryAt(file)?.id;
  }

  stat(file: string): FileStat | undefined {
    const entry = this.#entryAt(file);
    if (!entry?.isFile()) return undefined;
    const { id, name } = entry;
    if (!id) return { size: 0, obstacle: "unreadable" };
    const size = this.#blobs.sizeOf(name, id);
    return size === undefined ? { size: 0, obstacle: "not-checked-out" } : { size, identity: id, blob: id };
  }

  realPath(given: string): string | undefined {
    let links = 0;
    const follow = (file: string): string | undefined => {
      // Git tracks nothing below a link, so the folders of a tracked path are real.
      if (this.tree.entryAt(file)?.isSymbolicLink() === false || path.dirname(file) === file) return file;
      const folder = follow(path.dirname(file));
      const named = folder && path.join(folder, path.basename(file));
      const entry = named && this.tree.entryAt(named);
      if (!entry) return undefined;
      if (!entry.isSymbolicLink()) return named;
      const target = ++links <= MAX_LINKS_FOLLOWED ? this.readLink(named) : undefined;
      return target && follow(path.resolve(folder, target));
    };
    return follow(path.resolve(given));
  }

  readLink(file: string): string | undefined {
    return this.#entryAt(file)?.isSymbolicLink() ? this.#read(file)?.toString() : undefined;
  }

  readText(file: string): string | undefined {
    const bytes = this.#entryAt(file)?.isFile() ? this.#read(file) : undefined;
    return bytes && decode(bytes);
  }

  async readContent(file: ConfinedPath): Promise<Omit<FileContent, "mode"> | undefined> {
    const stat = this.stat(file.absolute);
    if (!stat) return undefined;
    requireSmall(file, stat.size);
    const bytes = this.#read(file.absolute);
    if (bytes) return { ...contentOf(bytes), modified: new Date(0) };
    const [cause, nextStep] =
      stat.obstacle === "unreadable"
        ? ["it has a conflict", "Resolve it, and stage the file."]
        : ["this clone lacks that version", "Fetch it first: git show does, for one file."];
    throw new DiagramsError("IO", `Could not read ${file.relative} from git: ${cause}.`, { nextStep });
  }

  absentSubmodules(root: string): string[] {
    return this.tree.submodules.filter((folder) => isInside(root, folder)).map((folder) => relativeTo(root, folder));
  }

  async leftOut(): Promise<string[]> {
    return [];
  }

  /** Nearly every path comes spelt as it is kept, and resolving thousands takes a while. */
  #entryAt(file: string): Entry | undefined {
    return this.tree.entryAt(file) ?? this.tree.entryAt(path.resolve(file));
  }

  #read(file: string): Buffer | undefined {
    const { id, name = "" } = this.#entryAt(file) ?? {};
    return id === undefined ? undefined : this.#blobs.read(file, name, id);
  }
}

function listIn(tree: GitTree, folder: string): readonly FolderEntry[] {
  return tree.list(folder) ?? tree.list(path.resolve(folder)) ?? [];
}
