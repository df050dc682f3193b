import path from "node:path";
import { lazy } from "../collections.js";
import type { Settings } from "../config/settings.js";
import type { BlindSpot } from "../contracts/codebase.js";
import { disk } from "../sources/disk-source.js";
import type { FileSource } from "../sources/file-source.js";
import { isInside, isUnder, matcherFor, realRoot, relativeTo } from "../files/paths.js";
import { isSkippedFolder, type Survey } from "../sources/walk.js";

/** A place that may hold code, and gave the walk none. */
export interface Gap extends Omit<BlindSpot, "isSearchable"> {
  isFolder: boolean;
}

interface Walked {
  settings: Settings;
  source: FileSource;
  scope: string;
  whole: Survey;
  scoped: Survey;
  isCode(name: string): boolean;
}

export async function gapsIn({ settings, source, scope, whole, scoped, isCode }: Walked): Promise<Gap[]> {
  const root = settings.projectRoot;
  const isExcluded = matcherFor(settings.exclude);
  const isReached = (place: string): boolean =>
    isUnder(place, scope) || (isUnder(scope, place) && !isInSkippedFolder(place, scope));
  const gaps = (why: Gap["why"], places: readonly string[]): Gap[] =>
    [...new Set(places)].map((place) => ({
      path: place,
      why: place !== "." && isExcluded(place) ? "excluded" : why,
      isFolder: !isCode(place),
    }));
  const excluded = scoped.excluded();
  const lists = [whole, scoped, excluded].flatMap(({ moduleLists }) => moduleLists);
  const sparse = await source.leftOut(root, (file) => isCode(file) && isReached(file));
  const files = lazy(() => new Set([...scoped.files, ...excluded.files]));
  const hidesCode = (link: string): boolean => {
    const named = path.join(root, link);
    const real = source.realPath(named);
    if (isCode(link)) return real === undefined || !files().has(relativeTo(root, real));
    // Git knows nothing of what a link leads to outside the project.
    const target = real ?? realRoot(path.resolve(path.dirname(named), source.readLink(named) ?? ""));
    if (isInside(root, target)) return false;
    // Where it leads nowhere on this machine, only its name tells a folder from a file.
    return disk.realPath(target) ? disk.list(target)?.length !== 0 : path.extname(target) === "";
  };
  return [
    ...gaps("scan-cut-short", whole.isTruncated || scoped.isTruncated ? ["."] : []),
    ...gaps("unreadable", [
      ...[...scoped.unreadable, ...excluded.unreadable].map((folder) => folder.slice(0, -1)),
      ...[...scoped.links, ...excluded.links].filter(hidesCode),
    ]),
    ...gaps(
      "absent-submodule",
      source
        .absentSubmodules(root, lists)
        .filter((folder) => isReached(folder) && (isUnder(folder, scope) || !isSkippedFolder(folder))),
    ),
    ...gaps("not-checked-out", sparse),
    ...gaps("excluded", excluded.isTruncated ? [scope] : []),
  ];
}

/** Naming a scope overrides whatever would skip it. */
function isInSkippedFolder(place: string, scope: string): boolean {
  const folder = path.posix.dirname(place);
  return !isUnder(folder, scope) && (isSkippedFolder(folder) || isInSkippedFolder(folder, scope));
}
