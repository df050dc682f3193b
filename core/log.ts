import { explain, isDiagramsError } from "./errors.js";

/**
 * Reports an error that no caller will see in full. A bug's message may hold source, paths or arguments, so only its
 * class is written, unless the user asks for more with DIAGRAMS_DEBUG.
 */
export function logError(during: string, error: unknown): void {
  const name = error instanceof Object ? error.constructor.name : typeof error;
  process.stderr.write(`diagrams: ${during} failed: ${isDiagramsError(error) ? explain(error) : name}\n`);
  if (process.env.DIAGRAMS_DEBUG) console.error(error);
}
