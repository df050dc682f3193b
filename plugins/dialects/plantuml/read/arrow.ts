import type { RelationKind } from "../../../../core/index.js";
import { drawn } from "../markup.js";
import {
  caselessPattern,
  COLOUR,
  type Name,
  nameIn,
  QUOTED,
  STEREOTYPE,
  type Token,
  tokensOf,
  URL,
} from "./scanner.js";

const DIRECTION = "(?:left|right|down|up|le|ri|do|[lrdu])";
const WORD = String.raw`[\p{L}\p{M}\p{N}_$@]+`;
// A hyphen or a dot may be part of a name, unless it starts `-down->`.
const BARE = String.raw`(?:\.|::)?${WORD}(?:(?:::|\\\\?|[./-](?!${DIRECTION}[-.=>\[]))${WORD}){0,30}`;
const END = [
  String.raw`\(\)\s*(?:${QUOTED}|${BARE})`,
  QUOTED,
  String.raw`(?:${BARE})?\[H\*?\]`,
  String.raw`\[[^\[\]]+\]`,
  String.raw`\([^()]+\)/?`,
  ":[^:]+:/?",
  "==+[^=]+==+",
  BARE,
].join("|");
const LEFT_HEAD = String.raw`<\|[|:]?|<<|<_|\}[o|]|\|[o|]|\[\||0\)|\(\)|(?<=\s)[ox0@]|(?<=["\])])[ox]|[<*+#^})]`;
const RIGHT_HEAD = String.raw`[|:]?\|>|>>|_>|:>>?|[o|]\{|[o|]\||\|\]|\(0|\(\)(?=\s)|[ox0@](?=[\s"\[])|>o(?=\s)|\((?=\s)|\\\\|//|[>*+#^{]`;
const STYLE = String.raw`\[(?:#|dotted|dashed|plain|bold|hidden|norank|single|thickness|node|left|right|up|down)[^\[\]]*\]`;
const BODY = String.raw`[-=.~]+(?:${STYLE}[-=.~]*)?(?:${DIRECTION}(?=[-=.~\[>|*(\s{"+#^]|o\{))?(?:(?:\(0\)?|0\)?)(?=[-=.~]))?(?:${STYLE})?[-=.~]*`;
const note = (name: string): string => String.raw`(?:(?<${name}>["“][^"“”]*["”])(?:/(?:"[^"]*"|\w+))?\s*)?`;
const QUALIFIER = String.raw`(?:\[[^\[\]]+\]\s+)??`;
const arrowPattern = caselessPattern(
  String.raw`^(?:@[\d.]+\s+)?(?<left>${END})\s*${QUALIFIER}${note("leftNote")}(?<leftHead>${LEFT_HEAD})?(?<body>${BODY})(?<rightHead>${RIGHT_HEAD})?\s*${note("rightNote")}${QUALIFIER}(?<right>${END})(?:\s*(?:${COLOUR}|${URL}|(?<stereotype>${STEREOTYPE}))){0,4}\s*(?::(?<label>.*))?$`,
);

const CROWS_FEET: Readonly<Record<string, string>> = {
  "|o": "0..1",
  "||": "1",
  "}o": "0..*",
  "}|": "1..*",
  "}": "0..*",
};
/** Where both ends have a head, the one that says more decides: `A *--> B` is a composition. */
const HEADS = ["none", "arrow", "aggregation", "composition", "lollipop", "extension"] as const;
type Head = (typeof HEADS)[number];

export interface ArrowEnd {
  name: Name;
  multiplicity?: string;
  /** The end is drawn as a ball. */
  isLollipop?: boolean;
}

export interface Arrow {
  /** In the order of the text. */
  ends: [ArrowEnd, ArrowEnd];
  /** The second end is the child, the whole or the dependent. */
  isReversed: boolean;
  kind: RelationKind;
  label?: string;
  labelSpan?: Token;
  isHidden: boolean;
  isNesting: boolean;
  hasCrowsFeet: boolean;
}

/** Reads an arrow of any diagram but a sequence. */
export function readArrow(text: string): Arrow | undefined {
  const { left, right, body, leftHead, rightHead, leftNote, rightNote, label } =
    tokensOf(arrowPattern(text), text) ?? {};
  if (!left || !right || !body) return undefined;
  const signs = [leftHead?.text ?? "", mirrored(rightHead?.text ?? "")] as const;
  const [first, second] = [headOf(signs[0]), headOf(signs[1])];
  const isLeftward = HEADS.indexOf(first) > HEADS.indexOf(second);
  const head = isLeftward ? first : second;
  const isDotted = /^[^[]*[.~]|\][^\]]*[.~]|dotted|dashed/i.test(body.text);
  // `A -- B : "1" holds "many"` is another way to write multiplicities.
  const [, before, middle = label?.text, after] = /^\s*("[^"]*")(.*?)("[^"]*")\s*$/.exec(label?.text ?? "") ?? [];
  const end = (name: Name, sign: string, written?: string): ArrowEnd => {
    const multiplicity = drawn(written?.slice(1, -1) ?? "") || CROWS_FEET[sign];
    return { name, ...(multiplicity && { multiplicity }), isLollipop: headOf(sign) === "lollipop" };
  };
  const caption = drawn(
    middle
      ?.trim()
      .replace(/^[<>]\s|\s[<>]$|^[<>]$/g, "")
      .replace(/^"([^"]*)"$/, "$1") ?? "",
  );
  return {
    ends: [
      end(nameIn(left), signs[0], leftNote?.text ?? before),
      end(nameIn(right), signs[1], rightNote?.text ?? after),
    ],
    // A diamond stands at the whole, where other heads point away from the subject.
    isReversed: first !== second && isLeftward !== (head === "composition" || head === "aggregation"),
    kind: first === second ? "link" : kindOf(head, isDotted),
    ...(caption && { label: caption }),
    labelSpan: label,
    isHidden: /hidden/i.test(body.text),
    isNesting: signs.includes("+"),
    hasCrowsFeet: signs.some((sign) => sign in CROWS_FEET),
  };
}

/** A right head as it would be written on the left. */
function mirrored(sign: string): string {
  const twins: Record<string, string> = { ">": "<", "{": "}", "]": "[", "(": ")", ")": "(" };
  return [...sign].reduce((turned, each) => (twins[each] ?? each) + turned, "");
}

function headOf(sign: string): Head {
  if (sign.startsWith("<|") || sign === "^") return "extension";
  if (sign === "()") return "lollipop";
  if (sign === "*") return "composition";
  if (sign.toLowerCase() === "o") return "aggregation";
  // A socket needs what it points at.
  return /[<)\\/]/.test(sign) ? "arrow" : "none";
}

function kindOf(head: Head, isDotted: boolean): RelationKind {
  if (head === "extension") return isDotted ? "implements" : "extends";
  if (head === "arrow") return isDotted ? "dependency" : "association";
  return head === "lollipop" ? "implements" : head === "none" ? "link" : head;
}
