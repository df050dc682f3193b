import type { Plugin } from "../../../core/index.js";

export const mermaidEmbedded: Plugin = { name: "mermaid-embedded", apply: () => undefined };
