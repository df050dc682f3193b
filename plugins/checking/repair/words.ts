import type { DiagramModel, Label, Range, Span } from "../../../core/index.js";
import { isEditable, isInside } from "../../notation/editing/index.js";

const IN_NAME = /[\p{L}\p{M}\p{N}_$]/u;

/** Where a name stands whole in a text that starts at `offset`. */
export function placesOf(name: string, text: string, offset: number): Span[] {
  const places: Span[] = [];
  for (let at = name ? text.indexOf(name) : -1; at >= 0; at = text.indexOf(name, at + name.length)) {
    if (!IN_NAME.test(text.charAt(at - 1) + text.charAt(at + name.length)))
      places.push({ start: offset + at, end: offset + at + name.length });
  }
  return places;
}

export function wordsAt(text: string, { start, end }: Span, name: string): Span[] {
  return placesOf(name, text.slice(start, end), start);
}

/** The labels of one role in a statement, that are ours to edit. */
export function labelsIn({ labels = [] }: DiagramModel, statement: Range, role: Label["role"]): Label[] {
  return labels.filter((label) => label.role === role && isEditable(label.range) && isInside(label.range, statement));
}

/** The part of a name that changes, in whole words. What stays needs no spelling: `a/__init__.py` may only move. */
export function narrowed(old: string, span: Span, to: string): { span: Span; to: string } {
  const partsOf = (name: string): string[] => name.match(/[\p{L}\p{M}\p{N}_$]+|[^]/gu) ?? [];
  const [before, after] = [partsOf(old), partsOf(to)];
  let { start, end } = span;
  while (before.length > 1 && after.length > 1 && before[0] === after[0])
    start += (after.shift(), before.shift()?.length ?? 0);
  while (before.length > 1 && after.length > 1 && before.at(-1) === after.at(-1))
    end -= (after.pop(), before.pop()?.length ?? 0);
  const rest = after.join("");
  // A sign at the edge of a text may need an escape that it would not need inside.
  return IN_NAME.test(rest.charAt(0)) && IN_NAME.test(rest.slice(-1))
    ? { span: { start, end }, to: rest }
    : { span, to };
}
