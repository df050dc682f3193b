import type { Plugin } from "../../../core/index.js";
import { addDialect, addTools } from "../store/register.js";

/** Free drawings: shapes, text and connectors. */
export const canvasBoards: Plugin = {
  name: "canvas-boards",
  apply(host) {
    addDialect(host, "canvas", "elements", () => import("./drawing.js"));
    addTools(host, "canvas-boards", ["canvas"], () => import("./tools.js"));
  },
};
