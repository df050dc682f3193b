import type { Dialect, Plugin } from "../../../core/index.js";
import { checkShape, titleOf } from "./preamble.js";

export const mermaidDialect: Dialect = {
  name: "mermaid",
  extensions: [".mmd", ".mermaid"],
  fences: ["mermaid"],
  checkShape,
  titleOf,
  parse: async (source) => (await import("./parse.js")).parse(source),
};

export const mermaid: Plugin = {
  name: "mermaid",
  apply({ hooks }) {
    hooks.dialects.tap("mermaid", (dialects) => dialects.add(mermaidDialect));
  },
};
