import { DiagramsError } from "../../core/index.js";
import { counted } from "../../core/unstable.js";
import type { Fixed, Report } from "../../plugins/checking/index.js";
import type { CheckFlags } from "../commands/check.js";
import { addressesOf } from "../paths.js";
import { github } from "../reporters/github.js";
import { sarif } from "../reporters/sarif.js";
import { text } from "../reporters/text.js";
import { EXIT, type Session } from "../session.js";
import { readBaseline, withoutKnown, writeBaseline } from "./baseline.js";

const REPORTERS = { text, github, sarif, json: (report: object) => `${JSON.stringify(report, null, 2)}\n` };

export async function runCheck(session: Session, paths: readonly string[], flags: CheckFlags): Promise<number> {
  if (flags.updateBaseline && !flags.baseline) {
    throw new DiagramsError("USAGE", "--update-baseline needs a file.", { nextStep: "Name it with --baseline." });
  }
  if (flags.prune && !flags.fix)
    throw new DiagramsError("USAGE", "--prune is a kind of repair.", { nextStep: "Add --fix." });
  const once = (): Promise<number> => checkOnce(session, paths, flags);
  return flags.watch ? (await import("./watch.js")).watch(session, once) : once();
}

async function checkOnce(session: Session, paths: readonly string[], flags: CheckFlags): Promise<number> {
  const { kernel, call, print, note } = session;
  const known = flags.baseline ? await readBaseline(flags.baseline, flags.updateBaseline) : [];
  const selection = { relative_paths: paths.length > 0 ? addressesOf(kernel, paths) : undefined, since: flags.since };
  if (flags.fix) {
    const { edits, failures } = (await kernel.callTool(
      "diagrams_fix",
      { ...selection, prune: flags.prune },
      call,
    )) as Fixed;
    for (const { path, line, reason } of edits) note(`Fixed ${path}:${line}: ${reason}`);
    for (const { path, reason } of failures) note(`Could not fix ${path}: ${reason}`);
  }
  const all = { draw: flags.draw, min_severity: flags.verbose ? "info" : "warning", limit: Number.MAX_SAFE_INTEGER };
  const found = (await kernel.callTool("diagrams_check_project", { ...selection, ...all }, call)) as Report;
  if (flags.baseline && flags.updateBaseline) {
    const count = await writeBaseline(kernel, flags.baseline, found, paths.length > 0 || flags.since ? known : []);
    note(`Recorded ${counted(count, "finding")} in ${flags.baseline}.`);
  }
  const { report, hidden, mended } = withoutKnown(
    found,
    flags.baseline && flags.updateBaseline ? await readBaseline(flags.baseline) : known,
  );
  print(REPORTERS[flags.format](report, kernel));
  if (report.diagrams.length === 0 && paths.length === 0 && flags.since === undefined)
    note("The project has none. diagrams init draws a first one.");
  const fixable = report.findings.filter((finding) => finding.fixable).length;
  if (fixable > 0 && flags.format === "text" && !flags.fix) note(`diagrams check --fix repairs ${fixable} of these.`);
  if (hidden > 0 && !flags.updateBaseline) note(`The baseline hides ${counted(hidden, "finding")}.`);
  if (mended > 0)
    process.stderr.write(
      `${counted(mended, "finding")} of the baseline no longer occur. Drop them with --update-baseline.\n`,
    );
  return report.errors > 0 || (flags.strict && report.warnings > 0) ? EXIT.failed : EXIT.ok;
}
