import { type Block, type CallRules, headOf, loopBlock, switchBlock, type SyntaxNode } from "../tree-sitter/index.js";

/** The class in an annotation such as `Optional[Cart]` or `Cart | None`. */
export function typeNamedBy(annotation: string | undefined): string | undefined {
  return /^(?:(?:\w+\.)?Optional\[)?([\p{L}\p{N}_.]+)/u.exec(annotation ?? "")?.[1];
}

function constructed(node: SyntaxNode | undefined): string | undefined {
  return node?.type === "call"
    ? /^(?:\w+\.)*\p{Lu}[\p{L}\p{N}_]*$/u.exec(node.get("function")?.text ?? "")?.[0]
    : undefined;
}

function ifBlock(node: SyntaxNode): Block {
  const branches = [node, ...node.all("alternative")].map((each) => ({
    label: each.get("condition")?.text ?? headOf(each, each.get("body")),
    nodes: [each === node ? node.get("consequence") : each],
  }));
  return { block: "alt", branches };
}

function comprehension(node: SyntaxNode): Block {
  return { block: "loop", branches: [{ label: node.child("for_in_clause")?.text ?? "", nodes: [node.get("body")] }] };
}

export const CALLS: CallRules = {
  names: ["identifier"],
  selves: { self: "this", cls: "this" },
  steps: {
    attribute: (node) => ({ object: node.get("object"), name: node.get("attribute")?.text }),
    parenthesized_expression: (node) => ({ object: node.children[0] }),
    // `super()` stands for itself.
    call: (node) => (node.get("function")?.text === "super" ? { object: node.get("function") } : undefined),
  },
  typed: { call: constructed },
  calls: {
    call(node) {
      const callee = node.get("function");
      const name =
        callee?.type === "attribute" ? callee.get("attribute") : callee?.type === "identifier" ? callee : undefined;
      return name && name.text !== "super"
        ? {
            name: name.text,
            at: name,
            receiver: callee?.get("object"),
            isConstruction: constructed(node) !== undefined,
          }
        : undefined;
    },
  },
  locals: {
    assignment: (node) => [
      { name: node.get("left")?.text, type: typeNamedBy(node.get("type")?.text) ?? constructed(node.get("right")) },
    ],
  },
  blocks: {
    if_statement: ifBlock,
    conditional_expression: ({ children: [yes, test, no] }) => ({
      block: "alt",
      branches: [
        { label: test?.text ?? "", nodes: [yes] },
        { label: "else", nodes: [no] },
      ],
    }),
    ...Object.fromEntries(
      ["list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression"].map((type) => [
        type,
        comprehension,
      ]),
    ),
    for_statement: loopBlock,
    while_statement: loopBlock,
    match_statement: (node) => switchBlock(node.get("body")?.childrenOfType("case_clause") ?? []),
  },
  deferred: ["lambda", "function_definition"],
  skipped: ["class_definition"],
};
