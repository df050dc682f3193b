import type { BranchValue, SourceValue, TypeValue, UnknownValue, VariableValue } from "../../../../core/index.js";
import { ofKind, within } from "../values.js";
import { forItems, keysOf, operate } from "./built-ins.js";
import type { Script } from "./script.js";
import { type Class, dictOf, is, isUnknown, merged, type Scope, truthOf, UNKNOWN, type Value } from "./values.js";

/** How a run of statements was left. */
export interface Exit {
  by: string;
  value?: Value;
  /** Only under a condition that is not known. */
  isMaybe?: boolean;
}

const EXITS = /^(?:return|throw|break|continue)$/;
/** Operators that change their first operand. */
export const CHANGES = /^(?:\+\+|--|(?:[-+*/%|&]|\|\||&&|\?\?)=)$/;

const exits = (body: readonly SourceValue[], by = EXITS): boolean =>
  body.some((each) => each.kind === "operation" && by.test(each.operator));

export function isDeclaration(value: SourceValue): boolean {
  if (value.kind === "variable") return value.modifiers.length > 0;
  return (value.kind === "type" || value.kind === "function") && namesBoundBy(value).length > 0;
}

export function namesBoundBy(value: SourceValue): string[] {
  if (value.kind === "variable" && value.pattern) return value.pattern.flatMap(([, target]) => namesBoundBy(target));
  if (value.kind !== "variable" && value.kind !== "type" && value.kind !== "function") return [];
  return [value.name, ...value.modifiers.filter((each) => each === "default")].filter(Boolean);
}

export async function run(script: Script, body: readonly SourceValue[], scope: Scope): Promise<Exit | undefined> {
  for (const each of ofKind(body, "function")) await declare(script, each, scope);
  for (const [place, statement] of body.entries()) {
    const rest = (): SourceValue[] => body.slice(place + 1);
    const exit =
      statement.kind === "branch" ? await branch(script, statement, scope, rest) : await step(script, statement, scope);
    if (exit?.by === "end") return undefined;
    if (exit?.isMaybe && statement.kind !== "branch") await script.fork(() => run(script, rest(), scope));
    if (exit) return exit;
  }
  return undefined;
}

async function step(script: Script, statement: SourceValue, scope: Scope): Promise<Exit | undefined> {
  if (statement.kind === "unknown") return loop(script, statement, scope);
  if (statement.kind === "operation") {
    const { operator, operands } = statement;
    if (EXITS.test(operator)) return { by: operator, value: await script.evaluate(operands[0], scope) };
    // What is read is the run in which nothing fails.
    if (operator === "catch") return undefined;
    if (operator === "switch") return switchOn(script, operands, scope);
    if (operator === "try") return run(script, operands, script.scopeIn(scope));
  }
  if (statement.kind === "function") return undefined;
  if (isDeclaration(statement)) await declare(script, statement, scope);
  else await script.evaluate(statement, scope);
  return undefined;
}

async function declare(script: Script, node: SourceValue, scope: Scope): Promise<void> {
  if (node.kind === "variable") return bind(script, node, await script.evaluate(node.value, scope), scope);
  const value = await script.evaluate(node, scope);
  for (const name of namesBoundBy(node)) scope.variables.set(name, value);
}

/** Gives a variable, or each in its pattern, its part of a value. */
export async function bind(script: Script, target: VariableValue, value: Value, scope: Scope): Promise<void> {
  if (!target.pattern) scope.variables.set(target.name, value);
  for (const [key, part] of target.pattern ?? []) {
    let own = await script.member(value, key);
    if (part.modifiers.includes("...")) {
      own = Array.isArray(value) ? value.slice(Number(key)) : merged(dictOf(), value);
      for (const [taken] of target.pattern ?? []) if (is(own, "dict") && taken !== key) own.entries.delete(taken);
    }
    await bind(script, part, own === undefined ? await script.evaluate(part.value, scope) : own, scope);
  }
}

function eitherOf([first, second]: (Exit | undefined)[]): Exit | undefined {
  const either = first?.by === "return" ? first : (second ?? first);
  const isMaybe = first?.by !== second?.by || first?.isMaybe || second?.isMaybe;
  return either && { by: either.by, value: first?.value === second?.value ? either.value : UNKNOWN, isMaybe };
}

/** `end` is given where the `rest` of the statements have been run as part of it. */
async function branch(
  script: Script,
  { condition, body, otherwise }: BranchValue,
  scope: Scope,
  rest: () => SourceValue[],
): Promise<Exit | undefined> {
  const side = (part: SourceValue[]): Promise<Exit | undefined> => run(script, part, script.scopeIn(scope));
  const guess = exits(body, /^throw$/) ? false : exits(otherwise, /^throw$/) || undefined;
  const truth = truthOf(await script.evaluate(condition, scope)) ?? guess;
  let exit: Exit | undefined;
  if (truth !== undefined) exit = await side(truth ? body : otherwise);
  else {
    // What follows an early `return` is the other side of its condition.
    const isSplit = exits(body) || exits(otherwise);
    const whole = (part: SourceValue[]): SourceValue[] => (isSplit && !exits(part) ? [...part, ...rest()] : part);
    exit = eitherOf(
      await script.fork(
        () => side(whole(body)),
        () => side(whole(otherwise)),
      ),
    );
    if (isSplit) return exit ?? { by: "end" };
  }
  if (exit?.isMaybe) await script.fork(() => run(script, rest(), scope));
  return exit;
}

