import type { Plugin } from "../../../core/index.js";

export const markdown: Plugin = { name: "markdown", apply: () => undefined };
