import path from "node:path";
import type { Settings } from "../config/settings.js";
import type { BlindSpot } from "../contracts/codebase.js";
import { disk } from "../workspace/disk-source.js";
import type { FileSource } from "../workspace/file-source.js";
import { isInside, isUnder, matcherFor, relativeTo } from "../workspace/paths.js";
import { isSkippedFolder, type Survey } from "../workspace/walk.js";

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
  const isScanned = (place: string): boolean =>
    isUnder(place, scope) || (isUnder(scope, place) && !isExcluded(place) && !isInSkippedFolder(place, scope));
  const gaps = (why: Gap["why"], places: readonly string[]): Gap[] =>
    [...new Set(places)].map((place) => ({ path: place, why, isFolder: !isCode(place) }));
  const lists = [...whole.moduleLists, ...scoped.moduleLists];
  const sparse = await source.leftOut(root, (file) => isCode(file) && isScanned(file));
  const files = new Set(scoped.links.length > 0 ? scoped.files : []);
  const hidesCode = (link: string): boolean => {
    // Git knows nothing of what a link leads to outside the repository.
    const real =
      source.realPath(path.join(root, link)) ?? (isCode(link) ? undefined : disk.realPath(path.join(root, link)));
    if (isCode(link)) return real === undefined || !files.has(relativeTo(root, real));
    return real !== undefined && !isInside(root, real) && disk.list(real)?.length !== 0;
  };
  return [
    ...gaps("scan-cut-short", whole.isTruncated || scoped.isTruncated ? ["."] : []),
    ...gaps("unreadable", [
      ...scoped.unreadable.map((folder) => folder.slice(0, -1)),
      ...scoped.links.filter(hidesCode),
    ]),
    ...gaps(
      "absent-submodule",
      source
        .absentSubmodules(root, lists)
        .filter((folder) => isScanned(folder) && (isUnder(folder, scope) || !isSkippedFolder(folder))),
    ),
    ...gaps("not-checked-out", sparse),
    ...gaps("excluded", scoped.excluded),
  ];
}

/** Naming a scope overrides whatever would skip it. */
function isInSkippedFolder(place: string, scope: string): boolean {
  const folder = path.posix.dirname(place);
  return !isUnder(folder, scope) && (isSkippedFolder(folder) || isInSkippedFolder(folder, scope));
}
