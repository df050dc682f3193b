import fs from "node:fs";
import path from "node:path";
import ignore, { type Ignore } from "ignore";
import type { Settings } from "../config/settings.js";
import { DiagramsError, systemCodeOf } from "../errors.js";
import { matcherFor } from "./paths.js";
import { readTextSync } from "./text.js";

const DEPENDENCY_FOLDERS = new Set(["node_modules", "vendor", "venv", "__pycache__"]);
const OUTPUT_FOLDERS = new Set(["dist", "build", "out", "target"]);

export interface Walk {
  /** Sorted, from the root, with `/`. */
  files: string[];
  isTruncated: boolean;
  unreadable: string[];
}

interface WalkOptions {
  root: string;
  /** A folder under the root. Naming it overrides whatever would skip it. */
  from?: string;
  wants(name: string): boolean;
  skips(file: string, isFolder: boolean): boolean;
  /** Whether `.gitignore` files count. */
  obeysGit?: boolean;
  maxFiles: number;
}

interface IgnoreFile {
  /** Its folder, ending in `/`; empty at the root. */
  prefix: string;
  rules: Ignore;
}

/** Lists files, following no link. It is synchronous because that is several times quicker. */
export function walk({ root, from = "", wants, skips, obeysGit = false, maxFiles }: WalkOptions): Walk {
  const result: Walk = { files: [], isTruncated: false, unreadable: [] };
  const visit = (prefix: string, inherited: readonly IgnoreFile[]): void => {
    const entries = entriesOf(root, prefix, result);
    const hasRules = obeysGit && entries.some(({ name }) => name === ".gitignore");
    const ignores = hasRules ? [...ignoreFileIn(root, prefix), ...inherited] : inherited;
    for (const entry of entries) {
      const isFolder = entry.isDirectory();
      const file = prefix + entry.name;
      if (!isFolder && !(entry.isFile() && wants(entry.name))) continue;
      if (skips(file, isFolder) || isIgnored(isFolder ? `${file}/` : file, ignores)) continue;
      if (isFolder) visit(`${file}/`, ignores);
      else if (result.files.length < maxFiles) result.files.push(file);
      else result.isTruncated = true;
      if (result.isTruncated) return;
    }
  };
  const parts = from.split("/").filter(Boolean);
  const start = parts.map((part) => `${part}/`).join("");
  const above = parts
    .map((_, depth) =>
      parts
        .slice(0, depth)
        .map((part) => `${part}/`)
        .join(""),
    )
    .reverse();
  const inherited = obeysGit ? above.flatMap((prefix) => ignoreFileIn(root, prefix)) : [];
  visit(
    start,
    inherited.filter((file) => !isIgnored(start, [file])),
  );
  result.files.sort();
  return result;
}

/** Walks the project as the scanner does: no dependencies, build output, hidden folders or ignored files. */
export function walkProject(settings: Settings, wants: WalkOptions["wants"], from = ""): Walk {
  if (settings.isRootUnsafe) {
    throw new DiagramsError(
      "UNSAFE_ROOT",
      "No project root was given, and the working directory is your home folder or the root of the disk.",
      {
        nextStep: "Pin the project with --project-root or the PROJECT_ROOT variable.",
      },
    );
  }
  const isExcluded = matcherFor(settings.exclude);
  const skips = (file: string, isFolder: boolean): boolean => (isFolder && isSkippedFolder(file)) || isExcluded(file);
  return walk({ root: settings.projectRoot, from, wants, skips, obeysGit: true, maxFiles: settings.scan.maxFiles });
}

export function isSkippedFolder(folder: string): boolean {
  const name = path.posix.basename(folder);
  // Below `src`, `build` and `out` are package names.
  return (
    name.startsWith(".") || DEPENDENCY_FOLDERS.has(name) || (OUTPUT_FOLDERS.has(name) && !/(^|\/)src\//.test(folder))
  );
}

function entriesOf(root: string, prefix: string, result: Walk): fs.Dirent[] {
  try {
    return fs.readdirSync(path.join(root, prefix), { withFileTypes: true });
  } catch (error) {
    if (!["ENOENT", "ENOTDIR"].includes(systemCodeOf(error) ?? "")) result.unreadable.push(prefix || "./");
    return [];
  }
}

function ignoreFileIn(root: string, prefix: string): IgnoreFile[] {
  try {
    const rules = ignore({ ignorecase: false, allowRelativePaths: true });
    return [{ prefix, rules: rules.add(readTextSync(path.join(root, prefix, ".gitignore"))) }];
  } catch {
    // Git, too, goes on without an ignore file that it cannot read.
    return [];
  }
}

/** `ignores` is innermost first: the nearest file with an opinion decides. */
function isIgnored(file: string, ignores: readonly IgnoreFile[]): boolean {
  for (const { prefix, rules } of ignores) {
    const { ignored, unignored } = rules.test(file.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}
