import path from "node:path";
import { lazy } from "../collections.js";
import type { Settings } from "../config/settings.js";
import { DiagramsError } from "../errors.js";
import type { FileSource } from "./file-source.js";
import { type IgnoreFile, ignoreFileOf, isIgnored } from "./ignored.js";
import { matcherFor } from "../files/paths.js";

const DEPENDENCY_FOLDERS = new Set(["node_modules", "vendor", "venv", "__pycache__"]);
const OUTPUT_FOLDERS = new Set(["dist", "build", "out", "target"]);

export interface Walk {
  /** Sorted, from the root, with `/`. */
  files: string[];
  isTruncated: boolean;
  unreadable: string[];
}

/** A walk, with what it passed over. */
export interface Survey extends Walk {
  /** A walk of what `excludes` alone kept out, with a limit of its own. */
  excluded(): Survey;
  /** The links that it would have entered or listed, had they been folders or files. */
  links: string[];
  /** Its `.gitmodules` files. */
  moduleLists: string[];
  /** Every file that it did not skip, wanted or not. */
  everyFile(): string[];
}

interface WalkOptions {
  source: FileSource;
  root: string;
  /** A folder under the root. Naming it overrides whatever would skip it. */
  from?: string;
  wants(name: string): boolean;
  /** Every wanted name has one of these. With them a walk may be quicker, and tell of nothing but its files. */
  endings?: readonly string[];
  /** Of the wanted files, those that have a limit of their own, so that they crowd out no others. */
  isSpare?(name: string): boolean;
  skips(file: string, isFolder: boolean, name: string): boolean;
  /** Like `skips`, for what the user asked to leave out. */
  excludes?(file: string): boolean;
  /** Whether `.gitignore` files count. */
  obeysGit?: boolean;
  maxFiles: number;
}

export type Wanted = Pick<WalkOptions, "wants" | "endings" | "isSpare">;

/** A folder to enter, ending in `/`, and the rules that it inherits. */
type Start = [prefix: string, inherited: readonly IgnoreFile[]];

/** Lists files, following no link. It is synchronous because that is several times quicker. */
export function walk(options: WalkOptions): Survey {
  const parts = (options.from ?? "").split("/").filter(Boolean);
  const prefixOf = (depth: number): string => (depth === 0 ? "" : `${parts.slice(0, depth).join("/")}/`);
  const start = prefixOf(parts.length);
  const above = options.obeysGit ? parts.flatMap((_, depth) => ignoreFileIn(options, prefixOf(depth))).reverse() : [];
  return survey(
    options,
    [[start, above.filter(({ prefix, rules }) => !rules().ignores(start.slice(prefix.length)))]],
    [],
  );
}

/** `found` are files that count as listed already. */
function survey(options: WalkOptions, starts: readonly Start[], found: readonly string[]): Survey {
  const { source, root, wants, endings, skips, excludes = () => false, obeysGit = false, maxFiles } = options;
  // Testing a path against the rules is most of a walk's cost, so the unwanted ones wait until someone asks.
  const unwanted: { prefix: string; names: string[]; ignores: readonly IgnoreFile[] }[] = [];
  const isSkipped = (file: string, name: string, isFolder: boolean, ignores: readonly IgnoreFile[]): boolean =>
    skips(file, isFolder, name) ||
    (isFolder ? isIgnored(`${file}/`, `${name}/`, ignores) : isIgnored(file, name, ignores));
  // `path.join` for each folder would be a tenth of the walk.
  const top = path.join(root, path.sep);
  const spare: string[] = [];
  const list = (endings && source.listerOf?.([...endings, ".gitignore"])) ?? source.list.bind(source);
  const keptOut = { starts: [] as Start[], files: [] as string[] };
  const result: Survey = {
    files: found.slice(0, maxFiles),
    isTruncated: found.length > maxFiles,
    unreadable: [],
    excluded: lazy(() => survey({ ...options, excludes: undefined }, keptOut.starts, keptOut.files)),
    links: [],
    moduleLists: [],
    everyFile: () => [
      ...result.files,
      ...unwanted.flatMap(({ prefix, names, ignores }) =>
        names.flatMap((name) =>
          isSkipped(prefix + name, name, false, ignores) || excludes(prefix + name) ? [] : prefix + name,
        ),
      ),
    ],
  };
  const visit = (prefix: string, inherited: readonly IgnoreFile[]): void => {
    const entries = list(prefix ? top + prefix.slice(0, -1).replaceAll("/", path.sep) : root);
    if (!entries) return void result.unreadable.push(prefix || "./");
    const hasRules = obeysGit && entries.some(({ name }) => name === ".gitignore");
    const ignores = hasRules ? [...ignoreFileIn(options, prefix), ...inherited] : inherited;
    const others: string[] = [];
    unwanted.push({ prefix, names: others, ignores });
    for (const entry of entries) {
      const isFolder = entry.isDirectory();
      const file = prefix + entry.name;
      if (entry.name === ".gitmodules") result.moduleLists.push(file);
      if (entry.isSymbolicLink()) {
        if (!isSkipped(file, entry.name, !wants(entry.name), ignores) && !excludes(file)) result.links.push(file);
      } else if (!isFolder && !(entry.isFile() && wants(entry.name))) others.push(entry.name);
      else if (isSkipped(file, entry.name, isFolder, ignores)) continue;
      else if (excludes(file)) {
        if (isFolder) keptOut.starts.push([`${file}/`, ignores]);
        else keptOut.files.push(file);
      } else if (isFolder) visit(`${file}/`, ignores);
      else if (options.isSpare?.(entry.name)) spare.push(file);
      else if (result.files.length < maxFiles) result.files.push(file);
      else result.isTruncated = true;
      if (result.isTruncated) return;
    }
  };
  for (const start of starts) if (!result.isTruncated) visit(...start);
  result.files = [...result.files, ...spare.slice(0, maxFiles)].sort();
  result.isTruncated ||= spare.length > maxFiles;
  return result;
}

/** Walks the project as the scanner does: no dependencies, build output, hidden folders or ignored files. */
export function walkProject(settings: Settings, source: FileSource, wanted: Wanted, from = ""): Survey {
  if (settings.isRootUnsafe) {
    throw new DiagramsError(
      "UNSAFE_ROOT",
      "No project root was given, and the working directory is your home folder or the root of the disk.",
      {
        nextStep: "Pin the project with --project-root or the PROJECT_ROOT variable.",
      },
    );
  }
  return walk({
    source,
    root: settings.projectRoot,
    from,
    ...wanted,
    skips: (file, isFolder, name) => isFolder && isSkippedFolder(file, name),
    excludes: matcherFor(settings.exclude),
    obeysGit: true,
    maxFiles: settings.scan.maxFiles,
  });
}

export function isSkippedFolder(folder: string, name = folder.slice(folder.lastIndexOf("/") + 1)): boolean {
  // Below `src`, `build` and `out` are package names.
  return (
    name.startsWith(".") || DEPENDENCY_FOLDERS.has(name) || (OUTPUT_FOLDERS.has(name) && !/(^|\/)src\//.test(folder))
  );
}

function ignoreFileIn({ source, root }: WalkOptions, prefix: string): IgnoreFile[] {
  const text = source.readText(path.join(root, prefix, ".gitignore"));
  // Git, too, goes on without an ignore file that it cannot read.
  return text ? [ignoreFileOf(prefix, text)] : [];
}
