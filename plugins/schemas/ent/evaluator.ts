import type { FunctionValue, Located, ReadFile, SourceValue } from "../../../core/index.js";
import { lastName, ofKind, within } from "../shared/index.js";
import { type Part, partsOf, type Reading } from "./parts.js";

/** A value with its variables put in, or a list of them. One that is computed is `undefined`. */
type Result = Located | Result[] | undefined;

interface Scope {
  file: ReadFile;
  variables: Map<string, Result>;
  depth: number;
}

/** Helpers that call each other go no deeper, unless they go round in a circle. */
const MAX_DEPTH = 8;

const single = (result: Result): Located | undefined => (Array.isArray(result) ? undefined : result);
const flat = (result: Result): (Located | undefined)[] =>
  Array.isArray(result) ? result.flatMap(flat) : result?.value.kind === "literal" ? [] : [result];

function formatted([format, ...given]: readonly (Located | undefined)[]): Result {
  const pieces = given.map((each) => (each?.value.kind === "literal" ? String(each.value.value) : undefined));
  if (format?.value.kind !== "literal" || pieces.includes(undefined)) return undefined;
  const text = String(format.value.value).replace(/%[sdv]/g, () => pieces.shift() ?? "%");
  return text.includes("%") ? undefined : { ...format, value: { ...format.value, value: text } };
}

/** The items that a schema's or a mixin's method returns, through variables, helpers and conditions that are settled. */
export async function listed(type: Part, name: string, reading: Reading): Promise<(Located | undefined)[]> {
  const { project, methodOf } = reading;

  /** Gives its result in a list of one, or nothing if the type has no such method. */
  async function callMethod(
    owner: Part,
    method: string,
    given: readonly Result[],
    depth: number,
  ): Promise<[Result] | undefined> {
    for (const part of (await partsOf(owner, reading))[0]) {
      const found = await methodOf(part, method);
      const receiver = part === owner ? owner.literal : undefined;
      if (found)
        return [await invoke(found.value, [receiver, ...given], { file: found.file, variables: new Map(), depth })];
    }
    return undefined;
  }

  async function evaluate(value: SourceValue | undefined, scope: Scope): Promise<Result> {
    if (!value || scope.depth > MAX_DEPTH) return undefined;
    const { file, variables } = scope;
    const all = (values: readonly SourceValue[]): Promise<Result[]> =>
      Promise.all(values.map((each) => evaluate(each, scope)));
    if (value.kind === "list") return all(value.items);
    if (value.kind === "operation") return operate(value.operator, await all(value.operands), { value, file });
    if (value.kind === "unknown") return undefined;
    if (value.kind !== "name" && value.kind !== "call") return { value, file };
    const [head = "", ...rest] = value.name.split(".");
    const local = !value.on && variables.has(head);
    if (value.kind === "name" && local)
      return rest.length > 0 ? fieldOf(single(variables.get(head)), rest.join(".")) : variables.get(head);
    const named = value.on
      ? undefined
      : local
        ? single(variables.get(value.name))
        : await project.lookUp(value.name, file);
    const outer = { file: named?.file ?? file, variables: new Map(local ? variables : []), depth: scope.depth + 1 };
    if (value.kind === "name")
      return named?.value.kind === "variable" ? evaluate(named.value.value, outer) : { value, file };
    if (value.name === "make") return [];
    const given = await all(value.args);
    if (value.name === "append" || value.name === "slices.Concat") return given;
    if (value.name === "fmt.Sprintf") return formatted(given.map(single));
    if (named?.value.kind === "function") return invoke(named.value, given, outer);
    const on = single(local ? variables.get(head) : await evaluate(value.on, scope));
    if ((local || value.on) && !on) return undefined;
    const struct = on?.value.kind === "call" && !on.value.on ? await project.lookUp(on.value.name, on.file) : undefined;
    if (struct?.value.kind === "type") {
      const owner = { value: struct.value, file: struct.file, literal: on };
      return rest.length > 1 ? undefined : (await callMethod(owner, lastName(value), given, outer.depth))?.[0];
    }
    const put = (result: Result, written: SourceValue): SourceValue =>
      single(result)?.value ?? (written.kind === "name" ? { kind: "unknown", line: written.line, parts: [] } : written);
    const entries = Object.entries(value.named).map(
      async ([key, each]) => [key, put(await evaluate(each, scope), each)] as const,
    );
    const call = {
      ...value,
      name: local ? rest.join(".") : value.name,
      on: on?.value,
      args: value.args.map((each, index) => put(given[index], each)),
      named: Object.fromEntries(await Promise.all(entries)),
    };
    return { value: call, file: on?.file ?? file };
  }

  function operate(operator: string, operands: readonly Result[], written: Located): Result {
    if (operator === "...") return operands[0];
    const {
      file,
      value: { line },
    } = written;
    const made = (value: string | boolean): Located => ({ value: { kind: "literal", line, value }, file });
    const [a, b] = operands.map((each) => single(each)?.value);
    if (operator === "!" && a?.kind === "literal") return made(!a.value);
    if (a?.kind !== "literal" || b?.kind !== "literal") return undefined;
    if (operator === "+") return made(`${a.value}${b.value}`);
    // A field that is left out has its zero value, whatever its type.
    return /^[=!]=$/.test(operator) ? made(((a.value || "") === (b.value || "")) === (operator === "==")) : undefined;
  }

  function fieldOf(struct: Located | undefined, name: string): Result {
    if (struct?.value.kind !== "call" || struct.value.args.length > 0) return undefined;
    const { line, named } = struct.value;
    return { value: named[name] ?? { kind: "literal", line, value: "" }, file: struct.file };
  }

  /** Gives what the statements return, in a list of one, or nothing if they run to their end. */
  async function run(body: readonly SourceValue[], scope: Scope): Promise<[Result] | undefined> {
    for (const each of body) {
      if (each.kind === "operation" && each.operator === "return") return [await evaluate(each.operands[0], scope)];
      if (each.kind === "variable") {
        scope.variables.set(
          each.name,
          each.value ? await evaluate(each.value, scope) : lastName(each.type) === "[]" ? [] : undefined,
        );
        continue;
      }
      const answer = each.kind === "branch" ? single(await evaluate(each.condition, scope))?.value : undefined;
      if (each.kind === "branch" && answer?.kind === "literal") {
        const returned = await run(answer.value ? each.body : each.otherwise, scope);
        if (returned) return returned;
        continue;
      }
      const inner = [...within([each], ({ kind }) => kind !== "function")];
      if (ofKind(inner, "operation").some(({ operator }) => operator === "return")) return [undefined];
      for (const { name } of ofKind(inner, "variable")) {
        const before = scope.variables.get(name);
        scope.variables.set(name, Array.isArray(before) ? [before, undefined] : undefined);
      }
    }
    return undefined;
  }

  async function invoke({ parameters, body }: FunctionValue, given: readonly Result[], scope: Scope): Promise<Result> {
    // One with no name of its own goes by its type's.
    parameters.forEach(
      ({ name, modifiers }, index) => modifiers.includes("embedded") || scope.variables.set(name, given[index]),
    );
    return (await run(body, scope))?.[0];
  }

  return flat((await callMethod(type, name, [], 0)) ?? []);
}
