import fs from "node:fs";
import { setFlagsFromString } from "node:v8";
import { gunzipSync } from "node:zlib";
import { Language, Parser } from "web-tree-sitter";
import { memo, parseDeadline, parseInTime, rangesIn, TOO_SLOW } from "../../../core/index.js";
import { copy, startRuntime } from "./copy.js";
import grammars from "./grammars.json" with { type: "json" };
import type { Source, SyntaxNode } from "./syntax-node.js";
import { isWellFormed } from "./well-formed.js";

const PIECE_CHARS = 256;

type Grammar = keyof typeof grammars;

export interface SyntaxTree {
  root: SyntaxNode;
  hasErrors: boolean;
}

const read = (file: string): Buffer => fs.readFileSync(new URL(file, import.meta.url));

/** As a key of an object, a text is compared by its address. Every node meets dozens of names. */
const interned = (text: string): string => Object.keys({ [text]: 0 })[0] ?? text;

const load = memo(async (grammar: Grammar) => {
  const runtime = await startRuntime();
  // V8 takes minutes to optimise this grammar's lexer, and a process cannot end before it has. The flags are not put
  // back, since another thread may be loading the same grammar.
  if (grammar === "swift")
    for (const flag of ["--no-wasm-dynamic-tiering", "--no-wasm-tier-up"]) setFlagsFromString(flag);
  // The build copies grammars beside the bundle. Tests run from source, where they are still in their packages.
  const language = await Language.load(
    import.meta.url.endsWith(".ts")
      ? read(`../../../node_modules/${grammars[grammar]}`)
      : gunzipSync(read(`grammars/${grammar}.wasm.gz`)),
  );
  const kindOf = memo((id: number) => {
    const type = interned(language.nodeTypeForId(id) ?? "ERROR");
    return { type, isNamed: (type === "ERROR" || language.nodeTypeIsNamed(id)) && !type.endsWith("comment") };
  });
  return {
    parser: new Parser().setLanguage(language),
    runtime,
    fields: language.fields.map((field) => field && interned(field)),
    kindOf,
  };
});

/** Another spelling of what the grammar cannot read. It keeps every line where it is. */
export type Respelling = (text: string) => string;

/** A respelling that blanks out what a pattern matches. */
export function without(pattern: RegExp): Respelling {
  return (text) => text.replace(pattern, (found) => found.replace(/[^\r\n]/g, " "));
}

/** A text with errors is read again, with the respellings, and the reading that leaves less unread is kept. */
export async function parse(
  grammar: Grammar,
  original: string,
  respellings: readonly Respelling[] = [],
): Promise<SyntaxTree> {
  // Grammars end a line only at a line feed.
  const text = original.replace(/\r(?!\n)/g, "\n");
  const deadline = parseDeadline();
  const first = await parseOnce(grammar, text, deadline);
  const respelled = first.hasErrors
    ? parseInTime(() => respellings.reduce((each, respell) => respell(each), text), deadline)
    : text;
  if (respelled === text) return first;
  const second = await parseOnce(grammar, respelled, deadline);
  return !second.hasErrors || unreadIn(second) < unreadIn(first) ? second : first;
}

function unreadIn({ root }: SyntaxTree): number {
  const errors = root.type === "ERROR" ? [root] : root.descendants(["ERROR"], ["ERROR"]);
  return errors.reduce((sum, { start, end }) => sum + end - start, 0);
}

async function parseOnce(grammar: Grammar, text: string, deadline: number): Promise<SyntaxTree> {
  const loaded = await load(grammar);
  // Several grammars need the last line ended.
  const ended = `${text}\n`;
  const tree = loaded.parser.parse(piecesOf(ended), null, { progressCallback: () => Date.now() > deadline });
  if (!tree) {
    loaded.parser.reset();
    throw new Error(TOO_SLOW);
  }
  try {
    const root = copy(tree, sourceOf(ended), loaded);
    return { root, hasErrors: tree.rootNode.hasError || !isWellFormed(grammar, text, root) };
  } finally {
    tree.delete();
  }
}

/** The parser asks again whenever its scanner steps back, as Scala's does at every line, and each piece is copied. */
function piecesOf(text: string): (index: number) => string {
  return (index) => {
    const end = index + PIECE_CHARS;
    const isInPair = (text.codePointAt(end - 1) ?? 0) > 0xffff;
    return text.slice(index, isInPair ? end + 1 : end);
  };
}

function sourceOf(text: string): Source {
  const rangeOf = rangesIn({ text });
  return { text, lineAt: (start) => rangeOf({ start, end: start }).line };
}
