import type { Plugin } from "../../../core/index.js";

export const check: Plugin = { name: "check", apply: () => undefined };
