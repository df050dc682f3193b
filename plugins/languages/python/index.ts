import type { Plugin } from "../../../core/index.js";

export const python: Plugin = { name: "python", apply: () => undefined };
