import escapeRegExp from "escape-string-regexp";
import { createHash } from "node:crypto";
import { memo, weakMemo } from "../collections.js";
import type { Block, Dialect, DocumentFormat, Hint } from "../contracts/dialect.js";
import { DiagramsError } from "../errors.js";
import type { DiagramSource } from "../model/diagram.js";
import { applyEdits, rangesIn, type TextEdit, withLineEndingsOf } from "../model/range.js";
import type { Registry } from "../registry.js";
import { type Address, addressWith } from "./address.js";
import type { FileContent } from "../files/files.js";

const LINE_BREAK = /\r\n?|\n/;

export interface StoredDiagram extends DiagramSource {
  address: string;
  path: string;
  firstLine: number;
  /** A hash of `text`. */
  revision: string;
  /** When its file last changed on the disk. The epoch, for a file that was read from git. */
  modified: Date;
  /** The first line with bytes that are not UTF-8. They stand in `text` as U+FFFD. */
  garbledLine?: number;
  /** For each line of `text`, the width of the indent or quote marks that its document puts before it, if any has some. */
  margins?: readonly number[];
}

/** A file, and where it was read. */
export type ReadContent = Omit<FileContent, "mode"> & Pick<DiagramSource, "at" | "unsaved">;

/** One reading of a file. */
export interface DiagramFile {
  /** From the project root. */
  path: string;
  text: string;
  diagrams: StoredDiagram[];
  /** The diagrams that it has and that cannot be read. */
  hints?: Hint[];
  /** Its text with some of `diagrams` replaced. No byte outside them changes, and nothing is saved. */
  textWith(texts: ReadonlyMap<StoredDiagram, string>): string;
}

export interface FileTypes {
  dialects: Registry<Dialect>;
  documents: Registry<DocumentFormat>;
}

export type FileType = { dialect: Dialect; document?: undefined } | { dialect?: undefined; document: DocumentFormat };

export function revisionOf(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}

export function endingsIn({ dialects, documents }: FileTypes): string[] {
  return [...dialects.all, ...documents.all].flatMap(({ extensions }) => extensions);
}

export function fileTypeOf({ dialects, documents }: FileTypes, name: string): FileType | undefined {
  const { pattern, byEnding } = endingsOf(dialects)(documents);
  const ending = pattern.exec(name.toLowerCase())?.[0];
  return ending === undefined ? undefined : byEnding(ending);
}

/** Every file of a project is asked about. The pattern finds the longest ending, which holds any other that fits. */
const endingsOf = weakMemo((dialects: FileTypes["dialects"]) =>
  weakMemo((documents: FileTypes["documents"]) => {
    const endings = endingsIn({ dialects, documents });
    const byEnding = memo((longest: string): FileType | undefined => {
      const claims = ({ extensions }: Dialect | DocumentFormat): boolean =>
        extensions.some((ending) => longest.endsWith(ending));
      const [dialect, document] = [dialects.all.findLast(claims), documents.all.findLast(claims)];
      return dialect ? { dialect } : document && { document };
    });
    return { pattern: new RegExp(`(?:${endings.map(escapeRegExp).join("|")})$`), byEnding };
  }),
);

export function requireFileType(types: FileTypes, { file }: Address): FileType {
  const type = fileTypeOf(types, file.relative);
  if (type) return type;
  throw new DiagramsError("EXTENSION", `"${file.relative}" does not have the extension of a diagram.`, {
    nextStep: `Use one of ${endingsIn(types).join(", ")}.`,
  });
}

/** The diagrams in a file's text. A diagram file always has at least one. */
export async function blocksIn(
  { dialects, documents }: FileTypes,
  { dialect, document }: FileType,
  text: string,
  hint?: (hint: Hint) => void,
): Promise<Block[]> {
  if (document) return documents.run(document, () => document.split(text, dialects.all, hint));
  const spans = await dialects.run(dialect, () => dialect.split?.(text) ?? []);
  const rangeOf = rangesIn({ text });
  return (spans.length > 0 ? spans : [{ start: 0, end: text.length }]).map((span) => {
    const old = text.slice(span.start, span.end);
    // The old block's last line break stays, or the next block would start on this one's last line.
    const edit = (next: string): TextEdit => ({
      ...span,
      text: withLineEndingsOf(text, next.trim()) + old.slice(old.trimEnd().length),
    });
    return {
      dialect: dialect.name,
      text: old,
      firstLine: rangeOf(span).line,
      edit,
      replace: (next) => applyEdits(text, [edit(next)]),
      remove: () => applyEdits(text, [{ ...span, text: "" }]),
    };
  });
}

