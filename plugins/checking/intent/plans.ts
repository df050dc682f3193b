// Whether a diagram is meant to show today's code at all.

import { posix } from "node:path";
import type { Codebase, DiagramModel, DiagramSource, Heading, Host } from "../../../core/index.js";
import { isOfOneCase, saysPartial } from "./partial.js";
import { intentOfProse, OF_TODAY } from "./prose.js";
import { type Outline, showingsOf } from "./showings.js";
import { isSuperseded } from "./superseded.js";

/**
 * `design`: it may have been drawn before the code, so a name in a label that has since gone is no news. `dated`: it
 * shows the code as it stood one day, so nothing in it is an error or is edited either. `plan`: it records intent or
 * history, which the code is free to leave behind.
 */
export type Intent = (typeof INTENTS)[number];
const INTENTS = ["current", "design", "dated", "plan"] as const;

const folders = (names: string): string => String.raw`(?:^|/)[_.]?(?:${names})/`;
const files = (words: string): string => String.raw`(?:^|[-_./ ])(?:${words})(?:[-_. ][^/]*)?\.\w+$`;
const PLACES = new Map<Intent, RegExp>([
  [
    "plan",
    new RegExp(
      [
        folders(
          "adrs?|decisions|rfcs?|proposals?|archive[ds]?|plans|brainstorms?|specs/[^/]+|openspec/changes|specstory",
        ),
        files("proposal|proposed|roadmap|rfc|adr|transcript|chat[-_.](?:history|record|log)"),
        String.raw`[-_/]plan\.md$`,
      ].join("|"),
      "i",
    ),
  ],
  [
    "dated",
    new RegExp(
      [
        folders("plan|planning|specs|old|legacy|history|postmortems?|releases|release-notes|changelogs?"),
        String.raw`(?:^|/)docs?/(?:.*/)?(?:analysis|reports|reviews|audits|investigations|research|refactors?|refactoring)/`,
        String.raw`(?:^|/)(?:change-?log|history|release[-_]?notes)\.\w+$|(?<!\d)20\d\d-?[01]\d-?[0-3]\d(?!\d)`,
        // A version. With no `v`, a zero tells it from the number of a section or a use case.
        files(String.raw`v(?:ersion)?[-_ ]?\d+(?:\.\d+)+|(?=(?:\d+\.){0,2}0\b)\d+\.\d+\.\d+`),
      ].join("|"),
      "i",
    ),
  ],
  ["design", new RegExp(folders("designs?|design-docs"), "i")],
]);
/** A page's own word on itself, which stands near its top. */
const PLAN_STATUS =
  /^\W*status\W*:\W*(?:proposed|proposal|planned|superseded|rejected|obsolete|archived|deprecated)\b/im;
const TOP_CHARS = 1000;
/** More than a paragraph has. HTML and notebooks need no blank line to end one. */
const LEAD_IN = { lines: 15, chars: 1500 };
const PLAN_WORD = "(?:proposed|proposals?|planned|future|roadmap|draft)";
/** The word opens the heading, or stands apart in it. Elsewhere it may be the domain's, as in "Saving a draft". */
const PLAN_HEADING = new RegExp(
  String.raw`^[^\p{L}]*${PLAN_WORD}\b|[[(]${PLAN_WORD}\b|[-–—:]\s*${PLAN_WORD}\W*$|\b(?:proposal|(?:implementation|migration|refactor\w*) plan)\W*$`,
  "iu",
);
/** It opens with a version, or says "Target architecture" in a language that diagrams are often titled in. */
const OTHER_DAY =
  /^[^\p{L}]*(?:v(?:ersion )?\d+\.\d|(?:target|to-be) (?:design|state|model|schema)\b)|\b(?:target|to-be) architecture\b|\barchitecture (?:cible|proposée)|\barquitectura (?:objetivo|propuesta)|\barquitetura (?:alvo|proposta)|\b(?:ziel|soll)-?architektur/iu;
