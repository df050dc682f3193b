import type { Plugin } from "../../../core/index.js";

export const mermaid: Plugin = { name: "mermaid", apply: () => undefined };
