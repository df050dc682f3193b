import path from "node:path";
import type { Plugin } from "../../../core/index.js";
import { addTools } from "../store/register.js";

/** The projects and folders that hold boards of both kinds, and who may see them. */
export const boardProjects: Plugin = {
  name: "board-projects",
  apply(host) {
    addTools(host, "board-projects", ["er", "canvas"], () => import("./tools.js"));
    host.hooks.beforeRead.tapPromise("board-projects", async ({ path: file, caller }) => {
      if (/\.json$/i.test(file))
        (await import("./access.js")).requireReadable(host, path.resolve(host.settings.projectRoot, file), caller);
    });
  },
};
