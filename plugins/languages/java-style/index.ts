import type { Plugin } from "../../../core/index.js";

export const javaStyle: Plugin = { name: "java-style", apply: () => undefined };
