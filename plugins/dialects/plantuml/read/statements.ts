import type { Diagnostic, Range } from "../../../../core/index.js";
import { blank } from "../../../notation/blanking.js";
import type { Line } from "../preprocessor/line.js";
import { readArrow } from "./arrow.js";
import { type Declaration, ELEMENT_KEYWORDS, readDeclaration, TYPE_KEYWORDS } from "./declaration.js";
import { readMessage } from "./message.js";
import type { Texts } from "./texts.js";

/** Above any statement that people write; the patterns stay quick below it. */
const MAX_STATEMENT_CHARS = 20_000;

/** A line that may carry structure. */
export interface Statement {
  line: Line;
  declaration?: Declaration;
  /** The members of a type, or the lines of a long label. */
  body?: Line[];
  /** Its last line, if it has several. */
  last?: Line;
  /** It opens a note or a reference, whose text is gone. */
  isNote?: boolean;
}

const NOTE =
  /^(?:[&/]\s*)?(?:floating\s+)?(?:[hr]?note|ref)\s*(?:\s(?:left|right|top|bottom|over|across|on|as|of)\b|["“]|<<|#|$)/i;
const NOTE_END = /^end\s?[hr]?note$/i;
const REF_END = /^end\s?(?:ref)?$/i;
const SETTING = new RegExp(
  String.raw`^(?:skinparam(?:locked)?|skin|scale|rotate|page|newpage|ignore\s+newpage|minwidth|sprite|mainframe|title|caption|legend|` +
    String.raw`(?:(?:left|right|center)\s+)?(?:header|footer)|allow_?mixing|layout_new_line|footbox|` +
    String.raw`(?:left\s+to\s+right|top\s+to\s+bottom)\s+direction|constraint\s+on\s+links)(?:[\s:]|$)`,
  "i",
);
const CAPTION = /^(?:title|caption|legend|header|footer|mainframe)$/;
/** A word, and after it a colon or what may start an arrow. One sign is too few: `class .Cart` is a declaration. */
const AFTER_NAME =
  /^(\w+)\b\s*(?:"[^"]*"\s*)?(:|[-.=~<*+#ox|}^/\\][-.=~<>|o[+/\\]|[-.=~](?:left|right|up|down|le|ri|do|[lrud])[-.=~[>])/;
/** The style of an arrow, whatever it holds. A macro that we cannot see may stand there. */
const STYLED = /^\w+\b\s*[<|*o]{0,2}[-.=~]+[a-z]*\[[^[\]]*\][a-z]*[-.=~>]/i;

const HEADING = /^(?:title|caption|legend|mainframe|newpage|(?:(?:left|right|center)\s+)?(?:header|footer))\s*:?/i;

/** Blocks that say nothing about structure: how each starts, and how it ends. */
const SKIPPED: readonly [start: RegExp, end: RegExp, name: string][] = [
  [/^<style>(?!.*<\/style>)/i, /<\/style>$/i, "</style>"],
  [/^legend(?:\s+(?:top|bottom|left|right|center))*$/i, /^end\s?legend$/i, "endlegend"],
  [/^title$/i, /^end\s?title$/i, "end title"],
  [/^caption$/i, /^end\s?caption$/i, "end caption"],
  [/^(?:(?:left|right|center)\s+)?header$/i, /^end\s?header$/i, "endheader"],
  [/^(?:(?:left|right|center)\s+)?footer$/i, /^end\s?footer$/i, "endfooter"],
  [/^sprite\s.*<svg(?!.*<\/svg>)/i, /<\/svg>$/i, "</svg>"],
];

const isKeyword = (word: string): boolean =>
  TYPE_KEYWORDS.has(word) || ELEMENT_KEYWORDS.has(word) || word === "participant" || word === "state";

/** Drops styling, hands the text of titles, legends and notes to `texts`, and gathers each body under its declaration. */
export function statementsIn(
  lines: readonly Line[],
  texts: Texts,
): {
  statements: Statement[];
  diagnostics: Diagnostic[];
  unread: Range[];
} {
  const statements: Statement[] = [];
  const diagnostics: Diagnostic[] = [];
  const unread: Range[] = [];
  let index = 0;

  /** Takes the lines after the current one, up to the one that closes it. */
  function until(isEnd: (text: string) => boolean, expected: string): Pick<Statement, "body" | "last"> {
    const from = index;
    while (++index < lines.length && !isEnd(lines[index]?.text ?? ""));
    const { line = 1, path } = lines[from]?.range ?? {};
    if (index >= lines.length)
      diagnostics.push({ severity: "error", message: `This block has no ${expected}.`, line, path });
    return { body: lines.slice(from + 1, index), last: lines[index] };
  }

  function untilBalanced(): Pick<Statement, "body" | "last"> {
    let depth = 1;
    return until((text) => (depth += text.split("{").length - text.split("}").length) <= 0, "closing }");
  }

  for (let line = lines[0]; line; line = lines[++index]) {
    const { text } = line;
    const skipped = SKIPPED.find(([start]) => start.test(text));
    if (isAboutKeyword(text)) statements.push({ line });
    else if (skipped) {
      const { body } = until((each) => skipped[1].test(each), skipped[2]);
      if (skipped[2].startsWith("end")) texts.lines(body, { role: text.startsWith("legend") ? "note" : "title" });
    } else if (/^(?:skinparam|sprite)\b.*\{$/i.test(text)) untilBalanced();
    else if (/^<style>/i.test(text) || SETTING.test(text)) {
      const lead = HEADING.exec(text)?.[0];
      if (lead) texts.from(line, lead.length, { role: "title" });
    } else if (text.length > MAX_STATEMENT_CHARS) unread.push(line.range);
    else if (NOTE.test(text)) {
      statements.push({ line, isNote: true });
      const bare = text.replace(/"[^"]*"|::|#[\w:;.#/|-]*\w|\[\[.*?\]\]|<<.*?>>/g, blank);
      const [, lead = "", quoted] = /^(note\s*["“])(.*)["”]/i.exec(text) ?? [];
      const [end, expected] = /^\W*ref/i.test(text) ? [REF_END, "end ref"] : [NOTE_END, "end note"];
      const about = { role: "note" } as const;
      if (quoted !== undefined) texts.at(line, { start: lead.length, end: lead.length + quoted.length }, about);
      else if (bare.includes(":")) texts.from(line, bare.indexOf(":") + 1, about);
      else if (text.endsWith("{")) texts.lines(until((each) => each === "}", "closing }").body, about);
      else texts.lines(until((each) => end.test(each), expected).body, about);
    } else {
      const declaration = readDeclaration(line, isKeyword);
      const isType = TYPE_KEYWORDS.has(declaration?.keyword ?? "");
      // The brace may stand on a line of its own.
      if (declaration && !declaration.opens && lines[index + 1]?.text === "{")
        [declaration.opens, index] = ["{", index + 1];
      const statement: Statement = { line, declaration };
      if (declaration?.opens === "[")
        Object.assign(
          statement,
          until((each) => /(?<!\])\]$/.test(each) && !/\[[^\]]*\]$/.test(each), "closing ]"),
        );
      else if (declaration?.opens === "{" && isType) {
        Object.assign(
          statement,
          declaration.keyword === "json" ? untilBalanced() : until((each) => each === "}", "closing }"),
        );
      } else if (!declaration && isLongLabel(text)) {
        statement.declaration = readDeclaration({ ...line, text: text.replace(/\s+as\s+"[^"]*$/i, "") }, isKeyword);
        Object.assign(
          statement,
          until((each) => each.endsWith('"'), "closing quote"),
        );
      }
      statements.push(statement);
    }
  }
  return { statements, diagnostics, unread };
}

/** An alias may be any keyword: `page --> header`, `storage -[#red]> Keeper`, `queue ++`, `scale : +tare()`. */
function isAboutKeyword(text: string): boolean {
  const [, first = "", rest] = AFTER_NAME.exec(text) ?? [];
  const word = first.toLowerCase();
  if (!rest || text.length > MAX_STATEMENT_CHARS || !(isKeyword(word) || SETTING.test(word) || NOTE.test(word)))
    return false;
  // These take any text, and in a sequence the engine lets them.
  if (CAPTION.test(word)) return /^[-.<*o|}]{2}/.test(rest) && readArrow(text) !== undefined;
  if (rest === ":") return !isKeyword(word) && !/^(?:newpage|[hr]?note|ref)$/.test(word);
  return /^\w+\s*(?:\+\+|--)$/.test(text) || STYLED.test(text) || (readMessage(text) ?? readArrow(text)) !== undefined;
}

function isLongLabel(text: string): boolean {
  return ELEMENT_KEYWORDS.has(/^(\w+)\s+\S+\s+as\s+"[^"]*$/i.exec(text)?.[1]?.toLowerCase() ?? "");
}
