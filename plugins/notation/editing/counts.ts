import type { Relation, TextEdit } from "../../../core/index.js";
import { crowsFoot } from "../signs.js";
import { isEditable } from "./lines.js";

const SIDES = {
  left: { quoted: /(?<=^\s*["“])[^"”]*(?=["”])/, foot: /(?<=^\s*(?:"[^"]*"\s*)?)(?:[|}][o|]|\})(?=[-.=])/ },
  right: { quoted: /(?<=["“])[^"“]*(?=["”]\s*$)/, foot: /(?<=[-.=\]])(?:[o|][|{]|\{)(?=\s*(?:"[^"]*"\s*)?$)/ },
};

/** What stands between the ends of an arrow, and what each side of that should say, if it does not yet. */
export function sidesOf(
  text: string,
  { ends, fromMultiplicity, toMultiplicity }: Relation,
  from: string,
  to: string,
): { edit: TextEdit; sides: { side: "left" | "right"; was?: string; count: string }[] } | undefined {
  if (!ends || !isEditable(ends.from) || !isEditable(ends.to)) return undefined;
  const isForward = ends.from.start < ends.to.start;
  const [start, end] = isForward ? [ends.from.end, ends.to.start] : [ends.to.end, ends.from.start];
  const sides = [
    { side: isForward ? "left" : "right", was: fromMultiplicity, count: from },
    { side: isForward ? "right" : "left", was: toMultiplicity, count: to },
  ] as const;
  return { edit: { start, end, text: text.slice(start, end) }, sides: sides.filter(({ was, count }) => was !== count) };
}

/** Rewrites the crow's feet or the quoted multiplicities of an arrow, whichever it has. */
export function recounted(text: string, arrow: Relation, from: string, to: string): TextEdit[] | undefined {
  const { edit, sides = [] } = sidesOf(text, arrow, from, to) ?? {};
  if (!edit || !/^[\w.*]+$/.test(from) || !/^[\w.*]+$/.test(to)) return undefined;
  for (const { side, was, count } of sides) {
    const { quoted, foot } = SIDES[side];
    if (quoted.test(edit.text) || foot.test(edit.text))
      edit.text = edit.text.replace(foot, crowsFoot(count)[side]).replace(quoted, count);
    else if (was !== undefined) return undefined;
    else edit.text = side === "left" ? ` "${count}" ${edit.text.trimStart()}` : `${edit.text.trimEnd()} "${count}" `;
  }
  return [edit];
}
