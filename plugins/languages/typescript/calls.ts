import type { CallFacts } from "../../../core/index.js";
import { childrenOf, positionOf, pathOf, textOf, type TS, ts, unwrapped } from "./compiler.js";

type Within = NonNullable<CallFacts["within"]>;
interface Context {
  within: Within;
  isDeferred?: true;
}
type Step = { node: TS.Node; context: Context } | (() => void);

/** Every call repeats the blocks around it, so depth costs its square. No diagram could show more. */
const MAX_BLOCK_DEPTH = 12;
const MAX_LABEL_CHARS = 80;

/** The calls in a body, in evaluation order. */
export function callsIn(body: TS.Node, parameters: readonly TS.ParameterDeclaration[]): CallFacts[] {
  const calls: CallFacts[] = [];
  const locals = new Map(parameters.map((each) => [each.name.getText(), typeOf(each)]));
  let blockCount = 0;

  function stepsOf(node: TS.Node, outer: Context): Step[] {
    if (ts.isClassLike(node) || ts.isTypeNode(node)) return [];
    const context: Context = ts.isFunctionLike(node) ? { ...outer, isDeferred: true } : outer;
    const block = blockOf(node);
    if (block) {
      const id = blockCount++;
      const branches = block.branches.flatMap(({ label, nodes }, branch) => {
        const entry = {
          block: block.block,
          id,
          branch,
          label: label.length > MAX_LABEL_CHARS ? `${label.slice(0, MAX_LABEL_CHARS - 1)}…` : label,
        };
        const within = context.within.length < MAX_BLOCK_DEPTH ? [...context.within, entry] : context.within;
        return nodes.flatMap((each) => (each ? [{ node: each, context: { ...context, within } }] : []));
      });
      return [...(block.first ? [{ node: block.first, context }] : []), ...branches];
    }
    const steps = childrenOf(node).map((child) => ({ node: child, context }));
    if (ts.isVariableDeclaration(node) || ts.isParameter(node))
      return [...steps, () => void locals.set(node.name.getText(), typeOf(node))];
    if (!ts.isCallExpression(node) && !ts.isNewExpression(node)) return steps;
    // A callback runs after the call that it is given to.
    const isCallback = ({ node: child }: { node: TS.Node }): boolean => ts.isFunctionLike(child);
    const note = (): void => {
      const call = callOf(node, locals);
      if (call)
        calls.push({
          ...call,
          isDeferred: context.isDeferred,
          within: context.within.length > 0 ? context.within : undefined,
        });
    };
    return [...steps.filter((step) => !isCallback(step)), note, ...steps.filter(isCallback)];
  }

  // Its own stack, since a long expression is a very deep tree.
  const pending: Step[] = [{ node: body, context: { within: [] } }];
  for (let step = pending.pop(); step; step = pending.pop()) {
    if (typeof step === "function") step();
    else for (const next of stepsOf(step.node, step.context).reverse()) pending.push(next);
  }
  return calls;
}

function callOf(
  node: TS.CallExpression | TS.NewExpression,
  locals: ReadonlyMap<string, string | undefined>,
): CallFacts | undefined {
  const callee = unwrapped(node.expression);
  const isConstruction = ts.isNewExpression(node) || undefined;
  if (ts.isIdentifier(callee)) return { name: callee.text, ...positionOf(callee), isConstruction };
  if (!ts.isPropertyAccessExpression(callee)) return undefined;
  const receiver = pathOf(callee.expression);
  const receiverType = receiver ? locals.get(receiver.replace(/\..*/, "")) : typeOf({ initializer: callee.expression });
  return {
    name: callee.name.text,
    ...positionOf(callee.name),
    receiver: receiver ?? "?",
    receiverType,
    isConstruction,
  };
}

function typeOf({ type, initializer }: { type?: TS.TypeNode; initializer?: TS.Expression }): string | undefined {
  const stated = type && ts.isUnionTypeNode(type) ? type.types.find(ts.isTypeReferenceNode) : type;
  if (stated) return ts.isTypeReferenceNode(stated) ? stated.typeName.getText() : undefined;
  const value = initializer && unwrapped(initializer);
  return value && ts.isNewExpression(value) ? pathOf(value.expression) : undefined;
}

interface Block {
  block: "alt" | "loop";
  /** What runs before any branch is chosen. */
  first?: TS.Node;
  branches: { label: string; nodes: (TS.Node | undefined)[] }[];
}

function blockOf(node: TS.Node): Block | undefined {
  if (ts.isIfStatement(node)) {
    const branches: Block["branches"] = [];
    let next: TS.Statement | undefined = node;
    for (; next && ts.isIfStatement(next); next = next.elseStatement) {
      branches.push({
        label: textOf(next.expression),
        nodes: [next === node ? undefined : next.expression, next.thenStatement],
      });
    }
    return { block: "alt", first: node.expression, branches: [...branches, { label: "else", nodes: [next] }] };
  }
  if (ts.isConditionalExpression(node)) {
    const branches = [
      { label: textOf(node.condition), nodes: [node.whenTrue] },
      { label: "else", nodes: [node.whenFalse] },
    ];
    return { block: "alt", first: node.condition, branches };
  }
  if (ts.isCatchClause(node))
    return { block: "alt", first: undefined, branches: [{ label: "on failure", nodes: [node.block] }] };
  if (ts.isSwitchStatement(node)) {
    const branches = node.caseBlock.clauses.map((clause) => ({
      label: ts.isCaseClause(clause) ? textOf(clause.expression) : "default",
      nodes: [clause],
    }));
    return { block: "alt", first: node.expression, branches };
  }
  const loop = (label: string, first: TS.Node | undefined, ...nodes: (TS.Node | undefined)[]): Block => ({
    block: "loop",
    first,
    branches: [{ label, nodes }],
  });
  if (ts.isForOfStatement(node) || ts.isForInStatement(node))
    return loop(`each of ${textOf(node.expression)}`, node.expression, node.initializer, node.statement);
  if (ts.isForStatement(node))
    return loop(
      node.condition ? textOf(node.condition) : "for ever",
      node.initializer,
      node.condition,
      node.statement,
      node.incrementor,
    );
  if (ts.isWhileStatement(node)) return loop(textOf(node.expression), undefined, node.expression, node.statement);
  return ts.isDoStatement(node) ? loop(textOf(node.expression), undefined, node.statement, node.expression) : undefined;
}
