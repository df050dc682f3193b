import { posix } from "node:path";
import { type Codebase, memo } from "../../../core/index.js";
import { changelogIn, type Tag } from "./changelog.js";

const CHANGELOG = /\.(?:xml|ya?ml|json|sql)$/i;

/** Finds and reads the files that changelogs name. */
export class Changelogs {
  constructor(readonly code: Codebase) {}

  /** False for one that is broken or unreadable, and nothing for a file that is no changelog. */
  readonly read = memo((path: string): Tag | false | undefined => {
    const text = this.code.readText(path);
    if (/\.sql$/i.test(path)) return undefined;
    try {
      return text === undefined ? false : changelogIn(path, text);
    } catch {
      return false;
    }
  });

  /** The files of an `include`, an `includeAll` or a `sqlFile`, in order. A path may start at any root of the class path. */
  includedBy({ name, attributes }: Tag, from: string): string[] {
    const written = (attributes.file ?? attributes.path)?.replaceAll("\\", "/").replace(/^classpath\*?:/, "");
    if (written === undefined || !/^(?:include|includeAll|sqlFile)$/.test(name)) return [];
    const folders = [posix.dirname(from)];
    if (attributes.relativeToChangelogFile !== "true")
      for (let folder = posix.dirname(from); folder !== ".";) folders.unshift((folder = posix.dirname(folder)));
    const isAll = name === "includeAll";
    const at = (target: string): string[] =>
      this.code
        .paths()
        .filter((path) =>
          isAll ? (target === "." || path.startsWith(`${target}/`)) && CHANGELOG.test(path) : path === target,
        );
    const near = folders
      .map((folder) => at(posix.join(folder, written).replace(/\/$/, "")))
      .find(({ length }) => length > 0);
    const far = isAll
      ? []
      : this.code.paths().filter((path) => path.endsWith(`/resources/${written.replace(/^\//, "")}`));
    return (near ?? (far.length === 1 ? far : [])).filter(
      (path) => path !== from && path.endsWith(attributes.endsWithFilter ?? ""),
    );
  }
}
