import pLimit from "p-limit";
import {
  type CheckResult,
  emptyModel,
  explain,
  type Host,
  isDiagramsError,
  type Scan,
  SEVERITIES,
  type Severity,
  type StoredDiagram,
  type Task,
} from "../../../core/index.js";
import { scanFields } from "../../../core/unstable.js";
import { type Changes, touchedBy } from "./changes.js";
import type { Report } from "./project-tool.js";

/** Diagrams that are checked together share their passes over the code. */
const DIAGRAMS_AT_ONCE = 256;
const FILES_AT_ONCE = 32;

export interface Checked {
  source: Pick<StoredDiagram, "address" | "path"> & Partial<StoredDiagram>;
  result: CheckResult;
}

export interface ProjectCheck {
  checked: Checked[];
  scan: Scan;
}

/** Checks the given diagram files, or all that the project has. One that cannot be read does not stop the rest. */
export async function checkProject(
  host: Host,
  options: Task & { addresses?: readonly string[]; changes?: Changes },
): Promise<ProjectCheck> {
  const { workspace } = host;
  const { signal, progress, changes } = options;
  const addresses = options.addresses ?? workspace.find("project").files;
  const code = await host.code({ signal, progress });
  const [reading, checking] = [pLimit(FILES_AT_ONCE), pLimit(DIAGRAMS_AT_ONCE)];
  const files = await reading.map(addresses, (address) =>
    workspace
      .readEach(address)
      .catch((error: unknown) =>
        isDiagramsError(error) && error.code === "FORBIDDEN"
          ? []
          : [unusable({ address, path: workspace.pathOf(address) }, error)],
      ),
  );
  const sources = files.flat();
  let done = 0;
  const all = await checking.map(sources, async (source): Promise<Checked> => {
    if ("result" in source) return source;
    const checked = await host.check(source, { code, signal }).then(
      (result) => ({ source, result }),
      (error: unknown) => unusable(source, error),
    );
    progress?.({ done: ++done, total: sources.length, message: "Checking diagrams" });
    return checked;
  });
  all.sort((a, b) => a.source.path.localeCompare(b.source.path));
  return { checked: changes ? await touchedBy(host, code, all, changes) : all, scan: code.scan() };
}

function unusable(source: Checked["source"], error: unknown): Checked {
  if (!isDiagramsError(error) || ["PLUGIN", "CONFIG"].includes(error.code)) throw error;
  const { address, path, firstLine: line = 1 } = source;
  const finding = {
    rule: "syntax",
    severity: "error" as const,
    subject: address,
    message: explain(error),
    address,
    diagram: { path, line },
    code: null,
    suggestion: null,
  };
  const coverage = { verified: 0, contradicted: 0, unverified: 0 };
  return {
    source,
    result: { diagram: emptyModel("other"), findings: [finding], repairs: [], coverage, matches: new Map() },
  };
}

export function reportOf({ checked, scan }: ProjectCheck, least: Severity): Report {
  const all = checked.flatMap(({ result }) => result.findings);
  const findings = all.filter(({ severity }) => SEVERITIES.indexOf(severity) >= SEVERITIES.indexOf(least));
  const count = (wanted: Severity): number => all.filter(({ severity }) => severity === wanted).length;
  return {
    diagrams: checked.map(({ source: { path, address }, result: { diagram, coverage, idle } }) => ({
      path,
      address,
      kind: diagram.kind,
      coverage,
      idle,
    })),
    findings,
    errors: count("error"),
    warnings: count("warning"),
    total: findings.length,
    has_more: false,
    ...scanFields(scan),
  };
}
