import { type Plugin } from "../../../core/index.js";
import { findCommand } from "../shared/find-command.js";
import { Options } from "./options.js";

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
