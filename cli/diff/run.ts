import { resolve } from "node:path";
import { DiagramsError, type Host } from "../../core/index.js";
import { realRoot } from "../../core/unstable.js";
import type { Review, Section } from "../../plugins/tools/diff/index.js";
import { addressesOf } from "../paths.js";
import { EXIT, type Session } from "../session.js";
import { colours, printable } from "../terminal.js";

/** GitHub draws no longer Mermaid source. */
const MAX_PICTURE_CHARS = 50_000;
const PAINTS = { "+": colours.green, "-": colours.red, "~": colours.yellow };

export interface DiffFlags {
  format: "text" | "markdown" | "json";
  since?: string;
}

export async function runDiff(
  { kernel, call, print }: Session,
  paths: readonly string[],
  { since, format }: DiffFlags,
): Promise<number> {
  const [tool, input] =
    since === undefined
      ? ["diagrams_diff_pair", pairOf(kernel, paths)]
      : ["diagrams_diff_since", { git_ref: since, only: selectionOf(kernel, paths) }];
  const { sections } = (await kernel.callTool(
    tool,
    { ...input, include_pictures: format === "markdown" },
    call,
  )) as Review;
  if (format === "json")
    print(
      `${JSON.stringify({ diagrams: sections.map(({ path, status, changes }) => ({ path, status, ...changes })) }, null, 2)}\n`,
    );
  else if (sections.length === 0) print("No structural change.\n");
  else print(sections.map(format === "markdown" ? markdown : text).join("\n"));
  return sections.some(({ status }) => status === "invalid") ? EXIT.failed : EXIT.ok;
}

function pairOf(host: Host, paths: readonly string[]): object {
  const [a, b, extra] = paths.flatMap((path) => addressesOf(host, [path]));
  if (a && b && !extra && paths.length === 2) return { a_relative_path: a, b_relative_path: b };
  throw new DiagramsError("USAGE", "diff needs two diagrams.", {
    nextStep: "Name the old and the new one, or use --since.",
  });
}

function selectionOf(host: Host, paths: readonly string[]): object | undefined {
  if (paths.length === 0) return undefined;
  return { addresses: addressesOf(host, paths), places: paths.map((path) => realRoot(resolve(path))) };
}

function text({ path, status, lines }: Section): string {
  return [
    `${colours.bold(printable(path))} (${status})`,
    ...lines.map((line) => `  ${PAINTS[line.sign](`${line.sign} ${printable(line.text)}`)}`),
    "",
  ].join("\n");
}

function markdown({ path, status, lines, picture }: Section): string {
  const heading = `### ${printable(path).replace(/[\\`*_[\]<>&~|$@]/g, "\\$&")} (${status})`;
  // In a diff fence, `!` is the sign for a change.
  const list = lines.map((line) => `${line.sign === "~" ? "!" : line.sign} ${printable(line.text)}\n`).join("");
  const blocks = [
    list && fenced("diff", list),
    picture && picture.length <= MAX_PICTURE_CHARS && fenced("mermaid", picture),
  ];
  return `${[heading, ...blocks].filter(Boolean).join("\n\n")}\n`;
}

function fenced(language: string, body: string): string {
  const longest = (body.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  return `${"`".repeat(longest + 1)}${language}\n${body}${"`".repeat(longest + 1)}`;
}
