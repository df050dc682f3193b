import type { Rule, RuleContext } from "../../../core/index.js";

/** The subject of a finding about a whole diagram. */
export function addressOf({ source }: RuleContext): string {
  return "address" in source && typeof source.address === "string" ? source.address : (source.path ?? "the draft");
}

export const syntax: Rule = {
  name: "syntax",
  severity: "error",
  description: "A diagram must be one that its dialect can read.",
  *check(context) {
    const subject = addressOf(context);
    // What follows a first error is mostly the parser stumbling over it.
    const error = context.diagram.diagnostics.find(({ severity }) => severity === "error");
    if (error) yield { subject, message: error.message, at: { start: 0, end: 0, line: error.line, path: error.path } };
    for (const { text, range } of context.directives.unknown) {
      const message = `"${text.trim()}" is no directive. Write scope <path>, bind <element> <target>, ignore <subject>, complete, off or on.`;
      yield { subject, message, at: range, atMost: "warning" };
    }
  },
};

export const staleBinding: Rule = {
  name: "stale-binding",
  severity: "error",
  description: "A scope or bind directive must match some file.",
  *check({ stale }) {
    for (const { target, range, reason } of stale)
      yield { subject: target, message: `${target} ${reason}.`, at: range };
  },
};
