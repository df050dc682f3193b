import { type ClosureFacts, type ExitFacts, memo } from "../../../core/index.js";
import { find } from "./selectors.js";
import type { SyntaxNode } from "./syntax-node.js";

/** In the grammars' words. */
const RETURN = /^return(?:_statement|_expression)?$/;
const THROW = /^(?:throw|raise)_(?:statement|expression)$/;
const CALL = /^(?:call|call_expression|macro_invocation)$/;
/** More than this is a computation, and no label. */
const MAX_VALUE_CHARS = 24;
/** The type of an error stands near the start. */
const MAX_THROW_CHARS = 200;

export const mayExit = memo((type: string) => [RETURN, THROW, CALL].some((pattern) => pattern.test(type)));

/** The way out of a body that a node is, if it is one. `throws` are the language's functions that throw. */
export function exitAt(
  node: SyntaxNode,
  throws: readonly string[] = [],
): Pick<ExitFacts, "kind" | "value"> | undefined {
  if (RETURN.test(node.type)) {
    const value = node.children[0]?.text ?? "";
    return { kind: "return", value: value.length <= MAX_VALUE_CHARS && /^[\w.,$ ]+$/.test(value) ? value : undefined };
  }
  if (!THROW.test(node.type) && !(CALL.test(node.type) && throws.includes(node.parts[0]?.text ?? ""))) return undefined;
  const thrown = /^\w+[\s(]+(?:new\s+)?([\w.:\\]+)/.exec(node.text.slice(0, MAX_THROW_CHARS))?.[1];
  return { kind: "throw", value: thrown?.match(/\b[A-Z]\w*/g)?.at(-1) };
}

/** What becomes of a lambda that is given to no call. */
export function fateOf(lambda: SyntaxNode): Pick<ClosureFacts, "name" | "isReturned"> {
  const holder = lambda.parent?.type === "expression_list" ? lambda.parent.parent : lambda.parent;
  if (RETURN.test(holder?.type ?? "")) return { isReturned: true };
  const isValue = /declarat|assignment/.test(holder?.type ?? "");
  const name =
    lambda.get("name") ??
    (isValue ? find(holder, "name: | left: | pattern: | declarator: | variable_declaration") : undefined);
  return { name: name?.text };
}
