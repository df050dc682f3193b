import type { CallFacts } from "../../../core/index.js";
import { type Block, shorten } from "./blocks.js";
import { type Local, Locals, type ReceiverRules, receiverOf } from "./receivers.js";
import { type ByNodeType, readBy, type SyntaxNode } from "./syntax-node.js";

/** How a language writes calls. The walk adds order, receivers' paths and types, and the blocks around each call. */
export interface CallRules extends ReceiverRules {
  calls: ByNodeType<CallSite | undefined>;
  /** The variables that a node declares. Give those of unknown type too, since they hide others of their name. */
  locals?: ByNodeType<readonly Local[]>;
  /** The types of node at whose end their variables are forgotten. Without any, a variable lasts to the member's end. */
  scopes?: readonly string[];
  blocks?: ByNodeType<Block | undefined>;
  /** Lambdas and other code that runs later. */
  deferred?: readonly string[];
  /** Declarations inside a body whose calls are their own: local types. */
  skipped?: readonly string[];
}

export interface CallSite {
  name: string;
  /** The node whose line the call has, best its name. The call's own node if absent. */
  at?: SyntaxNode;
  /** An expression, or a path that is already joined by dots. */
  receiver?: SyntaxNode | string;
  isConstruction?: boolean;
}

type Within = NonNullable<CallFacts["within"]>;

/** Every call repeats the blocks around it, so depth costs its square. No diagram could show more. */
const MAX_BLOCK_DEPTH = 12;

/** What may follow a call and leave it the value: `?`, `!!`, `.await`, `?: return`. */
const ONLY_UNWRAPS = /^(?:[\s?!;]|\.await)*(?::\s*(?:return|throw)\b.*)?$/s;
/** What runs only after a failure, in the grammars' words. */
const HANDLER = /^(?:catch_clause|catch_block|except_clause|rescue)$/;

interface Context {
  within: Within;
  isDeferred?: boolean;
  /** The callbacks of the call whose arguments are being read. They are read after that call. */
  callbacks?: Step[];
}

type Step = { node: SyntaxNode; context: Context } | (() => void);

/**
 * The calls below these nodes, in evaluation order, or nothing if there is no node. `parameters` are the variables
 * known from the start. The walk keeps its own stack, since a long expression is a very deep tree.
 */
export function readCalls(
  body: SyntaxNode | undefined | readonly (SyntaxNode | undefined)[],
  rules: CallRules,
  parameters: readonly Local[] = [],
): CallFacts[] | undefined {
  const roots = [body].flat().filter((node) => node !== undefined);
  return roots.length === 0 ? undefined : new CallWalk(rules, parameters).run(roots);
}

class CallWalk {
  readonly #calls: CallFacts[] = [];
  readonly #pending: Step[] = [];
  readonly #locals: Locals;
  readonly #branchOf = new Map<SyntaxNode, Within[number]>();
  readonly #absorbed = new Set<SyntaxNode>();
  readonly #results = new Map<SyntaxNode, CallFacts["origin"]>();
  #lastCall: SyntaxNode | undefined;
  #blockCount = 0;

  constructor(
    private readonly rules: CallRules,
    parameters: readonly Local[],
  ) {
    this.#locals = new Locals(parameters);
  }

  run(roots: readonly SyntaxNode[]): CallFacts[] {
    this.#next(roots.map((node) => ({ node, context: { within: [] } })));
    for (let step = this.#pending.pop(); step; step = this.#pending.pop()) {
      if (typeof step === "function") step();
      else this.#visit(step.node, step.context);
    }
    return this.#calls;
  }

