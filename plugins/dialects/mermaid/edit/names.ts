import type { DiagramKind, DiagramModel, Entity, Label, Span, TextEdit } from "../../../../core/index.js";
import { insertionAbove, isInside, linesAround, narrowed, WORD } from "../../../notation/editing/index.js";
import { escaped, isKeyword, quoted } from "../print/escape.js";

/** Names and paths, which mean nothing to Mermaid inside any label. A pair of underscores around a word would. */
const HARMLESS =
  /^(?!.*(?<![\p{L}\p{N}])_.*_(?![\p{L}\p{N}]))\.?[\p{L}\p{M}\p{N}_]+(?:(?:[ ./-]|\/\.)[\p{L}\p{M}\p{N}_]+)*$/u;
/** The ids that need no quotes, where that is more than one word. */
const BARE_IDS: Partial<Record<DiagramKind, RegExp>> = {
  flowchart: /^\w+(?:[./-]\w+)*$/,
  sequence: /^\w+(?:[./ ]\w+)*$/,
  er: /^[A-Za-z_]\w*(?:-\w+)*$/,
};
/** Their keywords are written in one way only. */
const CASE_SENSITIVE: readonly DiagramKind[] = ["flowchart", "class", "c4"];
const BRACKETS = "()[]{}|@";

function shown(to: string, also = ""): string {
  return HARMLESS.test(to) ? to : escaped(to, also);
}

export function reworded(text: string, { kind }: DiagramModel, label: Label, span: Span, to: string): TextEdit[] {
  const edit = (also?: string): TextEdit[] => [{ start: span.start, end: span.end, text: shown(to, also) }];
  const { start, end } = label.range;
  const before = text.slice(linesAround(text, label.range).start, start);
  const isQuoted = before.split('"').length % 2 === 0;
  if (isQuoted || label.role === "title" || (kind === "sequence" && label.role !== "name")) return edit();
  if (kind === "sequence") return edit("{}@");
  const isWord = WORD.test(to) && !isKeyword(to);
  const mayBeQuoted = kind === "er" || (kind === "flowchart" && !isWord && !HARMLESS.test(to));
  const isWhole =
    kind === "er" ||
    (/(?:[[({>|/\\]|--|==|-\.)\s*$/.test(before) && /^\s*[\])}|/\\=.-]/.test(text.slice(end, end + 80)));
  if (isWord || !mayBeQuoted || !isWhole) return edit(kind === "class" || kind === "state" ? ":{}" : BRACKETS);
  // The whole label is one edit, so that two repairs in it cannot both add quotes.
  return [{ start, end, text: `"${text.slice(start, span.start)}${shown(to)}${text.slice(span.end, end)}"` }];
}

export function renamed(
  text: string,
  diagram: DiagramModel,
  uses: readonly Span[],
  to: string,
  entity: Entity | undefined,
): TextEdit[] | undefined {
  const { kind } = diagram;
  const first = kind === "sequence" ? to.replace(/\W.*/, "") || to : to.replace(/[./-].*/, "");
  const isReserved = isKeyword(first) && !(CASE_SENSITIVE.includes(kind) && /^\p{Lu}/u.test(first));
  const isBare = !isReserved && HARMLESS.test(to) && (WORD.test(to) || (BARE_IDS[kind]?.test(to) ?? false));
  const isEnclosed = ({ start, end }: Span): boolean => /^(?:""|``)$/.test(text.charAt(start - 1) + text.charAt(end));
  const edits = uses.map(({ start, end }) => ({ start, end, text: to }));
  if (isBare) return edits;
  const changes = edits.map((edit) => narrowed(text, edit));
  if (uses.every(isEnclosed) && changes.every((change) => HARMLESS.test(change.text))) return changes;
  const isShown = diagram.labels?.some(({ of, isId }) => isId && of === entity?.qualified);
  return entity && isShown ? labelled(text, diagram, entity, to) : undefined;
}

/** Keeps the id, and gives its box a label. */
function labelled(text: string, { kind, entities }: DiagramModel, entity: Entity, to: string): TextEdit[] | undefined {
  const { id, idRanges, range, isDeclared } = entity;
  const use = idRanges.find((each) => isInside(each, range)) ?? idRanges[0];
  if (!use) return undefined;
  const after = (label: string, at = use.end): TextEdit[] => [
    { start: use.start, end: at, text: text.slice(use.start, at) + label },
  ];
  const above = (...statements: string[]): TextEdit[] => [insertionAbove(text, use, statements)];
  const label = HARMLESS.test(to) ? `"${to}"` : quoted(to);
  if (kind === "flowchart") return text.startsWith("@{", use.end) ? undefined : after(`[${label}]`);
  if (kind === "state") return above(`state ${label} as ${id}`);
  if (kind === "class" || kind === "er") {
    const isOwnLine = isDeclared && /^(?:class\s+)?$/.test(text.slice(range.start, use.start));
    return isOwnLine ? after(`[${label}]`) : above(`${kind === "class" ? "class " : ""}${id}[${label}]`);
  }
  if (kind !== "sequence") return undefined;
  if (isDeclared)
    return after(` as ${shown(to, ":")}`, range.start + text.slice(range.start, range.end).trimEnd().length);
  // Participants stand in the order of their first mention.
  const earlier = { start: linesAround(text, use).start, end: use.start };
  const ahead = entities.filter(({ idRanges: [mention] }) => mention && isInside(mention, earlier));
  return above(...ahead.map((each) => `participant ${each.id}`), `participant ${id} as ${shown(to, ":")}`);
}
