import type { CallFacts } from "../../../core/index.js";
import { type ByNodeType, readBy, type SyntaxNode } from "./syntax-node.js";

/** How a language writes what a method is called on. */
export interface ReceiverRules {
  /** The types of node that are one name, `this` and `super` among them. */
  names: readonly string[];
  /** The language's words for `this` and `super`, by their text: `{ self: "this", base: "super" }`. */
  selves?: Readonly<Record<string, "this" | "super">>;
  /** One step of a path: `object.name`. Without a name it only wraps its object, as parentheses do. */
  steps: ByNodeType<{ object: SyntaxNode | undefined; name?: string } | undefined>;
  /** The type of an expression that states it: a construction, a cast. */
  typed?: ByNodeType<string | undefined>;
}

/** A parameter or a local variable. `type` is a name joined by dots, without type arguments. */
export interface Local {
  name?: string;
  type?: string;
  origin?: CallFacts["origin"];
}

/** The variables in scope at one point of a walk. */
export class Locals {
  readonly #known = new Map<string, Local | undefined>();
  /** What each declaration replaced, so that the end of a scope can put it back. */
  readonly #hidden: [name: string, local: Local | undefined][] = [];

  constructor(parameters: readonly Local[]) {
    this.declare(parameters);
  }

  declare(locals: readonly Local[]): void {
    for (const local of locals) {
      if (!local.name) continue;
      this.#hidden.push([local.name, this.#known.get(local.name)]);
      this.#known.set(local.name, local);
    }
  }

  /** Starts a scope. Returns the function that ends it. */
  open(): () => void {
    const depth = this.#hidden.length;
    return () => {
      for (const [name, local] of this.#hidden.splice(depth).reverse()) this.#known.set(name, local);
    };
  }

  sourceOf(name: string): Pick<CallFacts, "receiverType" | "origin"> {
    return { receiverType: this.#known.get(name)?.type, origin: this.#known.get(name)?.origin };
  }
}

export function receiverOf(
  receiver: SyntaxNode | string,
  rules: ReceiverRules,
  locals: Locals,
  results: ReadonlyMap<SyntaxNode, CallFacts["origin"]>,
): Pick<CallFacts, "receiver" | "receiverType" | "origin"> {
  if (typeof receiver === "string") return { receiver, ...locals.sourceOf(receiver.replace(/\..*/, "")) };
  const path: string[] = [];
  let node: SyntaxNode | undefined = receiver;
  while (node) {
    const step: ReturnType<NonNullable<ReceiverRules["steps"][string]>> = readBy(rules.steps, node);
    if (!step) break;
    if (step.name) path.push(step.name);
    node = step.object;
  }
  if (!node || !rules.names.includes(node.type)) {
    if (!node || path.length > 0) return { receiver: "?" };
    const receiverType = readBy(rules.typed, node);
    return { receiver: "?", receiverType, origin: receiverType ? undefined : results.get(node) };
  }
  const { text } = node;
  const first = (rules.selves && Object.hasOwn(rules.selves, text) && rules.selves[text]) || text;
  return { receiver: [first, ...path.reverse()].join("."), ...locals.sourceOf(first) };
}
