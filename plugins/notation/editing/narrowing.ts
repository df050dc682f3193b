import type { TextEdit } from "../../../core/index.js";

export const IN_NAME = /[\p{L}\p{M}\p{N}_$]/u;

/** The part of an edit that changes anything, in whole words. What stays, markup and all, needs no spelling. */
export function narrowed(text: string, edit: TextEdit): TextEdit {
  // The `n` of a drawn line break is no part of the word after it.
  const partsOf = (name: string): string[] => name.match(/\\n|[\p{L}\p{M}\p{N}_$]+|[^]/gu) ?? [];
  let { start, end } = edit;
  const [before, after] = [partsOf(text.slice(start, end)), partsOf(edit.text)];
  while (before.length > 1 && after.length > 1 && before[0] === after[0]) {
    after.shift();
    start += before.shift()?.length ?? 0;
  }
  while (before.length > 1 && after.length > 1 && before.at(-1) === after.at(-1)) {
    after.pop();
    end -= before.pop()?.length ?? 0;
  }
  const rest = after.join("");
  // A sign at the edge of a text may need an escape that it would not need inside.
  return IN_NAME.test(rest.charAt(0)) && IN_NAME.test(rest.slice(-1))
    ? { start, end, text: rest }
    : { start: edit.start, end: edit.end, text: edit.text };
}
