/** `undefined` is a value that we cannot work out, such as JSON or the date. */
export type Value = string | number | undefined;

export interface Scope {
  variable(name: string): Value;
  isDefined(name: string): boolean;
  call(name: string, written: string[]): Value;
}

const TOKEN = /\s*(?:"([^"]*)"|'([^']*)'|(\d+)(?![\p{L}_])|([%$]?[\p{L}\p{N}_]+)(\()?|(\|\||&&|[=!<>]=|[^\s]))/uy;
/** From the loosest to the tightest. */
const LEVELS = [["||"], ["&&"], ["==", "!="], ["<", "<=", ">", ">="], ["+", "-"], ["*", "/"]];
/** Nobody writes longer ones, and it bounds the depth of recursion. */
const MAX_EXPRESSION_CHARS = 2000;

export function isTrue(value: Value): boolean {
  return value !== 0 && value !== "";
}

export function evaluate(text: string, scope: Scope): Value {
  const literal = /^\s*(?:"([^"]*)"|'([^']*)')\s*$/.exec(text);
  if (literal || text.length > MAX_EXPRESSION_CHARS) return literal?.[1] ?? literal?.[2];
  let at = 0;
  const peek = (): RegExpExecArray | null => ((TOKEN.lastIndex = at), TOKEN.exec(text));

  function operand(): Value {
    const [token = "", double, single, digits, name, opens, sign] = peek() ?? [];
    at += token.length;
    if (digits) return Number(digits);
    if (name && opens) {
      const list = argumentsAt(text, at);
      at = list?.end ?? text.length;
      return list && (name.startsWith("%") ? builtIn(name, list.values, scope) : scope.call(name, list.values));
    }
    if (name) return scope.isDefined(name) || name.startsWith("$") ? scope.variable(name) : name;
    if (sign === "-") return combine("-", 0, operand());
    if (sign !== "(") return double ?? single;
    const inner = chain(0);
    at += peek()?.[0].length ?? 0;
    return inner;
  }

  function chain(level: number): Value {
    const signs = LEVELS[level];
    if (!signs) return operand();
    let value = chain(level + 1);
    for (let next = peek(); next?.[6] && signs.includes(next[6]); next = peek()) {
      at += next[0].length;
      value = combine(next[6], value, chain(level + 1));
    }
    return value;
  }

  const value = chain(0);
  return peek() ? undefined : value;
}

function combine(sign: string, a: Value, b: Value): Value {
  if (a === undefined || b === undefined) return undefined;
  if (sign === "+") return typeof a === "number" && typeof b === "number" ? a + b : `${a}${b}`;
  const tests: Record<string, boolean> = {
    "||": isTrue(a) || isTrue(b),
    "&&": isTrue(a) && isTrue(b),
    "==": `${a}` === `${b}`,
    "!=": `${a}` !== `${b}`,
    "<": a < b,
    "<=": a <= b,
    ">": a > b,
    ">=": a >= b,
  };
  if (sign in tests) return Number(tests[sign]);
  if (typeof a !== "number" || typeof b !== "number") return undefined;
  return sign === "-" ? a - b : sign === "*" ? a * b : Math.trunc(a / b);
}

export function builtIn(name: string, written: readonly string[], scope: Scope): Value {
  const values = written.map((each) => evaluate(each, scope));
  if (values.includes(undefined)) return undefined;
  const [first = "", second = "", third] = values.map(String);
  const results: Record<string, () => Value> = {
    "%true": () => 1,
    "%false": () => 0,
    "%not": () => Number(!isTrue(values[0])),
    "%newline": () => "\\n",
    "%n": () => "\\n",
    "%string": () => first,
    "%intval": () => parseInt(first, 10) || 0,
    "%upper": () => first.toUpperCase(),
    "%lower": () => first.toLowerCase(),
    "%strlen": () => first.length,
    "%strpos": () => first.indexOf(second),
    "%substr": () => first.slice(Number(second)).slice(0, third === undefined ? undefined : Number(third)),
    "%variable_exists": () => Number(scope.isDefined(first)),
    "%function_exists": () => Number(scope.isDefined(first)),
    "%get_variable_value": () => (scope.isDefined(first) ? scope.variable(first) : ""),
    // Includes start from the including file's folder anyway.
    "%dirpath": () => ".",
  };
  return results[name]?.();
}

/** The arguments of a call, from just after its opening bracket. Nothing if that is never closed. */
export function argumentsAt(text: string, from: number): { values: string[]; end: number } | undefined {
  const values: string[] = [];
  const signs = /"[^"]*"|(?<=[(,=]\s{0,9})'[^']*'|[(),]/g;
  signs.lastIndex = from;
  let [start, depth] = [from, 0];
  for (let match = signs.exec(text); match; match = signs.exec(text)) {
    const [sign] = match;
    if (sign === "(") depth += 1;
    else if (sign === ")" && depth > 0) depth -= 1;
    else if (depth === 0 && sign.length === 1) {
      const value = text.slice(start, match.index).trim();
      if (value || sign === "," || values.length > 0) values.push(value);
      start = signs.lastIndex;
      if (sign === ")") return { values, end: start };
    }
  }
  return undefined;
}

export function unquoted(text: string): string {
  return /^(?:"[^"]*"|'[^']*')$/.test(text) ? text.slice(1, -1) : text;
}
