import type { Script } from "./script.js";
import {
  type Call,
  dictOf,
  GAP,
  is,
  isUnknown,
  itemsOf,
  merged,
  MORE,
  textOf,
  truthOf,
  UNKNOWN,
  type Value,
} from "./values.js";

/** Longer strings and lists come only from code that doubles them without end. */
const MAX_LENGTH = 1_000_000;
const PURE_ON_TEXT =
  /^(?:to(?:Lower|Upper)Case|trim\w*|(?:starts|ends)With|includes|indexOf|slice|substring|split|replace(?:All)?|charAt|concat|toString)$/;
const TAKES_CALLBACK = /^(?:forEach|map|flatMap|filter|find|some|every|reduce)$/;

const isPlain = (value: Value): boolean => !isUnknown(value) && (typeof value !== "object" || value === null);
const piece = (value: Value): string => (typeof value === "string" || isPlain(value) ? String(value) : GAP);
const isWhole = (items: readonly Value[]): boolean => !items.includes(MORE);

export function spread(value: Value): Value[] {
  return Array.isArray(value) && value.length < MAX_LENGTH ? value : [MORE];
}

export function keysOf(value: Value): Value[] {
  if (Array.isArray(value) && isWhole(value)) return value.map((_, place) => String(place));
  return is(value, "dict") ? [...value.entries.keys(), ...(value.isOpen ? [MORE] : [])] : [MORE];
}

/** What an operator gives that works out all its operands. */
export function operate(operator: string, operands: readonly Value[]): Value {
  const [left, right] = operands;
  if (operator === "!") return truthOf(left) === undefined ? UNKNOWN : !left;
  if (operator === ",") return right;
  if (operator === "+" && operands.some((each) => typeof each === "string")) {
    const pieces = operands.map(piece);
    return pieces.reduce((sum, { length }) => sum + length, 0) < MAX_LENGTH ? pieces.join("") : GAP;
  }
  if (operator === "in" && typeof left === "string" && typeof right === "object" && right && "entries" in right)
    return (right.entries instanceof Map && right.entries.has(left)) || UNKNOWN;
  if (operands.some(isUnknown)) return UNKNOWN;
  if (operator === "typeof") return is(left, "closure") || is(left, "class") ? "function" : typeof left;
  if (/^[=!]==?$/.test(operator)) {
    const isLoose = operator.length === 2;
    if (isLoose && typeof left !== typeof right && (left ?? right) !== left) return UNKNOWN;
    return (isLoose ? (left ?? null) === (right ?? null) : left === right) === operator.startsWith("=");
  }
  if (typeof left !== "number") return UNKNOWN;
  if (operands.length === 1) return operator === "-" ? -left : UNKNOWN;
  if (typeof right !== "number") return UNKNOWN;
  const results = { "+": left + right, "-": left - right, "*": left * right, "<": left < right, ">": left > right };
  return (
    new Map<string, Value>(Object.entries({ ...results, "<=": left <= right, ">=": left >= right })).get(operator) ??
    UNKNOWN
  );
}

/** Calls `each` for every item. For those that are not known it is called once, and may or may not run. */
export async function forItems(
  script: Script,
  source: Value,
  each: (item: Value, place: Value) => Promise<Value>,
): Promise<Value[]> {
  const results: Value[] = [];
  for (const [place, item] of [...spread(source)].entries()) {
    if (item === MORE) await script.fork(() => each(UNKNOWN, UNKNOWN));
    results.push(item === MORE ? MORE : await each(item, results.includes(MORE) ? UNKNOWN : place));
  }
  return results;
}

/** What a method of JavaScript's own gives, in a list of one. Nothing for any other call. */
export async function builtIn(script: Script, { name, of, args }: Call): Promise<[Value] | undefined> {
  const [first, second] = args;
  // `await` leaves no trace, so a promise is its value.
  if (name === "then" || name === "finally") return [await script.invoke(first, [of])];
  if (name === "catch") return [of];
  if (is(of, "closure") && (name === "call" || name === "apply"))
    return [await script.invoke(of, name === "call" ? args.slice(1) : itemsOf(second), first)];
  if (TAKES_CALLBACK.test(name) && is(first, "closure")) return [await iterated(script, name, of, args)];
  if (typeof of === "string") {
    if (/^trim|^toString$/.test(name) && isUnknown(of)) return [of];
    const method: unknown = PURE_ON_TEXT.test(name) && [of, ...args].every(isPlain) && Reflect.get(Object(of), name);
    return [typeof method === "function" && of.length < MAX_LENGTH ? (method.apply(of, args) as Value) : UNKNOWN];
  }
  if (Array.isArray(of)) return [onList(script, name, of, args)];
  return is(of, "outside") && !of.of ? ofGlobal(`${of.name}.${name}`, args) : undefined;
}

async function iterated(script: Script, name: string, of: Value, [callback, start]: Value[]): Promise<Value> {
  let sum = start;
  const results = await forItems(script, of, async (item, place) =>
    name === "reduce" ? (sum = await script.invoke(callback, [sum, item])) : script.invoke(callback, [item, place]),
  );
  if (name === "map") return results;
  if (name === "flatMap") return results.flatMap((each) => (isUnknown(each) ? [MORE] : itemsOf(each)));
  if (name === "reduce") return isWhole(results) ? sum : UNKNOWN;
  const kept = spread(of).flatMap((item, place) => {
    const isKept = truthOf(results[place]);
    return isKept === undefined ? [MORE] : isKept ? [item] : [];
  });
  if (name === "filter") return kept;
  if (!isWhole(kept)) return UNKNOWN;
  return name === "find" ? kept[0] : name === "some" ? kept.length > 0 : kept.length === results.length;
}

function onList(script: Script, name: string, list: Value[], args: Value[]): Value {
  if (name === "push" || name === "unshift") return list[name](...(script.isCertain ? args : [MORE]));
  if (name === "concat") return [list, ...args].flatMap((each) => (is(each, "outside") ? [MORE] : itemsOf(each)));
  if (name === "flat") return list.flatMap(itemsOf);
  if (name === "reverse") return list.reverse();
  if (name === "join") return operate("+", ["", ...list.flatMap((each) => [args[0] ?? ",", each]).slice(1)]);
  if ((name === "includes" || name === "indexOf") && [...list, ...args].every(isPlain)) return list[name](args[0]);
  if (/^(?:pop|shift|splice)$/.test(name)) list.splice(0, list.length, MORE);
  return name === "sort" ? list : UNKNOWN;
}

function ofGlobal(name: string, [first, ...others]: Value[]): [Value] | undefined {
  if (/^(?:Promise\.(?:all|allSettled|resolve)|Object\.freeze)$/.test(name)) return [first];
  if (name === "Object.assign" && is(first, "dict")) return [merged(first, ...others)];
  if (name === "Object.keys") return [keysOf(first)];
  if (name === "Object.values" || name === "Object.entries") {
    const entries = is(first, "dict") ? [...first.entries] : [];
    const items = entries.map((entry) => (name === "Object.values" ? entry[1] : entry));
    return [is(first, "dict") && !first.isOpen ? items : [...items, MORE]];
  }
  if (name !== "Object.fromEntries") return undefined;
  const pairs = spread(first).map((pair): [string, Value] => [textOf(spread(pair)[0]) ?? "", spread(pair)[1]]);
  const known = pairs.filter(([key]) => key !== "");
  return [dictOf(known, known.length < pairs.length)];
}