/** In a diagram's own title, a release's number says that it shows that release. */
const RELEASE = /\bv\d+\.\d+\.\d+\b/i;
const DATED_HEADING =
  /^[^\p{L}]*(?:before(?:\W*$|\s*[(:–—-]| (?:the )?(?:refactor|migrat|change))|legacy|old|previous|deprecated)\b|[[(](?:before|legacy|old|original|outdated|obsolete|deprecated)[\])]/iu;

/** How a paragraph brings in a picture of what the code is not. */
const SUPPOSING =
  /\b(?:(?:an|one|another) alternative|alternatively|hypothetical|imagine|suppose|(?:we|I) propose|not (?:yet|been) implemented|(?:would|could|might|will) look (?:something )?like)\b|\b(?:proposed|planned|envisioned|target|future) (?:\w+ )?(?:design|architecture|model|schema|structure)\b/i;

export function intentOfPlace(path: string, { kind, title = "", entities }: DiagramModel): Intent {
  const placed = [...PLACES].find(([, pattern]) => pattern.test(path))?.[0] ?? "current";
  // A model of the domain, with no types and no methods, speaks of ideas that the code may shape otherwise.
  const members = entities.flatMap((entity) => entity.members);
  const isOfIdeas =
    kind === "class" &&
    /domain.?model|conceptual/i.test(`${posix.basename(path)} ${title}`) &&
    members.every((member) => member.kind === "field") &&
    members.filter(({ type }) => type).length * 2 < members.length;
  const isLogical =
    kind === "er" && /(?:logical|conceptual).?(?:data.?)?(?:model|erd?\b)/i.test(`${posix.basename(path)} ${title}`);
  return (isOfIdeas || isLogical) && placed !== "plan" ? "dated" : placed;
}

/** Whether one says more firmly than the other that a diagram is not of today's code. */
export function isFurther(intent: Intent, than: Intent): boolean {
  return INTENTS.indexOf(intent) > INTENTS.indexOf(than);
}

function intentOfHeadings(title: string, headings: readonly string[] = []): Intent {
  const says = (pattern: RegExp): boolean => [title, ...headings].some((text) => pattern.test(text));
  if (says(PLAN_HEADING)) return "plan";
  // A target may have been reached, so it is still compared.
  const all = [...headings, title];
  const sinceToday = all.slice(all.findLastIndex((text) => OF_TODAY.test(text)) + 1);
  const isOfOtherDay = sinceToday.some((text) => OTHER_DAY.test(text) || (text === title && RELEASE.test(text)));
  return says(DATED_HEADING) || isOfOtherDay ? "dated" : "current";
}

function leadInTo({ lines, headings }: Outline, line: number): string {
  const from = headings.findLast((each) => each.line < line)?.line ?? 0;
  let end = line - 1;
  while (end > from && !lines[end - 1]?.trim()) end--;
  let start = end;
  while (start > Math.max(from, end - LEAD_IN.lines) && lines[start - 1]?.trim()) start--;
  return lines.slice(start, Math.max(end, 0)).join("\n").slice(-LEAD_IN.chars);
}

/** What the headings over a line of a page say, and the paragraph that leads to it. */
function intentAt({ lines, headings }: Outline, line: number, title = ""): Intent {
  const intent = intentOfHeadings(
    title,
    above(headings, line).map(({ text }) => text),
  );
  const leadIn = leadInTo({ lines, headings }, line);
  const said: Intent[] = [
    SUPPOSING.test(leadIn) ? "dated" : "current",
    intentOfProse(leadIn, true),
    ...openingsOver({ lines, headings }, line).map(({ text, isNext }) => intentOfProse(text, isNext)),
  ];
  return said.reduce((furthest, each) => (isFurther(each, furthest) ? each : furthest), intent);
}

const BLOCK = /^\s*(?:```|~~~|@start|\[(?:plantuml|mermaid)|\.\. \w+::|!\[|image::)/;

/** The prose that opens the page and each section that a line is in. A section on today's code speaks for itself. */
function openingsOver({ lines, headings }: Outline, line: number): { text: string; isNext: boolean }[] {
  const open = [{ text: "", line: 0 }, ...above(headings, line)];
  const today = open.findLastIndex(({ text }) => OF_TODAY.test(text));
  return open.slice(Math.max(today, 0)).map(({ line: start }) => {
    const next = headings.find((each) => each.line > start)?.line ?? Infinity;
    const own = lines.slice(start, Math.max(Math.min(next, line) - 1, start));
    const block = own.findIndex((each) => BLOCK.test(each));
    const text = own.slice(0, Math.min(block < 0 ? Infinity : block, LEAD_IN.lines)).join("\n");
    return { text: text.slice(0, LEAD_IN.chars), isNext: block < 0 && next > line };
  });
}

/** The headings under which a line stands. */
function above(headings: readonly Heading[], line: number): Heading[] {
  const open: Heading[] = [];
  for (const heading of headings.filter((each) => each.line < line)) {
    while ((open.at(-1)?.level ?? 0) >= heading.level) open.pop();
    open.push(heading);
  }
  return open;
}

/** What its title and its page say. A file of its own is a plan if every page that shows it says so. */
export async function intentOfSetting(
  host: Host,
  code: Codebase,
  source: DiagramSource,
  diagram: DiagramModel,
): Promise<Intent> {
  const [{ path = "" }, { title = "" }] = [source, diagram];
  const showings = await showingsOf(host, code, source);
  const home = showings.find(({ isHome }) => isHome);
  if (home) {
    const top = home.page.lines.slice(0, TOP_CHARS).join("\n").slice(0, TOP_CHARS);
    const said = PLAN_STATUS.test(top) ? "plan" : intentAt(home.page, home.line, title);
    return said === "current" && isSuperseded(code, path, diagram, true) ? "dated" : said;
  }
  const intents = showings.map(({ page, line }) => intentAt(page, line));
  const own = intentOfHeadings(title);
  if (own === "current" && path !== "" && isSuperseded(code, path, diagram)) return "dated";
  if (own !== "current" || intents.length === 0 || intents.includes("current")) return own;
  return intents.includes("dated") ? "dated" : "plan";
}

/** Whether its path, its title, or a page at it, says that it shows only a part. */
export async function isSaidPartial(host: Host, code: Codebase, source: DiagramSource, title = ""): Promise<boolean> {
  const showings = await showingsOf(host, code, source);
  return (
    isOfOneCase(source.path ?? "") ||
    saysPartial(
      [title, ...showings.flatMap(({ page, line }) => above(page.headings, line).map(({ text }) => text))],
      showings.flatMap(({ page, line }) => [leadInTo(page, line), ...openingsOver(page, line).map(({ text }) => text)]),
    )
  );
}
