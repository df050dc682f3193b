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

export const PARTICIPANT = String.raw`${QUOTED}|[\p{L}\p{M}\p{N}_.@$]+`;
const end = (side: string): string =>
  String.raw`(?:(?<${side}>${PARTICIPANT})(?:\s*\bas\s+(?<${side}Alias>${PARTICIPANT}))?|(?<${side}Edge>[\[\]?]))?`;
const ANCHOR = String.raw`(?:\{\w+\}\s*)?`;
const STYLE = String.raw`\[(?:#|dotted|dashed|plain|bold|hidden|norank|single|thickness)[^\[\]]*\]`;
const messagePattern = caselessPattern(
  String.raw`^(?<parallel>&\s*)?${ANCHOR}${end("left")}\s*(?:(?<=[\s\[\]?])[ox]|\(\d+\))?(?<leftHead><<?|//?|\\\\?)?` +
    String.raw`(?<body>-+(?:${STYLE}-*)?|${STYLE}-+)(?<rightHead>>>?|//?|\\\\?)?(?<cross>[ox](?=[\s\[\]?]|$)|\(\d+\))?\s*${end("right")}` +
    String.raw`(?<others>(?:\s*&\s*(?:${PARTICIPANT}))*)\s*${ANCHOR}(?<activation>(?:\+\+|--|\*\*|!!|\s)*)(?:(?:${COLOUR}|${STEREOTYPE}|${URL})\s*){0,3}(?::(?<label>.*))?$`,
);

const CONTROL =
  /^(?:&\s*)?(?:(?:activate|deactivate|destroy|create|return|autonumber|autoactivate|autonewpage|alt|else|opt|loop|par2?|break|critical|group|box|also)(?:[\s#]|$)|end(?:\s+\w+|box)?$|==.*==$|\.{3}|…|\|\|\d*\|+$|\{\w+\}\s*<->)/i;

export interface MessageEnd {
  id: Name;
  label?: Name;
}

export interface WrittenMessage {
  /** In the order of the text. Absent at the edge of the diagram. */
  left?: MessageEnd;
  right?: MessageEnd;
  /** More receivers, after `&`. */
  others: Name[];
  isReversed: boolean;
  isDashed: boolean;
  isHidden: boolean;
  /** `++`, `--`, `**`, `!!`. */
  activation: string;
  label: string;
  labelSpan?: Token;
  /** No other type of diagram could hold it. */
  isOnlySequence: boolean;
}

export function readMessage(text: string): WrittenMessage | undefined {
  const tokens = text.includes("-") ? tokensOf(messagePattern(text), text) : undefined;
  const { body, leftHead, rightHead, cross, others, activation, label } = tokens ?? {};
  if (
    !tokens ||
    !body ||
    !(tokens.left ?? tokens.right) ||
    !(leftHead ?? rightHead ?? (cross?.text.toLowerCase() === "x" || undefined))
  )
    return undefined;
  const [left, right] = [endOf(tokens.left, tokens.leftAlias), endOf(tokens.right, tokens.rightAlias)];
  const more = [...(others?.text ?? "").matchAll(new RegExp(PARTICIPANT, "gu"))].map(({ 0: name, index }) => {
    const start = (others?.start ?? 0) + index;
    return nameIn({ text: name, start, end: start + name.length });
  });
  return {
    left,
    right,
    others: more,
    isReversed: leftHead !== undefined && rightHead === undefined,
    isDashed: /--|dotted|dashed/.test(body.text.replace(/\[#[^\],]*\]/, "")),
    isHidden: body.text.includes("hidden"),
    activation: activation?.text.trim() ?? "",
    label: drawn(label?.text ?? ""),
    labelSpan: label,
    isOnlySequence: Boolean(activation?.text.trim() || tokens.leftEdge || tokens.rightEdge || tokens.parallel),
  };
}

function endOf(first: Token | undefined, second: Token | undefined): MessageEnd | undefined {
  if (!first || !second) return first && { id: nameIn(first) };
  const [name, alias] = [nameIn(first), nameIn(second)];
  return alias.bracket && !name.bracket ? { id: name, label: alias } : { id: alias, label: name };
}

/** A line of a sequence that is no message, participant or note. */
export function isSequenceControl(text: string): boolean {
  return CONTROL.test(text);
}
