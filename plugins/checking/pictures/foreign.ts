import {
  type Codebase,
  type DiagramModel,
  type DiagramSource,
  type Host,
  isDiagramsError,
  weakMemo,
} from "../../../core/index.js";
import { blocksIn, fileTypeOf, git, inline, textAt } from "../../../core/unstable.js";
import { hashOf } from "../../pictures/record.js";
import { historyOf } from "../history/history.js";
import { PATCH } from "../history/patch.js";
import type { Source } from "../reading.js";
import { galleryOf } from "./gallery.js";

/** The pictures beside a diagram's file, and of its name, that another program drew before it last changed. */
export async function olderPictures(
  host: Host,
  code: Codebase,
  source: DiagramSource,
  diagram: DiagramModel,
): Promise<{ path: string; commit: string }[]> {
  const { path = "", address = "" }: Source = source;
  const { foreign } = galleryOf(host)(code);
  const isFirst = !/#(?!1$)\d+$/.test(address) && fileTypeOf(host, path)?.dialect;
  const pictures = isFirst ? [path.replace(/\.\w+$/, ""), path].flatMap((stem) => foreign.get(stem) ?? []) : [];
  const past = pictures.length > 0 ? historyOf(host, code).past : undefined;
  const older = pictures.map(async (picture) => {
    const commit = (await past?.editsOf(picture))?.[0]?.commit;
    if (!past || !commit) return [];
    const then = await past.study(commit, ["shown", path], () => shownAt(host, source, commit));
    if (then === undefined || then === ((await shownBy(host, source, diagram)) ?? then)) return [];
    return (await redrawnIn(host)(code)).includes(picture) ? [] : [{ path: picture, commit }];
  });
  return (await Promise.all(older)).flat();
}

/** The pictures that have changed, and are not committed yet. */
const redrawnIn = weakMemo(({ settings }: Host) =>
  weakMemo(async ({ at }: Codebase): Promise<string[]> => {
    if (typeof at === "object") return [];
    const command = ["diff", ...(at ? ["--cached"] : []), "--name-only", "--relative", "-z", "HEAD"];
    const names = await git(settings.projectRoot, [
      ...PATCH.settings,
      ...command,
      "--",
      ":(icase)*.svg",
      ":(icase)*.png",
    ]);
    return names?.split("\0") ?? [];
  }),
);

async function shownAt(host: Host, { path = "", dialect }: DiagramSource, commit: string): Promise<string | undefined> {
  const [whole, type] = [await textAt(host.settings.projectRoot, commit, path), fileTypeOf(host, path)];
  const [first] = whole !== undefined && type ? await blocksIn(host, type, whole) : [];
  return first && shownBy(host, { text: first.text, path, dialect, at: { commit } });
}

/** A hash of what could show: the text with its includes, and without its comments or its spacing. */
async function shownBy(host: Host, source: DiagramSource, diagram?: DiagramModel): Promise<string | undefined> {
  try {
    const [{ text }, { comments }] = await Promise.all([inline(host, source), diagram ?? host.parse(source)]);
    const remarks = new Set(comments.map((each) => each.text.trim()));
    const isComment = (line: string): boolean => /^\W/.test(line) && remarks.has(line.replace(/^(\W)\1*\s*/, ""));
    const lines = text.split(/[\r\n]/).map((line) => line.trim());
    return hashOf(
      lines
        .filter((line) => !isComment(line))
        .join("")
        .replace(/\s/g, ""),
    );
  } catch (error) {
    if (isDiagramsError(error)) return undefined;
    throw error;
  }
}
