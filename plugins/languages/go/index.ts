import type { Plugin } from "../../../core/index.js";

export const go: Plugin = { name: "go", apply: () => undefined };
