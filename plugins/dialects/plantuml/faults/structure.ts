import type { DiagramKind } from "../../../../core/index.js";
import type { Line } from "../preprocessor/line.js";
import { readArrow } from "../read/arrow.js";
import { PARTICIPANT_KEYWORDS } from "../read/declaration.js";
import type { Statement } from "../read/statements.js";
import { unknownTrailingColour } from "./colours.js";
import { type Fault, FLOW_WORD, NOTE_ON_LINK, stray, strayEndOfText } from "./fault.js";

const SIDE = String.raw`^note\s+(?:left|right|top|bottom)`;
const NOTE_OF = new RegExp(String.raw`${SIDE}\s+of\s+("[^"]+"|\[[^\]]+\]|\([^)]+\)|[\p{L}\p{N}_.]+)`, "iu");
const NOTE_ON_LAST = new RegExp(String.raw`${SIDE}\s*(?:[:#]|$)`, "i");
const NOTE_OVER = /^(?:[hr]?note\s+(?:over|across)|ref\s+over)\b/i;
/** An activity has these too, and there a note may come first. */
const PARTITIONS = new Set(["package", "rectangle", "card"]);
const WORD = /[\p{L}\p{N}_]+/gu;

/** For boxes and arrows. The engine closes braces that are left open, and lets a spare one pass at the very end. */
export function structureFault(statements: readonly Statement[], kind: DiagramKind | "usecase"): Fault | undefined {
  // Arrows alone may be drawn as another type, and notes alone are a fragment for another file to include.
  if (kind !== "state" && kind !== "c4" && !statements.some(isBoxOrArrow)) return undefined;
  const hasDeclaration = statements.some(({ declaration }) => declaration);
  const declares = (isWanted: (keyword: string) => boolean): boolean =>
    statements.some(({ declaration }) => declaration && isWanted(declaration.keyword));
  const above = new Above(statements);
  let mayHaveLast = false;
  const isNoSequence = kind === "state" || kind === "c4" || declares((each) => !PARTICIPANT_KEYWORDS.has(each));
  const isNoActivity = kind === "state" || declares((each) => !PARTITIONS.has(each));
  let depth = 0;
  let spare: Line | undefined;
  for (const [index, statement] of statements.entries()) {
    const { line, declaration, isNote, last } = statement;
    const { text } = line;
    if (!isNote && kind !== "c4") {
      const isEnd = text === "}" || (kind === "state" && /^end\s?state$/i.test(text));
      if (spare && (isEnd || declaration || (kind === "class" && hasDeclaration && readArrow(text))))
        return stray(spare, "}", '"{"');
      if (declaration ? declaration.opens === "{" && !last : text.endsWith("{")) depth += 1;
      else if (isEnd && --depth < 0) spare = line;
      if (spare && kind === "state") return stray(line, text, "composite state");
    }
    if (
      /^end$/i.test(text) ||
      (isNoActivity && isNoSequence && (FLOW_WORD.test(text) || /^(?:else|end\s?(?:box|group|fork))$/i.test(text)))
    )
      return { line, message: `"${text}" belongs to no block of this type of diagram. Remove it.` };
    if (isNote && isNoSequence && NOTE_OVER.test(text))
      return { line, message: 'Only a sequence has this kind of note. Write "note top of" and the name.' };
    if (isNote && isNoActivity && !mayHaveLast && NOTE_ON_LAST.test(text))
      return { line, message: 'This note follows no declaration that it could be on. Add "of" and a name.' };
    // Among states, an arrow's ends do not count.
    mayHaveLast ||= kind !== "state" || !readArrow(text);
    const isColoured = text.includes("#") && (isNote || declaration || (hasDeclaration && readArrow(text)));
    const fault =
      (isNote ? noteFault(statement, index, above) : strayEndOfText(line)) ??
      (isColoured ? unknownTrailingColour(line) : undefined);
    if (fault) return fault;
  }
  return undefined;
}

function isBoxOrArrow({ line, declaration, isNote }: Statement): boolean {
  return declaration !== undefined || (!isNote && readArrow(line.text) !== undefined);
}

function noteFault({ line }: Statement, index: number, above: Above): Fault | undefined {
  const { text } = line;
  if (NOTE_ON_LINK.test(text)) {
    if (above.hasLink(index) || (/\sof\s/i.test(text) && above.mayDefine(index, "link"))) return undefined;
    return { line, message: "This note is on a link, and no arrow comes before it. Move it below its arrow." };
  }
  const name = NOTE_OF.exec(text)?.[1];
  if (!name || above.mayDefine(index, name)) return undefined;
  return {
    line,
    message: `This note is on ${name}, and nothing above it has that name. Use the element's alias if it has one, and put the note below it.`,
  };
}

/** What the statements above a note hold. It errs towards "yes", and reads each statement once, when first asked. */
class Above {
  readonly #words = new Set<string>();
  #read = 0;
  #firstLink: number | undefined;

  constructor(private readonly statements: readonly Statement[]) {}

  hasLink(index: number): boolean {
    this.#firstLink ??= this.statements.findIndex(({ line, declaration, isNote }) =>
      declaration ? declaration.bases.length > 0 || declaration.keyword === "map" : !isNote && line.text !== "}",
    );
    return this.#firstLink >= 0 && this.#firstLink < index;
  }

  mayDefine(index: number, name: string): boolean {
    const words = name.match(WORD) ?? [];
    const isKnown = (): boolean => words.every((word) => this.#words.has(word));
    while (this.#read < index && !isKnown()) {
      const statement = this.statements[this.#read++];
      for (const word of (statement && namesIn(statement).match(WORD)) ?? []) this.#words.add(word);
    }
    return isKnown();
  }
}

/** The statement without the label that an alias stands in for, since a note cannot use that. */
function namesIn({ line: { text }, declaration }: Statement): string {
  const { id, label } = declaration ?? {};
  return label?.bracket && !id?.bracket ? `${text.slice(0, label.start)} ${text.slice(label.end)}` : text;
}
