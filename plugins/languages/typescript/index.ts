import type { Plugin } from "../../../core/index.js";

export const typescript: Plugin = { name: "typescript", apply: () => undefined };
