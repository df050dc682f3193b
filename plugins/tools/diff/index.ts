import type { Plugin } from "../../../core/index.js";
import { diffTool } from "./tool.js";

export const diff: Plugin = {
  name: "diff",
  apply(host) {
    host.hooks.tools.tap("diff", (tools) => tools.add(diffTool(host)));
  },
};
