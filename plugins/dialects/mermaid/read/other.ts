import { createMermaid, MermaidError } from "mermaid";
import { LIMITS, type Reading, type Source } from "./reader.js";

// An instance of our own, so that its limits are not those of whatever else in the process uses Mermaid.
const engine = createMermaid();
engine.initialize({ limits: { ...LIMITS, maxSourceLength: Infinity } });

/** Charts, timelines and the like tell of figures and plans, and not of the code as it is, so they are only validated. */
export async function readOther({ text }: Source): Promise<Reading> {
  try {
    await engine.parse(text);
    return { kind: "other", diagnostics: [] };
  } catch (error) {
    if (!(error instanceof MermaidError)) throw error;
    const start = error.offset ?? 0;
    const message = error.shortMessage ?? error.message;
    return { kind: "other", diagnostics: [{ severity: "error", message, range: { start, end: start } }] };
  }
}
