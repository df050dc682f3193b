// Whether a diagram is meant to show today's code at all.

import { posix } from "node:path";
import {
  type Codebase,
  type DiagramSource,
  type DocumentFormat,
  type Heading,
  type Host,
  memo,
  weakMemo,
} from "../../../core/index.js";

/**
 * `plan`: it records intent or history, which the code is free to leave behind. `dated`: it was true of the code when
 * it was written, so a name in it that has since gone is no news.
 */
export type Intent = "current" | "dated" | "plan";

const PLAN_FOLDER = /(?:^|\/)[_.]?(?:adrs?|decisions|rfcs?|proposals?|archived?|archives)\//i;
const DATED_PLACE =
  /(?:^|\/)[_.]?(?:designs?|design-docs|plans?|planning|specs|brainstorms?|old|legacy|history|postmortems?|releases|release-notes|changelogs?)\/|(?:^|\/)(?:change-?log|history|release[-_]?notes|\d{4}-\d\d-\d\d)[^/]*$|[-_/](?:plan|proposal)\.\w+$/i;
const PLAN_WORD = "(?:proposed|proposals?|planned|future|roadmap|draft)";
/** The word opens the heading, or stands apart in it. Elsewhere it may be the domain's, as in "Saving a draft". */
const PLAN_HEADING = new RegExp(
  String.raw`^[^\p{L}]*${PLAN_WORD}\b|[[(]${PLAN_WORD}\b|[-–—:]\s*${PLAN_WORD}\W*$`,
  "iu",
);
const DATED_HEADING =
  /^[^\p{L}]*(?:before(?:\W*$|\s*[(:–—-]| (?:the )?(?:refactor|migrat|change))|legacy|old|previous|deprecated)\b|[[(](?:before|legacy|old|deprecated)[\])]/iu;

export function intentOfPlace(path: string): Intent {
  return PLAN_FOLDER.test(path) ? "plan" : DATED_PLACE.test(path) ? "dated" : "current";
}

function intentOfHeadings(texts: readonly string[]): Intent {
  const says = (pattern: RegExp): boolean => texts.some((text) => pattern.test(text));
  return says(PLAN_HEADING) ? "plan" : says(DATED_HEADING) ? "dated" : "current";
}

const pagesOf = weakMemo((code: Codebase) =>
  memo((format: DocumentFormat) => {
    const paths = code
      .paths()
      .filter((path) => format.extensions.some((ending) => path.toLowerCase().endsWith(ending)));
    const textOf = memo((path: string) => code.readText(path) ?? "");
    return { paths, textOf, headingsOf: memo(async (path: string) => (await format.headings?.(textOf(path))) ?? []) };
  }),
);

/** The headings under which a line stands. */
function above(headings: readonly Heading[], line: number): string[] {
  const open: Heading[] = [];
  for (const heading of headings.filter((each) => each.line < line)) {
    while ((open.at(-1)?.level ?? 0) >= heading.level) open.pop();
    open.push(heading);
  }
  return open.map(({ text }) => text);
}

/** What its title and the headings over it say. A file of its own is a plan if every page that shows it says so. */
export async function intentOfSetting(
  { documents }: Host,
  code: Codebase,
  source: DiagramSource,
  title = "",
): Promise<Intent> {
  const { path = "", firstLine = 1 } = source;
  const stem = posix.parse(path).name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const embedding = new RegExp(
    String.raw`(?<![\w-])${stem}\.(?:png|svg|jpe?g|puml|plantuml|pu|wsd|mmd|mermaid)\b`,
    "g",
  );
  const intents: Intent[] = [];
  for (const format of path === "" ? [] : documents.all) {
    const { paths, textOf, headingsOf } = pagesOf(code)(format);
    if (format.extensions.some((ending) => path.toLowerCase().endsWith(ending)))
      return intentOfHeadings([title, ...above(await headingsOf(path), firstLine)]);
    for (const page of paths) {
      for (const { index } of textOf(page).matchAll(embedding)) {
        const line = textOf(page).slice(0, index).split("\n").length;
        intents.push(intentOfHeadings(above(await headingsOf(page), line)));
      }
    }
  }
  const own = intentOfHeadings([title]);
  if (own !== "current" || intents.length === 0 || intents.includes("current")) return own;
  return intents.includes("dated") ? "dated" : "plan";
}
