import type { Plugin } from "../../../core/index.js";

export const cpp: Plugin = { name: "cpp", apply: () => undefined };
