// What the tools that draft from code share: what they leave out, and how they say so.
import { Type } from "@sinclair/typebox";
import { groupBy } from "../collections.js";
import { wordsOf } from "../model/names.js";
import { matcherFor } from "../files/paths.js";

/** More names than this make a line too long to read. The result has them all. */
const MAX_NAMED = 12;
const UTILITY = /^(?:utils?|utilit(?:y|ies)|helpers?|constants?|consts|logs?|logger|logging)$/;

export const ExcludeArgument = Type.Array(Type.String({ minLength: 1 }), {
  default: [],
  description: 'Names or paths to leave out, with * for any text: "Log*", "Cart.total", "src/legacy".',
});

/** The result field `left_out`. */
export const LeftOutField = Type.Array(Type.Object({ why: Type.String(), names: Type.Array(Type.String()) }));
export type LeftOut = typeof LeftOutField.static;

/** Tests what something is called, and where it is, against the patterns of `exclude`. */
export function exclusion(patterns: readonly string[]): (...names: (string | undefined)[]) => boolean {
  const matches = matcherFor(patterns.map((pattern) => pattern.toLowerCase()));
  return (...names) => patterns.length > 0 && names.some((name) => name && matches(name.toLowerCase()));
}

/** Whether a type, a file or a folder is named as a bag of small services: `DateUtils`, `helpers`. */
export function isUtility(name: string): boolean {
  const words = wordsOf(name);
  const last = words.at(-1) ?? "";
  // An `AuditLog` is part of a design.
  return UTILITY.test(last) && (words.length === 1 || !/^logs?$/.test(last));
}

/** By reason, each name once, in an order that does not depend on the code's. */
export function leftOutOf(all: readonly { why: string; name: string }[]): LeftOut {
  return Array.from(
    groupBy(all, ({ why }) => why),
    ([why, same]) => ({ why, names: [...new Set(same.map(({ name }) => name))].sort() }),
  ).sort((a, b) => (a.why < b.why ? -1 : 1));
}

/** A line for each reason, with the option that brings it back. */
export function describeLeftOut(leftOut: LeftOut): string[] {
  return leftOut.map(({ why, names }) => {
    const rest = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : "";
    return `Left out (${why}): ${names.slice(0, MAX_NAMED).join(", ")}${rest}. ${why === "services" ? "--externals" : "--all"} draws them.`;
  });
}
