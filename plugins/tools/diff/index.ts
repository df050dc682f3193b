import type { Plugin } from "../../../core/index.js";
import { diffPairTool, diffSinceTool } from "./review-tools.js";
import { diffTool } from "./tool.js";

export type { Review } from "./review-tools.js";
export type { Section } from "./sections.js";

export const diff: Plugin = {
  name: "diff",
  apply(host) {
    host.hooks.tools.tap("diff", (tools) => tools.add(diffTool(host), diffPairTool(host), diffSinceTool(host)));
  },
};
