import { type Plugin, Type } from "../../../core/index.js";
import { findCommand } from "../shared/find-command.js";
import { TimeoutOption } from "../shared/limits.js";

const Options = Type.Object(
  {
    command: Type.String({ default: "mmdc" }),
    puppeteerConfig: Type.Optional(Type.String()),
    timeoutMs: TimeoutOption,
  },
  { additionalProperties: false },
);
export type Options = typeof Options.static;

/** Mermaid's own command line, which drives a browser. */
export const mmdc: Plugin<Options> = {
  name: "mmdc",
  options: Options,
  apply({ hooks, settings }, options) {
    hooks.renderers.tap("mmdc", (renderers) =>
      renderers.add({
        name: "mmdc",
        dialects: ["mermaid"],
        formats: ["svg", "png"],
        advice: "install @mermaid-js/mermaid-cli, so that mmdc is on PATH.",
        isAvailable: async () => (await findCommand(settings, options.command)) !== undefined,
        render: async (job) => (await import("./render.js")).render(settings, options, job),
      }),
    );
  },
};
