import type { Dialect, Plugin } from "../../../core/index.js";
import { checkShape, titleOf } from "./preamble.js";

const mermaidDialect: Dialect = {
  name: "mermaid",
  extensions: [".mmd", ".mermaid"],
  fences: ["mermaid"],
  checkShape,
  titleOf,
  parse: async (source) => (await import("./parse.js")).parse(source),
  print: async (model) => (await import("./print/print.js")).print(model),
  editor: async (source, diagram) => (await import("./edit/editor.js")).editor(source, diagram),
};

export const mermaid: Plugin = {
  name: "mermaid",
  apply({ hooks }) {
    hooks.dialects.tap("mermaid", (dialects) => dialects.add(mermaidDialect));
  },
};
