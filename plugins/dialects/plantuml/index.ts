import type { Dialect, Plugin } from "../../../core/index.js";
import { checkShape, split, titleOf } from "./blocks.js";

const dialect: Dialect = {
  name: "plantuml",
  format: "puml",
  extensions: [".puml", ".plantuml", ".pu", ".wsd"],
  fences: ["plantuml", "puml"],
  checkShape,
  titleOf,
  split,
  parse: async (source, context) => (await import("./parse.js")).parse(source, context),
  print: async (model) => (await import("./print/print.js")).print(model),
  editor: async (source, diagram) => (await import("./editor.js")).editor(source, diagram),
  inline: async (source, context) => (await import("./preprocessor/preprocess.js")).inline(source, context),
};

export const plantuml: Plugin = {
  name: "plantuml",
  apply({ hooks }) {
    hooks.dialects.tap("plantuml", (dialects) => dialects.add(dialect));
  },
};
