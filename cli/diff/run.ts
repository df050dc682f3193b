import { callsOf, emptyModel, type Host } from "../../core/index.js";
import { describeDiagnostic } from "../../core/unstable.js";
import { type ChangeLine, type Changes, describeChanges } from "../../plugins/tools/diff/changes.js";
import { compare } from "../../plugins/tools/diff/compare.js";
import type { DiffFlags } from "../commands/diff.js";
import { EXIT, type Session } from "../session.js";
import { colours, printable } from "../terminal.js";
import { namedPair, type Pair, pairsSince } from "./pairs.js";

/** GitHub draws no longer Mermaid source. */
const MAX_PICTURE_CHARS = 50_000;
const PAINTS = { "+": colours.green, "-": colours.red, "~": colours.yellow };

interface Section {
  path: string;
  status: "added" | "removed" | "changed" | "invalid";
  changes?: Changes;
  lines: ChangeLine[];
  /** In Mermaid, whatever the diagram's dialect, since that is what a pull request draws. */
  picture?: string;
}

export async function runDiff(
  { kernel, print }: Session,
  paths: readonly string[],
  { since, format }: DiffFlags,
): Promise<number> {
  const pairs = since === undefined ? [await namedPair(kernel, paths)] : await pairsSince(kernel, since, paths);
  const all = await Promise.all(pairs.map((pair) => sectionOf(kernel, pair, format === "markdown")));
  const sections = all.filter(({ status, lines }) => status !== "changed" || lines.length > 0);
  if (format === "json")
    print(
      `${JSON.stringify({ diagrams: sections.map(({ path, status, changes }) => ({ path, status, ...changes })) }, null, 2)}\n`,
    );
  else if (sections.length === 0) print("No structural change.\n");
  else print(sections.map(format === "markdown" ? markdown : text).join("\n"));
  return sections.some(({ status }) => status === "invalid") ? EXIT.failed : EXIT.ok;
}

async function sectionOf(host: Host, { a, b }: Pair, isDrawn: boolean): Promise<Section> {
  const path = host.workspace.pathOf((b ?? a)?.address ?? "");
  const [before, after] = [a && (await host.parse(a)), b && (await host.parse(b))];
  const error = after?.diagnostics.find(({ severity }) => severity === "error");
  if (error) return { path, status: "invalid", lines: [{ sign: "~", text: describeDiagnostic(error) }] };
  const nothing = emptyModel((after ?? before)?.kind ?? "other");
  const { changes, picture } = compare(before ?? nothing, after ?? nothing);
  const lines = describeChanges(changes);
  if (lines.length === 0 && before && after && callsOf(before).join() !== callsOf(after).join())
    lines.push({ sign: "~", text: "the calls come in another order" });
  const drawing =
    isDrawn && after && lines.length > 0 && host.dialects.get("mermaid")
      ? await host.print(picture(), "mermaid")
      : undefined;
  return { path, status: !a ? "added" : !b ? "removed" : "changed", changes, lines, picture: drawing };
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
