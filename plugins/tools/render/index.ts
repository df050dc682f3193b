import type { Plugin } from "../../../core/index.js";

export const render: Plugin = { name: "render", apply: () => undefined };
