import type { Diagnostic } from "./diagram.js";

/** Whether a line is the first or last that git writes around a conflict. The `=======` between is also a divider. */
export function isConflictMarker(line: string): boolean {
  return /^(?:<{7}|>{7}) [^\s<>]/.test(line);
}

export function conflictAt(line: number, severity: Diagnostic["severity"]): Diagnostic {
  return { severity, message: "A merge conflict was left here. Keep one side, and remove git's markers.", line };
}
