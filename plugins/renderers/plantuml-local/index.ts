import { lazy, type Plugin } from "../../../core/index.js";
import { findCommand } from "../shared/find-command.js";
import { Options } from "./options.js";

/** The `plantuml` command, kept running so that only the first picture waits for Java. */
export const plantumlLocal: Plugin<Options> = {
  name: "local-plantuml",
  options: Options,
  apply(host, options) {
    const renderer = lazy(async () => (await import("./render.js")).createRenderer(host, options));
    host.hooks.renderers.tap("local-plantuml", (renderers) =>
      renderers.add({
        name: "local-plantuml",
        dialects: ["plantuml"],
        formats: ["svg", "png", "text"],
        advice: "install the plantuml command, on PATH.",
        isAvailable: async () => (await findCommand(host.settings, options.command)) !== undefined,
        render: async (job) => (await renderer())(job),
      }),
    );
  },
};
