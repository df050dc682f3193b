import type { BranchFacts, CallFacts, ClosureFacts, ExitFacts, MemberFacts } from "../../../core/index.js";
import { type Block, branchesOf, handlerBlock } from "./blocks.js";
import { exitAt, fateOf, mayExit } from "./exits.js";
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
  /** Methods of one name may differ only in their parameters' types. */
  hasOverloads?: boolean;
  /** The functions and macros that throw. */
  throws?: readonly string[];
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

type Body = Pick<MemberFacts, "calls" | "exits">;

/** Every call repeats the blocks around it, so depth costs its square. No diagram could show more. */
const MAX_BLOCK_DEPTH = 12;

/** What may follow a call and leave it the value: `?`, `!!`, `.await`, `?: return`. */
const ONLY_UNWRAPS = /^(?:[\s?!;]|\.await)*(?::\s*(?:return|throw)\b.*)?$/s;

interface Context {
  within: BranchFacts[];
  closures?: ClosureFacts[];
  /** The callbacks of the call whose arguments are being read. They are read after that call. */
  callbacks?: Visit[];
}

interface Visit {
  node: SyntaxNode;
  context: Context;
  /** For a callback: the index of its call. */
  givenTo?: number;
}

type Step = Visit | (() => void);

/**
 * The calls and early exits below these nodes, in evaluation order. `parameters` are the variables known from the
 * start. The walk keeps its own stack, since a long expression is a very deep tree.
 */
export function readBody(roots: readonly SyntaxNode[], rules: CallRules, parameters: readonly Local[]): Body {
  return new CallWalk(rules, parameters).run(roots);
}

/** `retry(3) { … }` is a call of a call to the grammar, and one call to its reader. */
function isCurried({ type, parts }: SyntaxNode): boolean {
  return type === "call_expression" && parts[0]?.type === type;
}

class CallWalk {
  readonly #calls: CallFacts[] = [];
  readonly #exits: ExitFacts[] = [];
  readonly #pending: Step[] = [];
  readonly #locals: Locals;
  readonly #branchOf = new Map<SyntaxNode, BranchFacts>();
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

  run(roots: readonly SyntaxNode[]): Body {
    this.#next(roots.map((node) => ({ node, context: { within: [] } })));
    for (let step = this.#pending.pop(); step; step = this.#pending.pop()) {
      if (typeof step === "function") step();
      else this.#visit(step);
    }
    return { calls: this.#calls, exits: this.#exits.length > 0 ? this.#exits : undefined };
  }

  /** Puts these steps, in this order, before all that are pending. */
  #next(steps: readonly Step[]): void {
    for (const step of steps.toReversed()) this.#pending.push(step);
  }

  #visit({ node, context: outer, givenTo }: Visit): void {
    const { rules } = this;
    if (rules.skipped?.includes(node.type)) return;
    const isDeferred = rules.deferred?.includes(node.type);
    if (isDeferred && outer.callbacks) {
      outer.callbacks.push({ node, context: { ...outer, callbacks: undefined } });
      return;
    }
    let context = outer;
    // Some grammars wrap a lambda in another node for one.
    if (isDeferred && !rules.deferred?.includes(node.parent?.type ?? "")) {
      const closure = { depth: outer.within.length, ...(givenTo === undefined ? fateOf(node) : { givenTo }) };
      context = { ...outer, closures: [...(outer.closures ?? []).slice(1 - MAX_BLOCK_DEPTH), closure] };
    }
    const branch = this.#branchOf.get(node);
    if (branch && context.within.length < MAX_BLOCK_DEPTH)
      context = { ...context, within: [...context.within, branch] };

    if (rules.scopes?.includes(node.type)) this.#pending.push(this.#locals.open());
    const declared = readBy(rules.locals, node);
    if (declared) this.#declare(node, declared);
    const { within, closures } = context;
    const exit = within.length > 0 && mayExit(node.type) && exitAt(node, rules.throws);
    if (exit) this.#pending.push(() => this.#exits.push({ ...exit, before: this.#calls.length, closures, within }));
    const site = readBy(rules.calls, node);
    if (site?.name) context = this.#call(node, site, context);
    else if (isCurried(node)) context = this.#collecting(context, () => undefined);
    const parts = node.parts.length > 0 ? this.#ordered(node) : node.parts;
    for (let index = parts.length - 1; index >= 0; index--) {
      const child = parts[index];
      if (child?.isNamed) this.#pending.push({ node: child, context });
    }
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
    return this.#collecting(context, () => {
      const on = receiver ? receiverOf(receiver, this.rules, this.#locals, this.#results) : {};
      // Each call repeats those before it, so a long chain is given up.
      if (!isConstruction && !on.origin?.origin?.origin) this.#results.set(node, { name, ...on });
      this.#lastCall = node;
      const given = (node.get("arguments") ?? node.child("value_arguments"))?.children;
      const types = this.rules.hasOverloads && !isConstruction ? given?.map((each) => this.#typeOf(each)) : undefined;
      this.#calls.push({
        name,
        line: at.line,
        ...on,
        argumentCount: given?.length,
        argumentTypes: types?.some(Boolean) ? types : undefined,
        isConstruction: isConstruction || undefined,
        isDeferred: context.closures && true,
        closures: context.closures,
        within: context.within.length > 0 ? context.within : undefined,
      });
    });
  }

  /** Holds back the callbacks below a node until `note` has run, and gives them to the last call. */
  #collecting(context: Context, note: () => void): Context {
    const callbacks: Visit[] = [];
    this.#pending.push(() => {
      note();
      const givenTo = this.#calls.length > 0 ? this.#calls.length - 1 : undefined;
      this.#next(callbacks.map((each) => ({ ...each, givenTo })));
    });
    return { ...context, callbacks };
  }

  #typeOf(argument: SyntaxNode): string {
    const value = (argument.type.endsWith("argument") && argument.children.at(-1)) || argument;
    return readBy(this.rules.typed, value) ?? this.#locals.sourceOf(value.text).receiverType ?? "";
  }

  /** A node's parts. In a block, the branches come last, even in `a() if test() else b()`. */
  #ordered(node: SyntaxNode): readonly SyntaxNode[] {
    const found = this.#absorbed.has(node) ? undefined : (readBy(this.rules.blocks, node) ?? handlerBlock(node));
    if (!found) return node.parts;
    for (const each of found.absorbed ?? []) this.#absorbed.add(each);
    for (const entry of branchesOf(found, this.#blockCount++))
      for (const each of found.branches[entry.branch]?.nodes ?? []) if (each) this.#branchOf.set(each, entry);
    const isLate = (child: SyntaxNode): boolean => this.#branchOf.has(child) || this.#absorbed.has(child);
    const parts = node.children.flatMap((child) => (child.type === "for_clause" ? child.children : [child]));
    const turnOf = (child: SyntaxNode): number => (child.field === "update" ? 2 : Number(isLate(child)));
    return parts.sort((a, b) => turnOf(a) - turnOf(b));
  }
}
