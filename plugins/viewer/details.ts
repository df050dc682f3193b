import type { Host, Task } from "../../core/index.js";
import type { DiagramDetails } from "./wire.js";

/** Lines of code shown on each side of a finding's own. */
const CONTEXT_LINES = 2;
const MAX_LINE_CHARS = 200;

/** A diagram's source and findings, each with the code that it cites. */
export async function detailsOf(host: Host, address: string, { signal }: Task): Promise<DiagramDetails> {
  const diagram = await host.workspace.read(address);
  const code = await host.code({ signal });
  const { findings, coverage, idle } = await host.check(diagram, { code, signal });
  const excerptAt = (file: string, line: number): { line: number; text: string }[] => {
    const from = Math.max(1, line - CONTEXT_LINES);
    const lines = (code.readText(file) ?? "").split(/\r\n?|\n/).slice(from - 1, line + CONTEXT_LINES);
    return lines.map((text, index) => ({ line: from + index, text: text.slice(0, MAX_LINE_CHARS) }));
  };
  return {
    // What tools write is edited through them, and nobody reads its text.
    source: host.dialects.get(diagram.dialect)?.writtenBy ? "" : diagram.text,
    path: diagram.path,
    firstLine: diagram.firstLine,
    findings: findings.map((finding) => ({
      ...finding,
      excerpt: finding.code ? excerptAt(finding.code.path, finding.code.line) : [],
    })),
    coverage,
    advice: idle?.advice,
  };
}
