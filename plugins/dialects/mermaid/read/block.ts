import { type BlockStatementNode, parseBlock } from "@mermaid-js/diagram-block/language";
import { LIMITS, mentionsIn, nodesIn, ofType, type Reading, type Source } from "./reader.js";
import { Texts } from "./texts.js";

export function readBlocks(source: Source): Reading {
  const { ast, symbols, diagnostics } = parseBlock(source.text, LIMITS);
  const nodes = nodesIn<BlockStatementNode>(ast);
  const mentionsOf = mentionsIn(source, symbols, ["block", "node"]);
  const texts = new Texts(source);
  const bare = new Set(ofType(nodes, "Block").map(({ name }) => name));
  for (const node of nodes) {
    if (node.type === "Edge") texts.find(node.label, node.range, { role: "arrow" });
    if (node.type !== "Block" && node.type !== "Composite") continue;
    if (node.label !== undefined || node.type === "Composite") bare.delete(node.name ?? "");
    texts.find(node.label, { ...node.range, start: node.nameRange?.end ?? node.range.start }, { role: "name" });
  }
  for (const id of bare) texts.id(id, mentionsOf(id));
  return { kind: "other", labels: texts.labels, diagnostics };
}
