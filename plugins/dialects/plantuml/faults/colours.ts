import type { Line } from "../preprocessor/line.js";
import type { Fault } from "./fault.js";
import { COLOURS, offer } from "./known-names.js";

const KNOWN = new Set(COLOURS);
const HEX = /^(?:[\da-f]|[\da-f]{3}|[\da-f]{6}|[\da-f]{8})$/i;
/** A file that includes this one, a theme or C4 may define it. */
const LIKE_A_MACRO = /_|[cC]olou?r|COLOU?R|^(?=[A-Z\d]*$).*[G-Z]/;

/** Names, stereotypes and links, in which a `#` is only a sign. */
const ENCLOSED = /["“][^"“”]*["”]|\[\[[^[\]]*\]\]|(?<!#)\[[^[\]]*\]|\([^()]*\)|<[^<>]*>/g;
/** `#red`, `#red/blue`, `##[dashed]red`. The engine lets an unknown colour pass in `#line:red` and its like. */
const TRAILING =
  /\s#(?:#(?:\[\w+\])?)?(?!(?:back|header|line|text|shadowing)(?::|\.|$))(\w+(?:[-\\|/]\w+)?)(?=[\s;{]|$)/gi;

/** The first of the written colours that does not exist. Each may be a gradient, and has no `#`. */
export function unknownColour(line: Line, written: readonly (string | undefined)[]): Fault | undefined {
  const name = written
    .flatMap((each) => each?.split(/[-\\|/]/) ?? [])
    .find((each) => !HEX.test(each) && !KNOWN.has(each.toLowerCase()) && !LIKE_A_MACRO.test(each));
  if (name === undefined) return undefined;
  const advice = offer(name, COLOURS) ?? "Write a name such as #LightBlue, or 3, 6 or 8 hexadecimal digits.";
  return { line, message: `There is no colour #${name}. ${advice}` };
}

/** Looks at the colours that follow a name, up to the statement's own text. */
export function unknownTrailingColour(line: Line): Fault | undefined {
  if (!line.text.includes("#")) return undefined;
  const [head = ""] = line.text.replace(ENCLOSED, "_").split(/:|"|(?<!#)\[/, 1);
  return unknownColour(line, captures(head, TRAILING));
}

export function captures(text: string, pattern: RegExp): (string | undefined)[] {
  return Array.from(text.matchAll(pattern), ([, first]) => first);
}
