import { distance } from "fastest-levenshtein";
import { groupBy } from "../collections.js";
import type { DiagramModel, Entity } from "./diagram.js";

/** The source of a pattern for one identifier, in any script. It needs the `u` flag. */
export const IDENTIFIER = String.raw`[\p{L}\p{Nl}_$][\p{L}\p{M}\p{N}_$]*`;

const QUALIFIED_NAME = new RegExp(
  `^(?:::)?(?:${IDENTIFIER}(?:\\.|::|\\\\))*(${IDENTIFIER})(?:\`\\d)?\\s*(?:<.*>|\\[.*\\]|~.*~)?$`,
  "u",
);
const STEP_NUMBER = String.raw`(?:[([]?\d[\d.]*[a-z]?[.):\]]?\s*)?`;
const CALL = new RegExp(`^\\s*${STEP_NUMBER}(?:${IDENTIFIER}(?:\\.|::))*(${IDENTIFIER})(?:<[^()]*>)?\\(`, "u");

/** Nearly every name is so, and Unicode's classes are several times slower. */
const ASCII = /^[ -~]*$/;

/** A name's letters and digits in lower case, so that `Order Line` and `order_line` are one. Empty matches nothing. */
export function fold(name: string): string {
  if (/^[A-Za-z\d]*$/.test(name)) return name.toLowerCase();
  if (ASCII.test(name)) return name.toLowerCase().replace(/[^a-z\d]+/g, "");
  return name
    .normalize("NFC")
    .replace(/[^\p{L}\p{M}\p{N}]/gu, "")
    .toLowerCase();
}

/** `shop.cart.Basket<T>` gives `Basket`, as does C#'s arity suffix. Text that is no such name gives nothing. */
export function simpleName(text: string): string | undefined {
  return QUALIFIED_NAME.exec(text.trim())?.[1];
}

/** The one name of an entity: its label if that is an identifier, otherwise its id. */
export function nameOf({ label, id }: Pick<Entity, "label" | "id">): string {
  return simpleName(label.replace(/^\s*(?:<<.*>>|«.*»)/, "")) ?? simpleName(id) ?? id;
}

/** The method that a message's label calls: `2. gateway.pay(card)` gives `pay`, `retry later (max 3)` nothing. */
export function callIn(label: string): string | undefined {
  return CALL.exec(label)?.[1];
}

/** Every call of a sequence, in source order, with repeats. */
export function callsOf({ messages }: DiagramModel): string[] {
  return messages.flatMap(({ label }) => callIn(label) ?? []);
}

/** The words of a name, in lower case: `parseHTTPHeader` gives `parse`, `http`, `header`. */
export function wordsOf(name: string): string[] {
  const words = ASCII.test(name)
    ? name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g)
    : name.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?[^\p{Lu}\P{L}]+|\p{N}+/gu);
  return words?.map((word) => word.toLowerCase()) ?? [];
}

/** Names that differ by two words of one of these lines are siblings, however alike they look. */
const CONTRASTS = [
  "get set",
  "min max",
  "add remove delete",
  "create read update delete",
  "read write",
  "open close",
  "start stop end",
  "first last next previous",
  "from to",
  "source target",
  "before after",
  "show hide",
  "push pop",
  "left right top bottom",
  "in out",
  "input output",
  "import export",
  "enable disable",
  "encode decode",
  "encrypt decrypt",
  "increment decrement",
  "increase decrease",
  "upload download",
  "login logout",
  "request response",
  "old new",
  "created updated deleted",
].map((line) => line.split(" "));
const LINES_WITH = groupBy(
  CONTRASTS.flatMap((line) => line.map((word) => ({ word, line }))),
  ({ word }) => word,
);

/** Whether two names are siblings that differ by a pair of opposites, as `minPrice` and `maxPrice` do. */
export function areOpposites(a: string, b: string): boolean {
  return areOpposed(wordsOf(a), wordsOf(b));
}

function areOpposed(ours: readonly string[], theirs: readonly string[]): boolean {
  const negates = (word: string, other: string): boolean =>
    word.endsWith(other) && /^(?:un|de|dis|in)$/.test(word.slice(0, -other.length));
  const added = theirs.filter((word) => !ours.includes(word));
  return ours
    .filter((word) => !theirs.includes(word))
    .some((a) =>
      added.some((b) => negates(a, b) || negates(b, a) || LINES_WITH.get(a)?.some(({ line }) => line.includes(b))),
    );
}

/** From 0 to 1: how much one name looks like a respelling of the other, or like it with a word more or less. */
export function likeness(a: string, b: string): number {
  const [first, second] = [fold(a), fold(b)];
  const spelling = 1 - distance(first, second) / Math.max(first.length, second.length, 1);
  const [ours, theirs] = [wordsOf(a), [...new Set(wordsOf(b))]];
  const isShortFor = (short: string, long: string): boolean => short.length > 2 && long.startsWith(short);
  const weightOf = (word: string): number =>
    theirs.includes(word) ? 1 : theirs.some((other) => isShortFor(word, other) || isShortFor(other, word)) ? 0.5 : 0;
  const shared = ours.reduce((sum, word) => sum + weightOf(word), 0);
  // Short names differ in few letters by chance.
  const score = Math.max(spelling >= 0.7 ? spelling : 0, (2 * shared) / Math.max(ours.length + theirs.length, 1));
  return score > 0 && areOpposed(ours, theirs) ? 0 : score;
}

/** What a table's name compares by: folded, and the same for singular and plural. */
export function tableKey(name: string): string {
  return fold(name)
    .replace(/people$/, "person")
    .replace(/children$/, "child")
    .replace(/quizzes$/, "quiz")
    .replace(/(?<=ind|matr|vert)(?:ices|[ei]x)$/, "ix")
    .replace(/(?<=lea|shel|hal|wol|cal|thie|loa|scar)ves$/, "f")
    .replace(/(?<=kni|wi|^li)ves$/, "fe")
    .replace(/(?<=..)(?:ies|ie|y)$/, "i")
    .replace(/(?<=..)(?:esses|s?es|s?is|e?s+|s?e)$/, "")
    .replace(/(?<=..)s+$/, "");
}