export async function diagramFile(types: FileTypes, address: Address, content: ReadContent): Promise<DiagramFile> {
  const { text } = content;
  const type = requireFileType(types, address);
  const hints: Hint[] = [];
  const blocks = await blocksIn(types, type, text, (hint) => hints.push(hint));
  const whole = type.dialect && blocks.length === 1 && { dialect: type.dialect.name, text, firstLine: 1 };
  const diagrams = whole
    ? [stored(address, content, whole)]
    : blocks.map((block, index) => stored(address, content, block, index + 1));
  return {
    path: address.path,
    text,
    diagrams,
    hints,
    textWith(texts) {
      // The bytes that were lost in decoding could not be written back.
      if (content.encoding === "unknown") throw notUnicode(address.path);
      const replacements = diagrams.map((diagram) => texts.get(diagram));
      if (whole) return replacements[0] ?? text;
      const edits = blocks.flatMap((block, index) => {
        const next = replacements[index];
        return next === undefined ? [] : (block.edit?.(next) ?? editBetween(text, block.replace(next)));
      });
      return applyEdits(text, edits);
    },
  };
}

/** The one edit that makes `after` of `before`. */
export function editBetween(before: string, after: string): TextEdit {
  const shortest = Math.min(before.length, after.length);
  const isSameFromEnd = (count: number): boolean =>
    before.charCodeAt(before.length - 1 - count) === after.charCodeAt(after.length - 1 - count);
  let [start, rest] = [0, 0];
  while (start < shortest && before.charCodeAt(start) === after.charCodeAt(start)) start++;
  while (start + rest < shortest && isSameFromEnd(rest)) rest++;
  return { start, end: before.length - rest, text: after.slice(start, after.length - rest) };
}

export function stored(
  address: Address,
  content: ReadContent,
  { dialect, text, firstLine, origins }: Pick<Block, "dialect" | "text" | "firstLine" | "origins">,
  block?: number,
): StoredDiagram {
  const { encoding, modified, at, unsaved } = content;
  const margins = firstLine > 1 ? marginsOf(content, text, firstLine) : [];
  const lost = encoding === "unknown" ? text.indexOf("\uFFFD") : -1;
  return {
    address: addressWith(address, block),
    path: address.path,
    dialect,
    text,
    firstLine,
    revision: revisionOf(text),
    modified,
    ...(origins && { origins }),
    ...(at && { at }),
    ...(margins.some(Boolean) && { margins }),
    ...(unsaved && { unsaved }),
    ...(lost >= 0 && { garbledLine: rangesIn({ text, firstLine })({ start: lost, end: lost }).line }),
  };
}

const linesOf = weakMemo(({ text }: ReadContent) => text.split(LINE_BREAK));

function marginsOf(content: ReadContent, text: string, firstLine: number): number[] {
  return text.split(LINE_BREAK).map((shown, index) => {
    const written = linesOf(content)[firstLine - 1 + index] ?? "";
    return shown && written.endsWith(shown) ? written.length - shown.length : 0;
  });
}

export function pickBlock(blocks: readonly Block[], { file, block = 1 }: Address): Block {
  const found = blocks[block - 1];
  if (found) return found;
  const count = blocks.length;
  throw new DiagramsError("NOT_FOUND", `${file.relative} has no diagram #${block}: it holds ${count}.`, {
    nextStep: count > 0 ? `Use #1${count > 1 ? ` to #${count}` : ""}.` : "List the diagrams to see what there is.",
    details: { reason: count > 0 ? "no-such-block" : "no-blocks" },
  });
}

export function notFound({ file }: Address): DiagramsError {
  return new DiagramsError("NOT_FOUND", `There is no diagram at ${file.relative}.`, {
    nextStep: "List the diagrams to see what there is, or create it.",
    details: { reason: "no-diagram" },
  });
}

/** Refuses text that was not decoded faithfully, since any guess at its encoding could change names. */
export function requireUnicode(diagram: StoredDiagram): StoredDiagram {
  if (diagram.garbledLine === undefined) return diagram;
  throw notUnicode(`Line ${diagram.garbledLine} of ${diagram.address}`);
}

export function notUnicode(what: string): DiagramsError {
  return new DiagramsError("ENCODING", `${what} is not UTF-8.`, { nextStep: "Save the file as UTF-8." });
}
