// Activities and mind maps have no boxes in the model. Only their texts are read.
import { groupBy, type Label, type Span } from "../../../../core/index.js";
import { rangeIn } from "../preprocessor/line.js";
import { tokensOf } from "./scanner.js";
import type { Statement } from "./statements.js";
import { betterPlace, type Texts, type WrittenId } from "./texts.js";

const STEP = /^(?:(?:repeat|backward)\s*)?(?:#[^\s:]+\s*)?(?:<<\w+>>\s*)?:/i;
const STEP_END = /(?:;|(?<![|<>/\]}])[|<\]}]|(?<![/\w])\/|(?<!<[^<>]{0,200}|>)>)(?:\s*<<[^<>]*>>){0,4}$/;
const FLOW = /^-+(?:\[[^\]]*\]-*)?>(?=.*;$)/;
const CONDITION =
  /^(?:#\S+?:)?(?:\(.*?\)\s*)?(?:if|else\s*if|else|while|end\s?while|repeat\s?while|switch|case)\s*(?=\()/i;
const LANE = /^\|(?:#[^|]+\|)?(?<name>[^|]+)\|(?<title>[^|]+)?$/d;
const GROUP = /^(?:partition|group|package|rectangle|card)\s+(?:#\S+\s+)?(?<name>"[^"]*"|[^#{<]+)/di;
const LIST_ITEM = /^(?:\*+|-)\s/;
const LEGACY_ARROW = /[-.]+(?:\[[^\]]*\])?(?:[a-z]+)?[-.]*>|^if\s*"/i;
const LEGACY_TOKEN =
  /"(?<quoted>[^"]*)(?<closed>"?)(?:\s+as\s+(?<alias>[\p{L}\p{N}_.]+))?|[-.]+(?:\[[^\]]*\])?[a-z]*[-.]*>\s*(?:\[(?<label>[^\]]*)\])?|\(\*\w*\)|==+[^=]+==+|<<[^>]*>>|#\w+|\b(?:if|then|in\s+\S+)\b|(?<bare>[\p{L}\p{N}_]+(?:\.[\p{L}\p{N}_]+)*)/dgu;
const BRANCH = /^(?:[*+#-]+|\d+\.)[_<>]?(?:\[#[^\]]*\])?(?:\([\p{L}\p{N}_]+\))?[_<>]{0,2}(?:\s*(:)|\s)/u;

/** Reads texts that may run on to a later line. */
class Steps {
  #open: { end: RegExp; role: Label["role"] } | undefined;

  constructor(private readonly texts: Texts) {}

  start({ line }: Statement, start: number, end: RegExp, role: Label["role"]): void {
    const at = line.text.slice(start).search(end);
    this.#open = at < 0 ? { end, role } : undefined;
    this.texts.at(line, { start, end: at < 0 ? line.text.length : start + at }, { role });
  }

  /** Takes the line if a text is still open. */
  continues(statement: Statement): boolean {
    const open = this.#open;
    if (open) this.start(statement, 0, open.end, open.role);
    return open !== undefined;
  }
}

export function readActivities(statements: readonly Statement[], texts: Texts): void {
  const steps = new Steps(texts);
  /** Lanes, and the activities of the old syntax, are told apart by their text. */
  const named: (WrittenId & { role: Label["role"] })[] = [];
  const aliases = new Set<string>();
  for (const statement of statements) {
    const { line, isNote } = statement;
    const { text } = line;
    if (isNote || steps.continues(statement)) continue;
    const lead = STEP.exec(text) ?? LIST_ITEM.exec(text);
    const [flow, lane, group] = [FLOW.exec(text), tokensOf(LANE, text), tokensOf(GROUP, text)];
    if (lead) steps.start(statement, lead[0].length, lead[0].endsWith(":") ? STEP_END : /$/, "step");
    else if (flow) steps.start(statement, flow[0].length, /;$/, "arrow");
    else if (CONDITION.test(text)) for (const span of bracketed(text)) texts.at(line, span, { role: "step" });
    else if (lane?.name && lane.title) {
      aliases.add(lane.name.text);
      texts.at(line, lane.title, { role: "name" });
    } else if (lane?.name) named.push({ line, span: lane.name, role: "name" });
    else if (group) texts.at(line, group.name, { role: "name" });
    else if (LEGACY_ARROW.test(text)) {
      for (const { groups: { alias, closed } = {}, indices } of text.matchAll(LEGACY_TOKEN)) {
        const [quoted, label, bare] = ["quoted", "label", "bare"].map((name) => {
          const [start, end] = indices?.groups?.[name] ?? [];
          return start === undefined || end === undefined ? undefined : { start, end };
        });
        const span = quoted ?? bare;
        texts.at(line, label, { role: "arrow" });
        if (alias) aliases.add(alias);
        if (quoted && !closed) steps.start(statement, quoted.start, /"/, "step");
        else if (alias) texts.at(line, span, { role: "step" });
        else if (span) named.push({ line, span, role: "step" });
      }
    }
  }
  for (const [id, places] of groupBy(named, ({ line, span }) => line.text.slice(span.start, span.end))) {
    const [shown, uses] = [places.reduce<WrittenId | undefined>(betterPlace, undefined), places.map(rangeOf)];
    if (shown && !aliases.has(id)) texts.id(shown, id, uses, places[0]?.role);
  }
}

const rangeOf = ({ line, span }: WrittenId): Label["range"] => rangeIn(line, span);

/** What stands in each outermost pair of round brackets. */
function bracketed(text: string): Span[] {
  const spans: Span[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: sign, index } of text.matchAll(/[()]/g)) {
    if (sign === "(" && depth++ === 0) start = index + 1;
    else if (sign === ")" && depth > 0 && --depth === 0) spans.push({ start, end: index });
  }
  return spans;
}

/** A mind map, or a work breakdown. */
export function readBranches(statements: readonly Statement[], texts: Texts): void {
  const steps = new Steps(texts);
  for (const statement of statements) {
    const [lead, isLong] = (!steps.continues(statement) && BRANCH.exec(statement.line.text)) || [];
    const end = isLong ? /;(?:\s*<<[^<>]*>>)?$/ : /(?<=")\s+as\s+\w+$|<<[^<>]*>>$|$/;
    if (lead) steps.start(statement, lead.length, end, "name");
  }
}
