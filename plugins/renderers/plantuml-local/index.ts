import type { Plugin } from "../../../core/index.js";

export const plantumlLocal: Plugin = { name: "plantuml-local", apply: () => undefined };
