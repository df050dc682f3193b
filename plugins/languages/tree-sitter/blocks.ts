import type { SyntaxNode } from "./syntax-node.js";

/** A condition or a loop. What lies in none of its branches, such as the first test, runs before it. */
export interface Block {
  block: "alt" | "loop";
  branches: Branch[];
  /** Nodes inside it that look like blocks of their own but are part of this one: each `else` and `else if`. */
  absorbed?: SyntaxNode[];
}

export interface Branch {
  /** The condition, the case or the loop's head, as written. */
  label: string;
  nodes: readonly (SyntaxNode | undefined)[];
}

interface IfParts {
  condition: SyntaxNode | undefined;
  consequence: SyntaxNode | undefined;
  alternative: SyntaxNode | undefined;
}

/** Enough to recognise a condition by, and short enough to draw. */
const MAX_LABEL_LENGTH = 80;

/** Text as a label: on one line, and cut if long. */
export function shorten(text: string): string {
  // Cut first, since the conditions of a nested expression overlap.
  const flat = text
    .slice(0, MAX_LABEL_LENGTH * 10)
    .replace(/\s+/g, " ")
    .trim();
  return flat.length > MAX_LABEL_LENGTH ? `${[...flat].slice(0, MAX_LABEL_LENGTH - 1).join("")}…` : flat;
}

/** A condition's text, without the parentheses that the statement puts around it. */
export function conditionOf(node: SyntaxNode | undefined): string {
  const isWrapped = node?.parts[0]?.type === "(" && node.parts.at(-1)?.type === ")";
  return (isWrapped ? node.text.slice(1, -1) : node?.text) ?? "";
}

/** The text of a statement from its start up to one of its parts: `for (Item item : items)`. */
export function headOf(node: SyntaxNode, body: SyntaxNode | undefined): string {
  return node.text.slice(0, (body?.start ?? node.end) - node.start).replace(/(:|->|=>)\s*$/, "");
}

function ifFields(node: SyntaxNode): IfParts {
  const alternative = node.get("alternative");
  return {
    condition: node.get("condition"),
    consequence: node.get("consequence"),
    alternative: alternative?.type === "else_clause" ? alternative.children[0] : alternative,
  };
}

/** An `if` or a `?:`, with each `else if` as a further branch. By default, by the field names that most grammars use. */
export function ifBlock(first: SyntaxNode, partsOf: (node: SyntaxNode) => IfParts = ifFields): Block {
  const branches: Branch[] = [];
  const absorbed: SyntaxNode[] = [];
  let node: SyntaxNode | undefined = first;
  while (node?.type === first.type) {
    const { condition, consequence, alternative }: IfParts = partsOf(node);
    branches.push({ label: conditionOf(condition), nodes: node === first ? [consequence] : [condition, consequence] });
    absorbed.push(node);
    if (alternative?.parent) absorbed.push(alternative.parent);
    node = alternative;
  }
  if (node) branches.push({ label: "else", nodes: [node] });
  return { block: "alt", branches, absorbed };
}

/** An `if` that lists its `elif` and `else` clauses side by side. */
export function clausesBlock(
  node: SyntaxNode,
  labelOf: (condition: SyntaxNode | undefined) => string | undefined,
): Block {
  const branches = [node, ...node.all("alternative")].map((each) => ({
    label: labelOf(each.get("condition")) || "else",
    nodes: [each === node ? (node.get("consequence") ?? node.get("body")) : each],
  }));
  return { block: "alt", branches };
}

/** A loop, labelled by its condition if it is a `while`, and otherwise by its head. */
export function loopBlock(node: SyntaxNode, body = node.get("body")): Block {
  const condition = node.get("condition");
  const label = condition && node.has("while") ? conditionOf(condition) : headOf(node, body);
  // Go keeps these in a clause of their own.
  const head = node.child("for_clause") ?? node;
  return { block: "loop", branches: [{ label, nodes: [head.get("condition"), body, ...head.all("update")] }] };
}

/** A `switch` or a `match`. Each case is a branch, labelled by its text up to its first `:` or arrow. */
export function switchBlock(cases: readonly SyntaxNode[]): Block {
  const branches = cases.map((node) => {
    const sign = node.parts.find(({ type }) => [":", "->", "=>"].includes(type));
    return { label: headOf(node, sign).replace(/^case\s+/, ""), nodes: [node] };
  });
  return { block: "alt", branches };
}
