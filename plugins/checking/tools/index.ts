import type { Plugin } from "../../../core/index.js";
import { consistencyTool } from "./consistency-tool.js";
import { projectTool } from "./project-tool.js";

/** Matches a diagram to the code, and runs the registered rules on it. */
export const check: Plugin = {
  name: "check",
  apply(host) {
    host.hooks.resolveCheck.tapPromise("check", async ({ source, options }) =>
      (await import("./checker.js")).checkDiagram(host, source, options),
    );
    host.hooks.tools.tap("check", (tools) => tools.add(consistencyTool(host), projectTool(host)));
  },
};
