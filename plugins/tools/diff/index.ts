import type { Plugin } from "../../../core/index.js";

export const diff: Plugin = { name: "diff", apply: () => undefined };
