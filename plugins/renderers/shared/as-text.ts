import { DiagramsError, type Drawing, type Host, type RenderJob } from "../../../core/index.js";
import { syntaxError } from "./limits.js";

/** Terminal art for a renderer that has none: Mermaid's engine draws it from the model. */
export async function asText(host: Host, { source, signal }: RenderJob): Promise<Drawing> {
  const model = await host.parse(source);
  const error = [
    ...model.diagnostics,
    ...(model.unread.length > 0 ? await host.validate(source, { signal }) : []),
  ].find(({ severity }) => severity === "error");
  if (error) throw syntaxError(error);
  if (model.kind === "other") {
    throw new DiagramsError("RENDER_FAILED", "This type of diagram cannot be drawn as text.", {
      nextStep: "Ask for svg or png.",
    });
  }
  const text = await host.print(model.kind === "c4" ? { ...model, kind: "component" } : model, "mermaid");
  const { bytes } = await host.render({ text, dialect: "mermaid" }, { format: "text", signal });
  return { bytes, warnings: ["Drawn from the diagram's structure, without its notes and styling."] };
}
