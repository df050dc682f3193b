import { type Diagnostic, DiagramsError, type InlinedSource, Type } from "../../../core/index.js";

export const TIMEOUT_MS = 20_000;
export const MAX_IMAGE_BYTES = 5_000_000;
/** A renderer that logs more than this has gone wrong. */
export const MAX_LOG_CHARS = 1_000_000;
export const MAX_QUOTED_CHARS = 500;
/** An engine that has had no work for this long gives its memory back. */
export const IDLE_MS = 300_000;

/** The option that every built-in renderer takes. */
export const TimeoutOption = Type.Integer({ minimum: 1, default: TIMEOUT_MS });

export function timedOut(who: string, timeoutMs: number): DiagramsError {
  return new DiagramsError("TIMEOUT", `${who} timed out after ${timeoutMs} ms, and was stopped.`, {
    nextStep: "Split the diagram, or raise the renderer's timeoutMs in the config.",
  });
}

export function tooLarge(): DiagramsError {
  return new DiagramsError("TOO_LARGE", `The image is too large: the limit is ${MAX_IMAGE_BYTES} bytes.`, {
    nextStep: "Split the diagram.",
  });
}

/** What an engine says of a line of the text that it was given, at the line where the user wrote it. */
export function diagnosticAt({ origins }: Pick<InlinedSource, "origins">, line: number, message: string): Diagnostic {
  const origin = origins[Math.min(Math.max(line, 1), origins.length) - 1];
  return {
    severity: "error",
    message: message.slice(0, MAX_QUOTED_CHARS),
    line: origin?.line ?? line,
    path: origin?.path,
  };
}

export function syntaxError(diagnostic: Diagnostic, nextStep = "Correct that line."): DiagramsError {
  const { line, path, message } = diagnostic;
  return new DiagramsError(
    "SYNTAX",
    `Syntax error at line ${line}${path ? ` of ${path}` : ""}: ${message.replace(/[.?]?$/, ".")}`,
    {
      nextStep,
      details: { ...diagnostic },
    },
  );
}
