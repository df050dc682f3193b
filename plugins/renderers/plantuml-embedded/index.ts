import {
  DiagramsError,
  type Drawing,
  type Host,
  lazy,
  PICTURE_FORMATS,
  type Plugin,
  type RenderJob,
} from "../../../core/index.js";
import { syntaxError } from "../shared/limits.js";
import { EmbeddedOptions } from "../shared/options.js";

/** PlantUML's own engine, compiled to JavaScript, which needs no Java. */
export const plantumlEmbedded: Plugin<EmbeddedOptions> = {
  name: "embedded-plantuml",
  options: EmbeddedOptions,
  apply(host, options) {
    const module = new URL("./worker.js", import.meta.url);
    const engine = lazy(
      async () =>
        new (await import("../shared/embedded.js")).Embedded(host, options, "The embedded PlantUML engine", module),
    );
    host.hooks.renderers.tap("embedded-plantuml", (renderers) =>
      renderers.add({
        name: "embedded-plantuml",
        dialects: ["plantuml"],
        formats: PICTURE_FORMATS,
        render: async (job) => (job.format === "text" ? asText(host, job) : (await engine()).render(job)),
        validate: async (job) => (await engine()).validate(job),
      }),
    );
  },
};

/** This engine draws no terminal art, but Mermaid's does, and the model is the same. */
async function asText(host: Host, { source, signal }: RenderJob): Promise<Drawing> {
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
