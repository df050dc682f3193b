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
}

/** The variables in scope at one point of a walk. */
export class Locals {
  readonly #types = new Map<string, string | undefined>();
  /** What each declaration replaced, so that the end of a scope can put it back. */
  readonly #hidden: [name: string, type: string | undefined][] = [];

  constructor(parameters: readonly Local[]) {
    this.declare(parameters);
  }

  declare(locals: readonly Local[]): void {
    for (const { name, type } of locals) {
      if (!name) continue;
      this.#hidden.push([name, this.#types.get(name)]);
      this.#types.set(name, type);
    }
  }

  /** Starts a scope. Returns the function that ends it. */
  open(): () => void {
    const depth = this.#hidden.length;
    return () => {
      for (const [name, type] of this.#hidden.splice(depth).reverse()) this.#types.set(name, type);
    };
  }

  typeOf(name: string): string | undefined {
    return this.#types.get(name);
  }
}

export function receiverOf(
  receiver: SyntaxNode | string,
  rules: ReceiverRules,
  locals: Locals,
): Pick<CallFacts, "receiver" | "receiverType"> {
  if (typeof receiver === "string") return { receiver, receiverType: locals.typeOf(receiver.replace(/\..*/, "")) };
  const path: string[] = [];
  let node: SyntaxNode | undefined = receiver;
  while (node) {
    const step: ReturnType<NonNullable<ReceiverRules["steps"][string]>> = readBy(rules.steps, node);
    if (!step) break;
    if (step.name) path.push(step.name);
    node = step.object;
  }
  if (!node || !rules.names.includes(node.type)) {
    return { receiver: "?", receiverType: node && path.length === 0 ? readBy(rules.typed, node) : undefined };
  }
  const { text } = node;
  const first = (rules.selves && Object.hasOwn(rules.selves, text) && rules.selves[text]) || text;
  return { receiver: [first, ...path.reverse()].join("."), receiverType: locals.typeOf(first) };
}
