import mermaid, { MermaidError, UnsupportedFormatError, type Warning } from "mermaid";
import { serve } from "../../../core/index.js";
import type { EngineAnswer, EngineJob } from "../shared/embedded.js";

/** The first few show what kind of thing is not drawn. */
const MAX_WARNINGS = 10;

mermaid.initialize({
  deterministic: true,
  // resvg knows no CSS variables.
  output: { cssVariables: false },
  // The defaults refuse 200 classes. The timeout is our limit.
  limits: { maxSourceLength: 1_000_000, maxOutputLength: 20_000_000, maxEdges: 20_000, maxNodes: 20_000 },
});

function sentences(warnings: readonly Warning[]): string[] {
  return [...new Set(warnings.map(({ message }) => message))].slice(0, MAX_WARNINGS);
}

serve(async ({ text, format }: EngineJob): Promise<EngineAnswer> => {
  try {
    if (format === "text") {
      const drawn = await mermaid.render("diagram", text, { format: "ascii" });
      return { output: drawn.text.replace(/\n?$/, "\n"), warnings: sentences(drawn.warnings) };
    }
    const { svg, warnings } = await mermaid.render("diagram", text);
    return { output: svg, warnings: sentences(warnings) };
  } catch (error) {
    if (error instanceof UnsupportedFormatError)
      return { refusal: "This type of diagram cannot be drawn as text.", nextStep: "Ask for svg or png." };
    if (!(error instanceof MermaidError)) throw error;
    return { refusal: error.shortMessage ?? error.message, line: error.limit ? undefined : (error.line ?? 1) };
  }
});
