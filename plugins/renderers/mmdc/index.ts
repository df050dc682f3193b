import type { Plugin } from "../../../core/index.js";

export const mmdc: Plugin = { name: "mmdc", apply: () => undefined };
