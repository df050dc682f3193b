import type { CallValue, FunctionValue, ReadFile, SchemaProject, SourceValue } from "../../../core/index.js";
import { flagOf, lastName, numberOf, qualified, returnedBy, within } from "../shared/index.js";

/** A value, with the place in which its names have their meaning. */
export interface Bound {
  value: SourceValue;
  scope: Scope;
}

export interface Scope {
  file: ReadFile;
  /** Parameters and local variables. They hide the names of the file. */
  locals?: ReadonlyMap<string, Bound>;
  /** How many calls deep it is. */
  depth?: number;
}

export interface Arguments {
  args: Bound[];
  named: Record<string, Bound | undefined>;
  /** Something unknown is spread into them. */
  isOpen?: boolean;
}

/** Constants and helpers that name each other go no deeper than this, unless they go round in a circle. */
export const MAX_DEPTH = 12;
const MUTATION = /^(\w+)(?:\.(?:append|extend|insert|remove|pop|update|setdefault|add)$|\[)/;

export const literal = (value: string, scope: Scope): Bound => ({ value: { kind: "literal", line: 1, value }, scope });
export const isNone = (bound: Bound | undefined): boolean =>
  bound?.value.kind === "literal" && bound.value.value === null;

/** The last word of a name or a call, as its library spells it: `Column` for what is imported as `Col`. */
export function libraryName({ value, scope }: Bound): string {
  if (value.kind !== "name" && value.kind !== "call") return "";
  return value.on ? lastName(value) : qualified(value.name, scope.file).replace(/.*\./, "");
}

export function withLocals(scope: Scope, locals: Iterable<[string, Bound]>): Scope {
  return { ...scope, locals: new Map([...(scope.locals ?? []), ...locals]) };
}

/** The scope once a statement has run. What it changes in place, or assigns under a condition, is unknown. */
export function after(statement: SourceValue, scope: Scope): Scope {
  if (statement.kind === "function") return withLocals(scope, [[statement.name, { value: statement, scope }]]);
  if (statement.kind === "variable" && statement.value && /^\w+$/.test(statement.name))
    return withLocals(scope, [[statement.name, { value: statement.value, scope }]]);
  const changed = [...within([statement], ({ kind }) => kind === "branch" || kind === "unknown")].flatMap((each) =>
    each.kind === "variable"
      ? [MUTATION.exec(each.name)?.[1] ?? each.name]
      : (each.kind === "call" && MUTATION.exec(each.name)?.[1]) || [],
  );
  const unknown: Bound = { value: { kind: "unknown", line: statement.line, parts: [statement] }, scope };
  return changed.length === 0
    ? scope
    : withLocals(
        scope,
        changed.map((name): [string, Bound] => [name, unknown]),
      );
}

/** Works out what Python's constants and plain helper functions give, without running them. */
export class Evaluator {
  constructor(readonly project: SchemaProject) {}

  /** Through names and the project's own functions, as far as the code tells. */
  async follow(given: Bound): Promise<Bound> {
    let bound = given;
    for (let hop = 0; hop < MAX_DEPTH; hop++) {
      const next = await this.#step(bound);
      if (!next) break;
      bound = next;
    }
    return bound;
  }

  calleeOf(call: CallValue, scope: Scope): Promise<Bound> {
    return this.follow({ value: { kind: "name", line: call.line, name: call.name, on: call.on }, scope });
  }

  /** The scope in which a function's body starts. */
  async enter({ parameters }: FunctionValue, home: Scope, call: Bound): Promise<Scope> {
    const { args, named, isOpen } = await this.argumentsOf(call);
    const { line } = call.value;
    const unknown: Bound = { value: { kind: "unknown", line, parts: [] }, scope: home };
    // The values of `*args` and `**kwargs` keep their own scopes behind names that no code can use.
    const hidden = new Map(
      [...args.entries(), ...Object.entries(named)].map(([key, each]) => [` ${key}`, each ?? unknown]),
    );
    const hold = (value: SourceValue): Bound => (isOpen ? unknown : { value, scope: { ...home, locals: hidden } });
    const nameFor = (key: string | number): SourceValue => ({ kind: "name", line, name: ` ${key}` });
    const locals = parameters.map(({ name, value, modifiers }, place): [string, Bound] => {
      if (modifiers.includes("*"))
        return [name, hold({ kind: "list", line, items: [...args.keys()].slice(place).map(nameFor) })];
      if (!modifiers.includes("**"))
        return [name, named[name] ?? args[place] ?? (value && !isOpen ? { value, scope: home } : unknown)];
      const others = Object.keys(named).filter((key) => !parameters.some((each) => each.name === key));
      return [name, hold({ kind: "record", line, entries: Object.fromEntries(others.map((k) => [k, nameFor(k)])) })];
    });
    return { ...withLocals(home, locals), depth: (call.scope.depth ?? 0) + 1 };
  }

  /** The arguments of a call, or the entries of a dictionary, with what is spread into them. */
  async argumentsOf(given: Bound | undefined, depth = 0): Promise<Arguments> {
    if (!given) return { args: [], named: {} };
    const { value, scope } = given;
    if (value.kind !== "call" && value.kind !== "record") return { args: [], named: {}, isOpen: true };
    const found: Arguments = { args: [], named: {} };
    for (const each of value.kind === "call" ? value.args : (value.rest ?? [])) {
      const spread = value.kind === "record" ? each : spreadOf(each);
      if (!spread) {
        found.args.push({ value: each, scope });
        continue;
      }
      const source = await this.follow({ value: spread, scope });
      const isMapping = source.value.kind === "record" || libraryName(source) === "dict";
      const more = isMapping && depth < MAX_DEPTH ? await this.argumentsOf(source, depth + 1) : undefined;
      const items = more ? [] : await this.items(source);
      found.args.push(...(items ?? []));
      Object.assign(found.named, more?.named);
      found.isOpen ||= more?.isOpen || !items;
    }
    for (const [key, each] of Object.entries(value.kind === "call" ? value.named : value.entries))
      found.named[key] = { value: each, scope };
    return found;
  }

  /** Nothing unless it is a list that is known whole. */
  async items(given: Bound | undefined, depth = 0): Promise<Bound[] | undefined> {
    if (!given || depth > MAX_DEPTH) return undefined;
    const { value, scope } = await this.follow(given);
    const isSum = value.kind === "operation" && value.operator === "+";
    if (value.kind !== "list" && !isSum) return undefined;
    const items: Bound[] = [];
    for (const each of value.kind === "list" ? value.items : value.operands) {
      const spread = isSum ? each : spreadOf(each);
      const more = spread ? await this.items({ value: spread, scope }, depth + 1) : [{ value: each, scope }];
      if (!more) return undefined;
      items.push(...more);
    }
    return items;
  }

  /** With `gap`, that stands for each piece of a string which is not known. */
  async text(given: Bound | undefined, gap?: string, depth = 0): Promise<string | undefined> {
    if (!given || depth > MAX_DEPTH) return undefined;
    const { value, scope } = await this.follow(given);
    const textOf = (part: SourceValue | undefined): Promise<string | undefined> =>
      this.text(part && { value: part, scope }, gap, depth + 1);
    if (value.kind === "literal") return typeof value.value === "string" ? value.value : undefined;
    if (value.kind === "operation" && value.operator === "+") {
      const pieces = await Promise.all(value.operands.map(async (each) => (await textOf(each)) ?? gap));
      return pieces.includes(undefined) ? undefined : pieces.join("");
    }
    if (value.kind === "operation" && value.operator === "%")
      return gap && (await textOf(value.operands[0]))?.replace(/%(?:\(\w+\))?[sd]/g, gap);
    if (value.kind !== "call") return undefined;
    const method = libraryName({ value, scope });
    if (/^(?:text|DDL|f|conv|dedent|quoted_name)$/.test(method)) return textOf(value.args[0]);
    if (!/^(?:lower|upper|strip|bindparams|format)$/.test(method)) return undefined;
    const owner = await textOf(ownerOf(value));
    if (method === "format") return gap && owner?.replace(/\{\w*\}/g, gap);
    return method === "lower" ? owner?.toLowerCase() : method === "upper" ? owner?.toUpperCase() : owner;
  }

  async texts(given: Bound | undefined): Promise<string[] | undefined> {
    const items = await this.items(given);
    const texts = items && (await Promise.all(items.map((each) => this.text(each))));
    return texts?.every((text) => text !== undefined) ? texts : undefined;
  }

  async flag(given: Bound | undefined): Promise<boolean | undefined> {
    return given && flagOf((await this.follow(given)).value);
  }

  async number(given: Bound | undefined): Promise<number | undefined> {
    return given && numberOf((await this.follow(given)).value);
  }

  async #step({ value, scope }: Bound): Promise<Bound | undefined> {
    if (value.kind === "variable") return value.value && { value: value.value, scope };
    if (value.kind === "name" && !value.on) {
      const local = scope.locals?.get(value.name);
      if (local || scope.locals?.has(value.name.replace(/\..*/, ""))) return local;
      const found = await this.project.lookUp(value.name, scope.file);
      return found && { value: found.value, scope: { file: found.file } };
    }
    if (value.kind !== "call" || value.on || (scope.depth ?? 0) > MAX_DEPTH) return undefined;
    const home = await this.#step({ value: { kind: "name", line: value.line, name: value.name }, scope });
    const callee = home?.value.kind === "variable" ? home.value.value : home?.value;
    if (!home || !callee) return undefined;
    const inner = { ...home.scope, depth: (scope.depth ?? 0) + 1 };
    // `Column = db.Column` gives another name to what is called.
    if (callee.kind === "name") return this.#aliased(value, scope, { value: callee, scope: inner });
    const result = callee.kind === "function" && returnedBy(callee);
    if (!result) return undefined;
    const start = await this.enter(callee, home.scope, { value, scope });
    return { value: result, scope: callee.body.reduce((now, each) => after(each, now), start) };
  }

  async #aliased(call: CallValue, scope: Scope, alias: Bound): Promise<Bound | undefined> {
    const callee = await this.follow(alias);
    if (callee.value.kind !== "name" || callee.value.on) return undefined;
    const name = qualified(callee.value.name, callee.scope.file);
    return name === call.name ? undefined : { value: { ...call, name }, scope };
  }
}

function spreadOf(value: SourceValue): SourceValue | undefined {
  return value.kind === "operation" && value.operator === "..." ? value.operands[0] : undefined;
}

/** What a method or an attribute belongs to: `db` for `db.Model`. */
export function ownerOf(value: SourceValue): SourceValue | undefined {
  if (value.kind !== "name" && value.kind !== "call") return undefined;
  const dot = value.name.lastIndexOf(".");
  return dot < 0 ? value.on : { kind: "name", line: value.line, name: value.name.slice(0, dot), on: value.on };
}
