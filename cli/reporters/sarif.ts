import { createHash } from "node:crypto";
import type { Host, Location } from "../../core/index.js";
import manifest from "../../package.json" with { type: "json" };
import type { Report } from "../../plugins/checking/index.js";
import { checkoutPath, sentenceOf } from "./annotations.js";

const LEVELS = { error: "error", warning: "warning", info: "note" };

/** SARIF 2.1.0, for code scanning. */
export function sarif({ findings }: Report, host: Host): string {
  const locationOf = ({ path, line }: Location): object => ({
    physicalLocation: {
      artifactLocation: {
        uri: checkoutPath(host, path).split("/").map(encodeURIComponent).join("/"),
        uriBaseId: "%SRCROOT%",
      },
      region: { startLine: Math.max(line, 1) },
    },
  });
  const rules = host.rules.all.map(({ name, description, severity }) => ({
    id: name,
    shortDescription: { text: description ?? name },
    defaultConfiguration: { level: LEVELS[severity] },
  }));
  const results = findings.map((finding) => {
    const { rule, severity, subject, diagram, code } = finding;
    return {
      ruleId: rule,
      level: LEVELS[severity],
      // Square brackets would start a link.
      message: { text: sentenceOf(finding).replace(/[[\]]/g, "\\$&") },
      locations: [locationOf(diagram)],
      relatedLocations: code ? [{ id: 1, ...locationOf(code), message: { text: "The code" } }] : undefined,
      partialFingerprints: {
        "subject/v1": createHash("sha256").update([diagram.path, rule, subject].join("\0")).digest("hex"),
      },
    };
  });
  const driver = { name: manifest.name, version: manifest.version, rules };
  const log = {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver }, results }],
  };
  return `${JSON.stringify(log, null, 2)}\n`;
}
