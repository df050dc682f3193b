import type { Plugin } from "../../../core/index.js";

export const ruby: Plugin = { name: "ruby", apply: () => undefined };
