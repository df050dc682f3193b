import { parseMindmap } from "@mermaid-js/diagram-mindmap/language";
import { LIMITS, type Reading, type Source } from "./reader.js";
import { Texts } from "./texts.js";

export function readMindmap(source: Source): Reading {
  const { ast, diagnostics } = parseMindmap(source.text, LIMITS);
  const texts = new Texts(source);
  for (const { nodeId = "", label, shape, range } of ast.children) {
    const start = range.start + (shape === "default" ? 0 : nodeId.length);
    texts.find(label, { ...range, start }, { role: "name" });
  }
  return { kind: "other", labels: texts.labels, diagnostics };
}
