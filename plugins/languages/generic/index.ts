import type { Plugin } from "../../../core/index.js";

export const generic: Plugin = { name: "generic", apply: () => undefined };
