import type { DocumentFormat, Plugin } from "../../../core/index.js";

const format: DocumentFormat = {
  name: "Markdown",
  extensions: [".md", ".mdx", ".markdown"],
  async split(text, dialects) {
    const words = dialects.flatMap(({ fences }) => fences ?? []);
    const lower = text.toLowerCase();
    // Most pages hold no diagram, and parsing Markdown is slow.
    if (!words.some((word) => lower.includes(word))) return [];
    return (await import("./fences.js")).fencesIn(text, dialects);
  },
  headings: async (text) => (await import("./headings.js")).headingsIn(text),
};

/** Diagrams in the fenced code blocks of Markdown. */
export const markdown: Plugin = {
  name: "markdown",
  apply({ hooks }) {
    hooks.documents.tap("markdown", (documents) => documents.add(format));
  },
};
