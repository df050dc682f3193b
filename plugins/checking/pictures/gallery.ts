import path, { posix } from "node:path";
import { type Codebase, groupBy, type Host, matcherFor, weakMemo } from "../../../core/index.js";
import { type FileSource, relativeTo, sourceAt, sourceBeside, walk } from "../../../core/unstable.js";
import { type PictureRecord, recordAt, recordIn, TAIL_BYTES } from "../../pictures/record.js";

const PICTURE = /\.(?:svg|png)$/i;
/** Pictures are also kept in `.github` and `out`, where a scan of the code does not go. */
const NOT_OURS = new Set([".git", "node_modules", "vendor", "venv", ".venv"]);

/** A picture that `render` wrote. Paths are from the project root. */
export interface Recorded {
  path: string;
  record: PictureRecord;
  /** The files that its diagram may be in, the likeliest first. */
  homes: string[];
}

export interface Gallery {
  /** By each of their homes. */
  recorded: Map<string, Recorded[]>;
  /** Those of other programs, by their path without its extension. */
  foreign: Map<string, string[]>;
}

/** The project's pictures, but for those that git ignores or the config excludes. All the diagrams of one run share it. */
export const galleryOf = weakMemo((host: Host) =>
  weakMemo((code: Codebase): Gallery => {
    const { projectRoot: root } = host.settings;
    const source = sourceBeside(host.settings, code);
    const files = picturesIn(host, source);
    const [recorded, foreign]: [Recorded[], string[]] = [[], []];
    for (const file of files) {
      const absolute = path.join(root, file);
      const onDisk = recordAt(absolute);
      // Git hands over only whole files, so it is asked only for those that are ours on the disk.
      const record = onDisk && code.at ? recordIn(source.readText(absolute)?.slice(-TAIL_BYTES) ?? "") : onDisk;
      if (record) recorded.push({ path: file, record, homes: homesOf(host, code, file, record) });
      else foreign.push(file);
    }
    const byHome = groupBy(
      recorded.flatMap((picture) => picture.homes.map((home) => ({ home, picture }))),
      ({ home }) => home,
    );
    return {
      recorded: new Map(Array.from(byHome, ([home, all]) => [home, all.map(({ picture }) => picture)])),
      foreign: groupBy(foreign, (file) => file.replace(PICTURE, "")),
    };
  }),
);

const byShape = new WeakMap<object, string[]>();

function picturesIn({ settings }: Host, source: FileSource): string[] {
  const { shape = {} } = source;
  const files =
    byShape.get(shape) ??
    walk({
      ...{ source, root: settings.projectRoot, obeysGit: true, maxFiles: settings.scan.maxFiles },
      wants: (name) => PICTURE.test(name),
      endings: [".svg", ".png"],
      skips: (_file, _isFolder, name) => NOT_OURS.has(name),
      excludes: matcherFor(settings.exclude),
    }).files;
  byShape.set(shape, files);
  return files;
}

const filesByName = weakMemo((code: Codebase) => groupBy(code.paths(), (file) => posix.basename(file)));

/** A picture may have been copied, moved or renamed along with its diagram, or the diagram moved without it. */
function homesOf({ settings }: Host, code: Codebase, picture: string, record: PictureRecord): string[] {
  const { projectRoot: root } = settings;
  const source = sourceAt(settings, code);
  const isThere = (file: string): boolean => source.stat(path.join(root, file)) !== undefined;
  const own = relativeTo(root, path.resolve(root, record.path));
  const { base, ext } = posix.parse(own);
  const beside = [posix.join(posix.dirname(picture), base), picture.replace(PICTURE, ext)].filter(isThere);
  return [...new Set([...beside, ...(isThere(own) ? [own] : (filesByName(code).get(base) ?? []))])];
}
