import type { Plugin } from "../../../core/index.js";

export const sql: Plugin = { name: "sql", apply: () => undefined };
