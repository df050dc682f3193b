import type { Plugin } from "../../../core/index.js";
import { inspectTool } from "./tool.js";

export const inspect: Plugin = {
  name: "inspect",
  apply(host) {
    host.hooks.tools.tap("inspect", (tools) => tools.add(inspectTool(host)));
  },
};
