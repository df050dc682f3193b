import type { CallValue, SourceValue } from "../../../core/index.js";

/** An annotation is a class, so it starts with a capital, unlike a tag such as `@var`. */
const START = /(?<![\w@])@\\?\p{Lu}/gu;
const TOKEN = /[\s*]*("(?:[^"]|"")*"|-?\d+(?:\.\d+)?(?![\w\\])|@?[\p{L}\p{N}_\\]+(?:::\w+)?|[^\s*])/uy;
const CONSTANTS = new Map<string, boolean | null>([
  ["true", true],
  ["false", false],
  ["null", null],
]);

/** The annotations of a doc comment, such as `@ORM\Column(type="string")`, as the attributes that they stand for. */
export function annotationsIn(comment: string, line: number): CallValue[] {
  let at = 0;
  function peek(): string {
    TOKEN.lastIndex = at;
    return TOKEN.exec(comment)?.[1] ?? "";
  }
  function next(): string {
    const token = peek();
    at = token ? TOKEN.lastIndex : comment.length;
    return token;
  }
  const dotted = (name: string): string => name.replace(/^@?\\?|::class$/g, "").replace(/::|\\/g, ".");

  function itemsUpTo(end: string): Pick<CallValue, "args" | "named"> {
    const [args, pairs]: [SourceValue[], [string, SourceValue][]] = [[], []];
    while (peek() !== end && peek() !== "") {
      const item = value();
      const key = item.kind === "name" ? item.name : item.kind === "literal" ? String(item.value) : undefined;
      if (key !== undefined && /^[=:]$/.test(peek()) && next()) pairs.push([key, value()]);
      else args.push(item);
      if (peek() === ",") next();
    }
    next();
    return { args, named: Object.fromEntries(pairs) };
  }

  function annotation(token: string): CallValue {
    const hasArguments = /^[ \t]*\(/.test(comment.slice(at)) && next();
    return { kind: "call", line, name: dotted(token), ...(hasArguments ? itemsUpTo(")") : { args: [], named: {} }) };
  }

  function value(): SourceValue {
    const token = next();
    if (token.startsWith("@")) return annotation(token);
    if (token.startsWith('"')) return { kind: "literal", line, value: token.slice(1, -1).replaceAll('""', '"') };
    if (/^-?\d/.test(token)) return { kind: "literal", line, value: Number(token) };
    if (token === "{") {
      const { args, named } = itemsUpTo("}");
      return Object.keys(named).length > 0
        ? { kind: "record", line, entries: named }
        : { kind: "list", line, items: args };
    }
    const constant = CONSTANTS.get(token.toLowerCase());
    if (constant !== undefined) return { kind: "literal", line, value: constant };
    return /^[\p{L}_\\]/u.test(token)
      ? { kind: "name", line, name: dotted(token) }
      : { kind: "unknown", line, parts: [] };
  }

  const found: CallValue[] = [];
  for (const { index } of comment.matchAll(START)) {
    if (index < at) continue;
    at = index;
    found.push(annotation(next()));
  }
  return found;
}
