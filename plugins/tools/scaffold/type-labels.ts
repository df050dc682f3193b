import { simpleName, splitOutsideBrackets } from "../../../core/index.js";
import { containerKind } from "../../notation/index.js";

/** A label nested deeper than this is no type that anyone drew. */
const MAX_DEPTH = 8;
const SCALARS: readonly [RegExp, string][] = [
  [
    /^(?:u?int(?:eger|\d*)|[uif]\d+|u?long|short|byte|float\d*|double|(?:big)?decimal|numeric|number|real|serial)$/,
    "number",
  ],
  [/^(?:string|str|text|(?:var)?char|character|uuid|guid)$/, "string"],
  [/^bool(?:ean)?$/, "boolean"],
  [/^big(?:int|integer)$/, "bigint"],
  [/^(?:void|unit)$/, "void"],
  [/^(?:null|none|nil)$/, "null"],
  [/^undefined$/, "undefined"],
  [/^(?:(?:local|zoned|offset)?date(?:time)?|timestamp|instant)$/, "Date"],
];

/** The names that a type may use, each with the number of type parameters that it takes. */
export type Scope = ReadonlyMap<string, number>;

/** A label of any language as a TypeScript type. Whatever has no sure meaning is `unknown`. */
export function typeFor(label: string | undefined, scope: Scope, depth = 0): string {
  const text = label?.trim() ?? "";
  const inner = (each?: string): string => typeFor(each, scope, depth + 1);
  if (depth > MAX_DEPTH || text === "") return "unknown";
  const arms = text.endsWith("?") ? [text.slice(0, -1), "null"] : splitOutsideBrackets(text, "|");
  if (arms.length > 1) return union(arms.map(inner));
  const element = /^(.+)\[\d*\*?\]$/.exec(text)?.[1] ?? /^\[\](.+)/.exec(text)?.[1];
  if (element) return listOf(inner(element));

  const [, head = "", list = ""] = /^[*&]?([^<[(]+?)[*&]?(?:[<[(](.*)[>\])])?$/.exec(text) ?? [];
  const name = simpleName(head) ?? "";
  const given = splitOutsideBrackets(list, ",");
  const arity = scope.get(name);
  if (arity !== undefined)
    return arity > 0 && given.length === arity ? `${name}<${given.map(inner).join(", ")}>` : name;
  // A drawn class may have taken the name of a built-in one.
  const builtIn = (own: string, ...parts: string[]): string =>
    `${scope.has(own) ? "globalThis." : ""}${own}${parts.length > 0 ? `<${parts.join(", ")}>` : ""}`;
  const [first, second] = [inner(given[0]), inner(given[1])];
  const container = containerKind(name);
  if (container === "list") return /set$/i.test(name) ? builtIn("Set", first) : listOf(first);
  if (container === "map") return builtIn("Map", first, second);
  if (/^(?:option(?:al)?|nullable|maybe)$/i.test(name)) return union([first, "undefined"]);
  if (/promise|task|future|awaitable/i.test(name) && container)
    return builtIn("Promise", given.length > 0 ? first : "void");
  if (container) return first;
  const scalar = SCALARS.find(([pattern]) => pattern.test(name.toLowerCase()))?.[1] ?? "unknown";
  return scalar === "Date" ? builtIn(scalar) : scalar;
}

function union(arms: readonly string[]): string {
  return arms.includes("unknown") ? "unknown" : [...new Set(arms)].join(" | ");
}

function listOf(element: string): string {
  return element.includes(" | ") ? `(${element})[]` : `${element}[]`;
}
