import type { Plugin } from "../../../core/index.js";

export const dbml: Plugin = { name: "dbml", apply: () => undefined };
