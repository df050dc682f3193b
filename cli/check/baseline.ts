import fs from "node:fs";
import path from "node:path";
import { Value } from "@sinclair/typebox/value";
import { DiagramsError, explain, type Finding, type Host, Type } from "../../core/index.js";
import { changeFile, readTextSync, realRoot, relativeTo } from "../../core/unstable.js";
import type { Report } from "../../plugins/checking/index.js";

const VERSION = 1;

/** A finding without its line or its diagram's number, both of which change as the file is edited. */
const Entry = Type.Object({ path: Type.String(), rule: Type.String(), subject: Type.String() });
type Entry = typeof Entry.static;
const Baseline = Type.Object({ version: Type.Literal(VERSION), findings: Type.Array(Entry) });

/** A finding may be in an included file, and is recorded under the diagram that includes it. */
function entriesOf({ diagrams, findings }: Report): Map<Finding, Entry> {
  const files = new Map(diagrams.map(({ address, path: file }) => [address, file]));
  const entryOf = ({ rule, subject, address, diagram }: Finding): Entry => ({
    path: files.get(address) ?? diagram.path,
    rule,
    subject: subject === address ? "" : subject,
  });
  return new Map(findings.map((finding) => [finding, entryOf(finding)]));
}

function keyOf({ path: file, rule, subject }: Entry): string {
  return JSON.stringify([file, rule, subject]);
}

export async function readBaseline(file: string, mayBeNew = false): Promise<Entry[]> {
  const refuse = (reason: string, nextStep: string): never => {
    throw new DiagramsError("USAGE", `The baseline ${file} ${reason}.`, { nextStep });
  };
  if (!fs.existsSync(file)) return mayBeNew ? [] : refuse("does not exist", "Create it with --update-baseline.");
  let content: unknown;
  try {
    content = JSON.parse(readTextSync(file));
  } catch (error) {
    refuse(`is not JSON (${explain(error)})`, "Resolve any merge conflict in it, or delete it and record it again.");
  }
  if (Value.Check(Baseline, content)) return content.findings;
  return Number(Object(content).version) > VERSION
    ? refuse("was written by a newer release", "Upgrade diagrams-keeper.")
    : refuse("is not a baseline", "Name another file.");
}

/** Records the findings. Of `earlier` entries, those for files that were not checked this time stay. Gives the count. */
export async function writeBaseline(
  { hooks, settings }: Host,
  file: string,
  report: Report,
  earlier: readonly Entry[],
): Promise<number> {
  const seen = new Set(report.diagrams.map((diagram) => diagram.path));
  const current = [...entriesOf(report)].flatMap(([{ severity }, entry]) => (severity === "info" ? [] : entry));
  const findings = [...earlier.filter((entry) => !seen.has(entry.path)), ...current].sort((a, b) =>
    keyOf(a) < keyOf(b) ? -1 : 1,
  );
  const absolute = realRoot(path.resolve(file));
  const target = { file: { absolute, relative: file }, path: relativeTo(settings.projectRoot, absolute) };
  await changeFile(hooks, target, () => `${JSON.stringify({ version: VERSION, findings }, null, 2)}\n`);
  return findings.length;
}

/** Each entry hides one finding, so a second of the same kind in a file is new. */
export function withoutKnown(
  report: Report,
  known: readonly Entry[],
): { report: Report; hidden: number; mended: number } {
  const seen = new Set(report.diagrams.map((diagram) => diagram.path));
  const relevant = known.filter((entry) => seen.has(entry.path));
  const left = new Map<string, number>();
  for (const key of relevant.map(keyOf)) left.set(key, (left.get(key) ?? 0) + 1);
  const findings = [...entriesOf(report)].flatMap(([finding, entry]) => {
    const count = left.get(keyOf(entry)) ?? 0;
    left.set(keyOf(entry), count - 1);
    return count > 0 ? [] : finding;
  });
  const hidden = report.findings.length - findings.length;
  const count = (wanted: string): number => findings.filter(({ severity }) => severity === wanted).length;
  return {
    report: { ...report, findings, errors: count("error"), warnings: count("warning"), total: findings.length },
    hidden,
    mended: relevant.length - hidden,
  };
}
