import type { Plugin } from "../../../core/index.js";

export const plantumlEmbedded: Plugin = { name: "plantuml-embedded", apply: () => undefined };
