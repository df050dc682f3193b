import type { Plugin } from "../../../core/index.js";

export const plantuml: Plugin = { name: "plantuml", apply: () => undefined };
