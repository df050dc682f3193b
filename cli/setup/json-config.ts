import { applyEdits, findNodeAtLocation, modify, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { DiagramsError, rangesIn } from "../../core/index.js";
import { SERVER_NAME } from "./clients.js";

/** A config's text with our entry put in. Comments, other entries, indentation, line endings and a BOM stay. */
export function withEntry(file: string, whole: string, key: string, entry: object): string {
  const bom = whole.startsWith("\uFEFF") ? "\uFEFF" : "";
  const text = whole.slice(bom.length);
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  const list = root && findNodeAtLocation(root, [key]);
  const fault = error
    ? `is not valid JSON: ${printParseErrorCode(error.error)} at line ${rangesIn({ text })({ start: error.offset, end: error.offset }).line}`
    : root && root.type !== "object"
      ? "does not hold a JSON object"
      : list && list.type !== "object" && `has a "${key}" that is not an object`;
  if (fault)
    throw new DiagramsError("INVALID", `${file} ${fault}.`, {
      nextStep: "It was left untouched. Correct it, and run setup again.",
    });
  const indent = /^[ \t]+(?=["/])/m.exec(text)?.[0] ?? "  ";
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const start = root ? text : `${text}${text.trim() ? eol : ""}{}${eol}`;
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length, eol };
  // Put first, it reformats no other entry's line.
  return (
    bom + applyEdits(start, modify(start, [key, SERVER_NAME], entry, { formattingOptions, getInsertionIndex: () => 0 }))
  );
}