  /** Puts these steps, in this order, before all that are pending. */
  #next(steps: readonly Step[]): void {
    for (const step of steps.toReversed()) this.#pending.push(step);
  }

  #visit(node: SyntaxNode, outer: Context): void {
    const { rules } = this;
    if (rules.skipped?.includes(node.type)) return;
    const isDeferred = rules.deferred?.includes(node.type);
    if (isDeferred && outer.callbacks) {
      outer.callbacks.push({ node, context: { ...outer, callbacks: undefined } });
      return;
    }
    let context = isDeferred ? { ...outer, isDeferred } : outer;
    const branch = this.#branchOf.get(node);
    if (branch && context.within.length < MAX_BLOCK_DEPTH)
      context = { ...context, within: [...context.within, branch] };

    if (rules.scopes?.includes(node.type)) this.#pending.push(this.#locals.open());
    const declared = readBy(rules.locals, node);
    if (declared) this.#declare(node, declared);
    const site = readBy(rules.calls, node);
    if (site?.name) context = this.#call(node, site, context);
    if (node.parts.length > 0)
      for (const child of this.#ordered(node).reverse()) this.#pending.push({ node: child, context });
  }

  /** A loop's or a lambda's variables hold inside it. Any other holds once its own value has been worked out. */
  #declare(node: SyntaxNode, declared: readonly Local[]): void {
    const { scopes = [], deferred = [], blocks = {} } = this.rules;
    if (scopes.includes(node.type) || deferred.includes(node.type) || Object.hasOwn(blocks, node.type)) {
      this.#locals.declare(declared);
    } else {
      this.#pending.push(() =>
        this.#locals.declare(
          declared.map((local, index) =>
            index > 0 || local.type ? local : { ...local, origin: this.#resultIn(node) },
          ),
        ),
      );
    }
  }

  /** The call that a declaration's value is, if it is nothing more. */
  #resultIn(declaration: SyntaxNode): CallFacts["origin"] {
    const last = this.#lastCall;
    if (!last || last.start < declaration.start) return undefined;
    const [before, after] = [
      declaration.text.slice(0, last.start - declaration.start),
      declaration.text.slice(last.end - declaration.start),
    ];
    return /=\s*(?:await\s+)?$/.test(before) && ONLY_UNWRAPS.test(after) ? this.#results.get(last) : undefined;
  }

  /** Notes the call for when its receiver and arguments have been read. Returns the context for those. */
  #call(node: SyntaxNode, { name, at = node, receiver, isConstruction }: CallSite, context: Context): Context {
    const callbacks: Step[] = [];
    this.#pending.push(() => {
      const on = receiver ? receiverOf(receiver, this.rules, this.#locals, this.#results) : {};
      // Each call repeats those before it, so a long chain is given up.
      if (!isConstruction && !on.origin?.origin?.origin) this.#results.set(node, { name, ...on });
      this.#lastCall = node;
      this.#calls.push({
        name,
        line: at.line,
        ...on,
        argumentCount: (node.get("arguments") ?? node.child("value_arguments"))?.children.length,
        isConstruction: isConstruction || undefined,
        isDeferred: context.isDeferred,
        within: context.within.length > 0 ? context.within : undefined,
      });
      this.#next(callbacks);
    });
    return { ...context, callbacks };
  }

  /** A node's children. In a block, the branches come last, even in `a() if test() else b()`. */
  #ordered(node: SyntaxNode): SyntaxNode[] {
    const { children } = node;
    const handler: Block | undefined = HANDLER.test(node.type)
      ? { block: "alt", branches: [{ label: "on failure", nodes: children }] }
      : undefined;
    const found = this.#absorbed.has(node) ? undefined : (readBy(this.rules.blocks, node) ?? handler);
    if (!found) return children;
    const id = this.#blockCount++;
    for (const each of found.absorbed ?? []) this.#absorbed.add(each);
    found.branches.forEach(({ label, nodes }, branch) => {
      const entry = { block: found.block, id, branch, label: shorten(label) };
      for (const each of nodes) if (each) this.#branchOf.set(each, entry);
    });
    const isLate = (child: SyntaxNode): boolean => this.#branchOf.has(child) || this.#absorbed.has(child);
    const parts = children.flatMap((child) => (child.type === "for_clause" ? child.children : [child]));
    const turnOf = (child: SyntaxNode): number => (child.field === "update" ? 2 : Number(isLate(child)));
    return parts.sort((a, b) => turnOf(a) - turnOf(b));
  }
}
