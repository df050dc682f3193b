import { DiagramsError, type Span } from "../../../../core/index.js";
import { blocksIn } from "../blocks.js";
import { unquoted } from "./expression.js";

export type Include =
  /** From PlantUML's standard library: `C4/C4_Container`. */
  | { kind: "library"; name: string }
  | { kind: "url"; url: string }
  /** With no `from`: one of PlantUML's own, or else the file at `path`. */
  | { kind: "theme"; name: string; path: string }
  /** `part` is a block's number or id, or with `isSub` the name of a `!startsub`. */
  | { kind: "file"; path: string; part?: string; isSub: boolean; mayRepeat: boolean };

export const C4_FILE = /(?:^|[/\\])(C4(?:_[A-Za-z]+)?)(?:\.puml)?$/i;

/** A theme starts with its name and author. */
const FRONT_MATTER = /^\uFEFF?---\r?\n(?:\w+:.*\r?\n)+---(?:\r?\n|$)/;

export function includeIn(statement: string): Include {
  const [, theme, folder] = /^!theme\s+(\S+)\s+from\s+(.*)/.exec(statement) ?? [];
  const [, word = "", written = ""] = /^!(\w+)\s*(.*)/.exec(statement) ?? [];
  if (word === "theme" && !folder) return { kind: "theme", name: written, path: `puml-theme-${written}.puml` };
  const target = folder ? `${folder.replace(/^<(.*)>$/, "<$1")}/puml-theme-${theme}.puml` : unquoted(written.trim());
  if (target.startsWith("<")) return { kind: "library", name: target.replace(/^<|>$/g, "") };
  if (/^[a-z][a-z+]+:\/\//i.test(target)) {
    const c4 = /C4-PlantUML/i.test(target) && C4_FILE.exec(target);
    return c4 ? { kind: "library", name: `C4/${c4[1]}` } : { kind: "url", url: target };
  }
  if (word === "import") {
    throw new DiagramsError("UNSUPPORTED", "Archives are not read.", { nextStep: "Unpack it, and use !include." });
  }
  const [, path = "", part] = /^(.*?)(?:!([^!/\\]+))?$/.exec(target) ?? [];
  const isSub = word === "includesub";
  return { kind: "file", path, part, isSub, mayRepeat: isSub || word === "include_many" };
}

/** The stretches of an included file that count. */
export function partsOf(text: string, { path, part, isSub }: Extract<Include, { kind: "file" }>): Span[] {
  const blocks = blocksIn(text);
  if (part === undefined)
    return [blocks[0]?.body ?? { start: FRONT_MATTER.exec(text)?.[0].length ?? 0, end: text.length }];
  const found = isSub
    ? subsIn(text, part)
    : blocks.filter(({ id }, index) => [id, String(index)].includes(part)).map(({ body }) => body);
  if (found.length > 0) return found;
  throw new DiagramsError("NOT_FOUND", `The included file "${path}" has no part "${part}".`, {
    nextStep: isSub ? "Name one of its !startsub parts." : "Blocks count from 0.",
  });
}

function subsIn(text: string, name: string): Span[] {
  const spans: Span[] = [];
  let start: number | undefined;
  for (const { 0: line, 1: opened, index } of text.matchAll(/^[ \t]*!(?:startsub[ \t]+(\S+)|endsub).*/gm)) {
    if (start !== undefined) spans.push({ start, end: index });
    start = opened === name ? index + line.length : undefined;
  }
  return spans;
}
