import { fromMarkdown } from "mdast-util-from-markdown";

type Node = ReturnType<typeof fromMarkdown>["children"][number];

/** Only blocks matter here, and reading the spans inside them is most of a parser's time. */
const INLINE_CONSTRUCTS = [
  "attention",
  "autolink",
  "characterEscape",
  "characterReference",
  "codeText",
  "hardBreakEscape",
  "htmlText",
  "labelStartImage",
  "labelStartLink",
  "labelEnd",
];

/** Every node of a page, in order, however deeply it is nested. */
export function* blocksIn(text: string): Iterable<Node> {
  const pending: Node[] = fromMarkdown(text, {
    extensions: [{ disable: { null: INLINE_CONSTRUCTS } }],
  }).children.reverse();
  for (let node = pending.pop(); node; node = pending.pop()) {
    if ("children" in node) for (const child of node.children.toReversed()) pending.push(child);
    yield node;
  }
}
