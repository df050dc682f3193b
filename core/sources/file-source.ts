import type { Dirent } from "node:fs";
import type { At, Unsaved } from "../model/diagram.js";
import type { FileContent } from "../files/files.js";
import type { ConfinedPath } from "../files/paths.js";

export interface ReadOptions {
  /** The disk, if absent. A ref is looked up at each call, so give a commit's full id to read many files. */
  at?: At;
  /** Read in place of these files. Nothing that is learnt from them is kept on disk. */
  unsaved?: Unsaved;
}

/** Where files are read: the disk, git's index or a commit. Paths are absolute, as if the files were checked out. */
export interface FileSource {
  /** With the commit's full id. Absent for the disk. */
  readonly at?: At;
  /** The texts that stand in for some of its files. */
  readonly unsaved?: Unsaved;
  /** The same object for as long as a walk would find the same files. Absent if that is not known. */
  readonly shape?: object;
  /** Empty if there is no such folder, and nothing if it cannot be read. */
  list(folder: string): readonly FolderEntry[] | undefined;
  /** A quicker `list`, which may leave out the files that have none of these endings, and the folders with no other. */
  listerOf?(endings: readonly string[]): FileSource["list"];
  /** A file's `identity`, where that is quicker to give than all of its `stat`. */
  identityOf?(file: string): string | undefined;
  /** Nothing unless it is a file. */
  stat(file: string): FileStat | undefined;
  /** The path with its links followed. Nothing if they lead nowhere. */
  realPath(file: string): string | undefined;
  /** What a link says, whether or not it leads anywhere. */
  readLink(file: string): string | undefined;
  /** Nothing unless it is a file that can be read. */
  readText(file: string): string | undefined;
  /** With all that is needed to write it back. Nothing if there is no such file; throws if it cannot be read. */
  readContent(file: ConfinedPath): Promise<Omit<FileContent, "mode"> | undefined>;
  /** The submodules under `root` whose files are not here, from `root`. `lists` are its `.gitmodules` files. */
  absentSubmodules(root: string, lists: readonly string[]): string[];
  /** The wanted files under `root` that git tracks and `list` does not show, or their folders, from `root`. */
  leftOut(root: string, wants: (file: string) => boolean): Promise<string[]>;
}

export type FolderEntry = Pick<Dirent, "name" | "isFile" | "isDirectory" | "isSymbolicLink">;

export interface FileStat {
  size: number;
  /** Changes whenever the content does. Absent if it cannot be trusted to. */
  identity?: string;
  /** True for as long as a watcher knows that the file is as it was. */
  isCurrent?: boolean;
  /** Its id in git, by which a worker thread can read it. */
  blob?: string;
  /** Its text, if that is only in memory. */
  text?: string;
  /** Why it cannot be read, where that is known beforehand. */
  obstacle?: "unreadable" | "not-checked-out";
}
