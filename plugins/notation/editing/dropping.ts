import type { DiagramModel, Cutting, Span, TextEdit } from "../../../core/index.js";
import { isEditable, isInside, linesAround, merged, removal, statementAround } from "./lines.js";

/** How far a dialect's statements reach. */
export interface Reach {
  /** A statement, with the body that it opens. */
  whole?(statement: Span): Span;
  /** The notes that hang on a statement by following it. */
  notesAfter?(statement: Span): Span[];
  /** The dialect sees to these parts of the text itself. */
  handled?: readonly Span[];
}

/** The next message must be to or from the participant that this names. */
const NEEDS_MESSAGE = /^\s*(?:create|destroy)\s/i;

/** Takes out the statements that draw a box or some arrows, and those that only name the box. */
export function dropping(
  text: string,
  diagram: DiagramModel,
  { entity, arrows }: Cutting,
  { whole = (statement) => statement, notesAfter = () => [], handled = [] }: Reach = {},
): TextEdit[] | undefined {
  const isIn = (spans: readonly Span[]) => (span: Span) => spans.some((each) => isInside(span, each));
  // A note may be the first to name a box, and then the box's range is only that word.
  const hasStatement = entity?.isDeclared && !isIn(entity.idRanges)(entity.range);
  const ranges = [...(hasStatement ? [entity] : []), ...(entity?.members ?? []), ...arrows].map(({ range }) => range);
  if (![...ranges, ...(entity?.idRanges ?? [])].every(isEditable)) return undefined;
  const statements: Span[] = ranges.filter((range) => !isIn(handled)(range)).map(whole);
  statements.push(...statements.flatMap(notesAfter));
  const others = diagram.entities.flatMap((other) => (other === entity ? [] : other.idRanges.filter(isEditable)));
  for (const use of entity?.idRanges ?? []) {
    if (isIn(statements)(use) || isIn(handled)(use)) continue;
    const line = statementAround(text, use);
    const [before, after] = [text.slice(line.start, use.start), text.slice(use.end, line.end)];
    const isShared = others.some(isIn([line]));
    const isListed = !before.includes("(") && (/,\s*$/.test(before) || /^\s*,/.test(after));
    const saysMore = diagram.labels?.some(
      ({ range, isId }) => !isId && isEditable(range) && isInside(range, whole(line)),
    );
    if (isListed) statements.push(use);
    else if (isShared && (saysMore ?? true)) return undefined;
    else statements.push(whole(line));
  }
  const edits = merged(statements.map((span) => removal(text, span)));
  const isAwaited = ({ range }: Cutting["arrows"][number]): boolean => {
    const start = text.slice(0, linesAround(text, range).start).trimEnd().length;
    const above = statementAround(text, { start, end: start });
    return NEEDS_MESSAGE.test(text.slice(above.start, above.end)) && !isIn(edits)(above);
  };
  return diagram.kind === "sequence" && arrows.some(isAwaited) ? undefined : edits;
}

/** A statement that runs on to the first later line that `closing` matches. It needs the flags `gm`. */
export function through(text: string, statement: Span, closing: RegExp): Span {
  closing.lastIndex = statement.end;
  return closing.exec(text) ? { start: statement.start, end: closing.lastIndex } : statement;
}
