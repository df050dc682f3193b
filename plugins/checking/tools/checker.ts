import {
  type CheckOptions,
  type CheckResult,
  type Claim,
  type Coverage,
  type DiagramModel,
  type DiagramSource,
  type Finding,
  type Host,
  type Problem,
  type Rule,
  type RuleContext,
  SEVERITIES,
  type Severity,
  type StoredDiagram,
} from "../../../core/index.js";
import { type Instructions, instructionsFor, isIgnored } from "./directives.js";
import { idleReason } from "./idle.js";
import { historyOf, renamedFrom } from "../resolvers/history.js";
import { match, NO_MATCHES } from "../resolvers/match.js";

type Source = DiagramSource & Partial<Pick<StoredDiagram, "address" | "garbledLine">>;

export async function checkDiagram(host: Host, source: Source, options: CheckOptions): Promise<CheckResult> {
  const diagram = asMeant(await readCarefully(host, source, options));
  const { path = "", firstLine = 1 } = source;
  const instructions = instructionsFor(host.settings, diagram, path, firstLine);
  const { directives } = instructions;
  const isValid = diagram.diagnostics.every(({ severity }) => severity !== "error");
  const whole = options.code ?? (await host.code(options));
  const isOn = isValid && !directives.isOff;
  const matching = isOn
    ? await match(
        { diagram, directives, path, code: whole, projectRoot: host.settings.projectRoot },
        options.isScoped ?? false,
      )
    : { ...NO_MATCHES, code: whole };

  const matches = [...matching.matches.values()];
  const verified = new Set<Claim>(
    matches.filter(({ status }) => status !== "missing" && status !== "unverified").map(({ entity }) => entity),
  );
  const contradicted = new Set<Claim>();
  const context: RuleContext = {
    ...matching,
    diagram,
    source,
    directives,
    resolved: matches.filter((each) => each.status === "declared"),
    verify: (claim) => void verified.add(claim),
    renamedFrom: (name, candidates) => renamedFrom(historyOf(whole)(host.settings.projectRoot), name, candidates),
  };
  const result: Pick<CheckResult, "findings" | "repairs"> = { findings: [], repairs: [] };
  const reported = new Map<string, Finding>();
  for (const rule of host.rules.all) {
    if (isOn ? rule.kinds && !rule.kinds.includes(diagram.kind) : rule.name !== "syntax") continue;
    options.signal?.throwIfAborted();
    for (const problem of await host.rules.run(rule, () => collect(rule.check(context)))) {
      const severity = severityOf(rule, problem, instructions);
      if (!severity || isIgnored(directives, problem.subject)) continue;
      const { claim, repair } = problem;
      const key = [rule.name, problem.subject, problem.at.path, problem.at.line].join("\0");
      const finding = reported.get(key) ?? findingOf(rule, problem, severity, source);
      reported.set(key, finding);
      if (claim) contradicted.add(claim);
      if (claim && repair) result.repairs.push({ finding, claim, repair });
    }
  }
  const findings = [...reported.values()].sort((a, b) => a.diagram.line - b.diagram.line);
  const coverage = coverageOf(diagram, verified, contradicted);
  const idle = coverage.verified + coverage.contradicted === 0 && idleReason(context, instructions, isValid);
  return { ...result, findings, diagram, coverage, matches: matching.matches, ...(idle && { idle }) };
}

async function readCarefully(host: Host, source: Source, options: CheckOptions): Promise<DiagramModel> {
  const diagram = await host.parse(source);
  const { garbledLine: line, dialect, text } = source;
  const isGarbled =
    line !== undefined &&
    [...diagram.entities, ...diagram.entities.flatMap(({ members }) => members)].some(({ range }) =>
      text.slice(range.start, range.end + 1).includes("\uFFFD"),
    );
  if (isGarbled || (line !== undefined && diagram.unread.length + diagram.diagnostics.length > 0)) {
    return {
      ...diagram,
      diagnostics: [{ severity: "error", message: "This line is not UTF-8. Save the file as UTF-8.", line }],
    };
  }
  // The real engine is slow to start, so it is asked only about lines that we could not read. A fragment that is
  // only ever included may lean on macros that it does not define.
  const isDoubtful =
    diagram.unread.length > 0 &&
    diagram.diagnostics.length === 0 &&
    host.dialects.get(dialect)?.checkShape(text) === undefined;
  return isDoubtful ? { ...diagram, diagnostics: await host.validate(source, options) } : diagram;
}

async function collect(problems: Iterable<Problem> | AsyncIterable<Problem>): Promise<Problem[]> {
  const all: Problem[] = [];
  for await (const problem of problems) all.push(problem);
  return all;
}

function severityOf(rule: Rule, { atMost = "error" }: Problem, { severities }: Instructions): Severity | undefined {
  const configured = severities[rule.name] ?? rule.severity;
  return configured === "off" ? undefined : SEVERITIES.find((each) => each === configured || each === atMost);
}

function findingOf(
  { name }: Rule,
  { subject, message, at, code, suggestion }: Problem,
  severity: Severity,
  source: Source,
): Finding {
  return {
    rule: name,
    severity,
    subject,
    message,
    address: source.address ?? source.path ?? "",
    diagram: { path: at.path ?? source.path ?? "", line: at.line },
    code: code ? { path: code.path, line: code.line } : null,
    suggestion: suggestion ?? null,
  };
}

function coverageOf(
  { entities, relations, messages }: DiagramModel,
  verified: Set<Claim>,
  contradicted: Set<Claim>,
): Coverage {
  const claims = [
    ...entities.flatMap((entity) => [entity, ...entity.members, ...entity.prose]),
    ...relations,
    ...messages,
  ];
  const coverage = { verified: 0, contradicted: 0, unverified: 0 };
  for (const claim of claims)
    coverage[contradicted.has(claim) ? "contradicted" : verified.has(claim) ? "verified" : "unverified"] += 1;
  return coverage;
}

/** Tables are often drawn as classes with a mark. Traits may have the same mark, but they have methods. */
function asMeant(diagram: DiagramModel): DiagramModel {
  const tables = diagram.entities.filter(
    ({ isTable, members }) => isTable && members.every(({ kind }) => kind === "field"),
  );
  return diagram.kind === "class" && tables.length * 2 > diagram.entities.length ? { ...diagram, kind: "er" } : diagram;
}