/** On a value that is not known, one of several cases is taken to run: they are the databases that the code is for. */
async function switchOn(script: Script, [subject, ...rest]: SourceValue[], scope: Scope): Promise<Exit | undefined> {
  const value = await script.evaluate(subject, scope);
  const clauses = ofKind(rest, "operation");
  const bodies = clauses.map(({ operator, operands }) => operands.slice(operator === "case" ? 1 : 0));
  const from = async (start: number): Promise<Exit | undefined> => {
    const exit = await run(script, bodies.slice(start).flat(), script.scopeIn(scope));
    return exit?.by === "break" ? undefined : exit;
  };
  const fallback = clauses.findIndex(({ operator }) => operator === "default");
  const matches: Value[] = [];
  for (const { operator, operands } of clauses)
    matches.push(operator === "case" && operate("===", [value, await script.evaluate(operands[0], scope)]));
  if (!matches.some(isUnknown)) {
    const start = matches.includes(true) ? matches.indexOf(true) : fallback;
    return start < 0 ? undefined : from(start);
  }
  const starts = [...bodies.entries()].flatMap(([place, body]) =>
    body.length > 0 && !exits(body, /^throw$/) ? place : [],
  );
  const isComplete = fallback >= 0 ? bodies.slice(fallback).flat().length > 0 : starts.length > 1;
  const oneOf = async ([first, ...others]: number[]): Promise<Exit | undefined> => {
    if (first === undefined) return undefined;
    if (others.length === 0 && isComplete) return from(first);
    return eitherOf(
      await script.fork(
        () => from(first),
        () => oneOf(others),
      ),
    );
  };
  return oneOf(starts);
}

/** A loop over a known list is unrolled. What any other loop does may or may not happen. */
async function loop(script: Script, { parts }: UnknownValue, scope: Scope): Promise<Exit | undefined> {
  const [head, ...body] = parts;
  const [target, source] = head?.kind === "operation" && /^for/.test(head.operator) ? head.operands : [];
  const left: Exit[] = [];
  if (target?.kind === "variable" && head?.kind === "operation") {
    const items = await script.evaluate(source, scope);
    await forItems(script, head.operator === "for" ? items : keysOf(items), async (item) => {
      const round = async (): Promise<void> => {
        const inner = script.scopeIn(scope);
        await bind(script, target, item, inner);
        const exit = await run(script, body, inner);
        if (exit && exit.by !== "continue") left.push({ ...exit, isMaybe: exit.isMaybe || item === UNKNOWN });
      };
      if (left.every(({ isMaybe }) => isMaybe)) await (left.length > 0 ? script.fork(round) : round());
      return undefined;
    });
    return left.find(({ by }) => by === "return");
  }
  await script.fork(async () => {
    const inner = script.scopeIn(scope);
    for (const part of parts) {
      for (const name of changedIn(parts)) await script.assign(name, UNKNOWN, inner);
      const exit = await run(script, [part], inner);
      if (exit?.by === "return") left.push({ by: "return", value: UNKNOWN, isMaybe: true });
    }
  });
  return left[0];
}

function changedIn(parts: readonly SourceValue[]): string[] {
  return [...within(parts)].flatMap((each) => {
    if (each.kind === "variable") return isDeclaration(each) || each.name.includes(".") ? [] : each.name;
    const [target] = each.kind === "operation" && CHANGES.test(each.operator) ? each.operands : [];
    return target?.kind === "name" ? target.name : [];
  });
}

export async function classOf(script: Script, node: TypeValue, scope: Scope): Promise<Value> {
  const fields = ofKind(node.body, "variable");
  if (node.modifiers.includes("enum")) {
    const members = dictOf();
    for (const { name, value } of fields)
      members.entries.set(name, value ? await script.evaluate(value, scope) : UNKNOWN);
    return members;
  }
  const base = await script.evaluate(node.bases[0], scope);
  const inner = script.scopeIn(scope);
  const made: Class = { kind: "class", node, scope: inner, base, entries: new Map(), methods: new Map() };
  inner.variables.set(node.name, made).set("this", made);
  for (const method of ofKind(node.body, "function"))
    (method.modifiers.includes("static") ? made.entries : made.methods).set(
      method.name,
      script.closureOf(method, inner, made),
    );
  for (const { name, value, modifiers } of fields)
    if (modifiers.includes("static")) made.entries.set(name, value ? await script.evaluate(value, inner) : UNKNOWN);
  return made;
}
