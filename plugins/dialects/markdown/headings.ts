import type { Heading } from "../../../core/index.js";
import { blocksIn } from "./blocks.js";

export function headingsIn(page: string): Heading[] {
  // Front matter reads as a heading, underlined by its closing rule.
  const text = page.replace(/^\uFEFF?---\r?\n[^]*?\n---/, (matter) => matter.replace(/[^\r\n]/g, ""));
  return [...blocksIn(text)].flatMap((node) =>
    node.type === "heading" && node.position
      ? {
          text: node.children.map((child) => ("value" in child ? child.value : " ")).join(""),
          level: node.depth,
          line: node.position.start.line,
        }
      : [],
  );
}
