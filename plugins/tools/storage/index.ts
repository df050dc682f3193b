import type { Plugin } from "../../../core/index.js";
import { getTool } from "./get.js";
import { listTool } from "./list.js";
import { createTool, deleteTool, updateTool } from "./write.js";

export const storage: Plugin = {
  name: "storage",
  apply(host) {
    host.hooks.tools.tap("storage", (tools) => {
      tools.add(listTool(host), getTool(host), createTool(host), updateTool(host), deleteTool(host));
    });
  },
};
