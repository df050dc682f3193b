import type { Host } from "../../core/index.js";
import { type Report, summarise } from "../../plugins/checking/index.js";
import { checkoutPath, sentenceOf } from "./annotations.js";

const LEVELS = { error: "error", warning: "warning", info: "notice" };

const escaped = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const property = (text: string): string => escaped(text).replace(/[:,]/g, encodeURIComponent);

/** Workflow commands, which GitHub shows on the lines of a pull request. */
export function github(report: Report, host: Host): string {
  const commands = report.findings.map((finding) => {
    const { severity, rule, diagram } = finding;
    const where = `file=${property(checkoutPath(host, diagram.path))},line=${diagram.line},title=${property(rule)}`;
    return `::${LEVELS[severity]} ${where}::${escaped(sentenceOf(finding))}`;
  });
  return [...commands, ...summarise(report).map(escaped), ""].join("\n");
}
