import { DiagramsError } from "../../core/index.js";
import { changedSince, counted } from "../../core/unstable.js";
import { checkProject, type ProjectCheck, reportOf } from "../../plugins/checking/tools/project-check.js";
import type { CheckFlags } from "../commands/check.js";
import { addressesOf } from "../paths.js";
import { github } from "../reporters/github.js";
import { sarif } from "../reporters/sarif.js";
import { text } from "../reporters/text.js";
import { EXIT, type Session } from "../session.js";
import { readBaseline, withoutKnown, writeBaseline } from "./baseline.js";
import { fix } from "./fix.js";

const REPORTERS = { text, github, sarif, json: (report: object) => `${JSON.stringify(report, null, 2)}\n` };

export async function runCheck(session: Session, paths: readonly string[], flags: CheckFlags): Promise<number> {
  if (flags.updateBaseline && !flags.baseline) {
    throw new DiagramsError("USAGE", "--update-baseline needs a file.", { nextStep: "Name it with --baseline." });
  }
  const once = (): Promise<number> => checkOnce(session, paths, flags);
  return flags.watch ? (await import("./watch.js")).watch(session, once) : once();
}

async function checkOnce(session: Session, paths: readonly string[], flags: CheckFlags): Promise<number> {
  const { kernel, print, note } = session;
  const known = flags.baseline ? await readBaseline(flags.baseline, flags.updateBaseline) : [];
  let found = await findDrift(session, paths, flags);
  if (flags.fix && (await fix(session, found))) found = await findDrift(session, paths, flags);
  if (flags.baseline && flags.updateBaseline) {
    const count = await writeBaseline(kernel, flags.baseline, found, paths.length > 0 || flags.since ? known : []);
    note(`Recorded ${counted(count, "finding")} in ${flags.baseline}.`);
  }
  const { check, hidden, mended } = withoutKnown(
    found,
    flags.baseline && flags.updateBaseline ? await readBaseline(flags.baseline) : known,
  );
  const report = reportOf(check, flags.verbose ? "info" : "warning");
  print(REPORTERS[flags.format](report, kernel));
  if (report.diagrams.length === 0 && paths.length === 0 && flags.since === undefined)
    note("The project has none. diagrams init draws a first one.");
  if (hidden > 0 && !flags.updateBaseline) note(`The baseline hides ${counted(hidden, "finding")}.`);
  if (mended > 0)
    process.stderr.write(
      `${counted(mended, "finding")} of the baseline no longer occur. Drop them with --update-baseline.\n`,
    );
  return report.errors > 0 || (flags.strict && report.warnings > 0) ? EXIT.failed : EXIT.ok;
}

async function findDrift(
  { kernel, call }: Session,
  paths: readonly string[],
  { since }: CheckFlags,
): Promise<ProjectCheck> {
  const changed = since === undefined ? undefined : await changedSince(kernel.settings.projectRoot, since);
  const changes = changed && {
    base: changed.base,
    files: changed.files.flatMap(({ path, before }) => [path ?? [], before ?? []].flat()),
  };
  return checkProject(kernel, {
    ...call,
    changes,
    addresses: paths.length > 0 ? addressesOf(kernel, paths) : undefined,
  });
}
