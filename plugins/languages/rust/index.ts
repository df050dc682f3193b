import type { Plugin } from "../../../core/index.js";

export const rust: Plugin = { name: "rust", apply: () => undefined };
