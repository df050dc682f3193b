import type { Plugin } from "../../../core/index.js";

export const php: Plugin = { name: "php", apply: () => undefined };
