import type { Plugin } from "../../../core/index.js";

export const htmlExport: Plugin = { name: "export", apply: () => undefined };
