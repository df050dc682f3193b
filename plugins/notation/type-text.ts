import { IDENTIFIER } from "../../core/index.js";

/** These say when or whether there is a value, not what it is. */
const WRAPPERS =
  /^(?:optional|option|nullable|maybe|promise|task|valuetask|(?:completable)?future|awaitable|box|a?rc|(?:ref)?cell|mutex|rwlock|(?:shared|unique|weak)_ptr|mapped|final|classvar|readonly|lazy)$/;
const LISTS =
  /^(?:i?(?:readonly|mutable|array|linked|hash|tree|sorted|frozen|immutable)*(?:list|set|collection|array)|vec(?:tor|deque)?|i?enumerable|iterable|sequence|seq|slice|deque|queue)$/;
const MAPS =
  /^(?:i?(?:readonly|mutable|linked|hash|tree|sorted|concurrent|unordered_?|btree|default|ordered)*(?:map(?:ping)?|dict(?:ionary)?)|record)$/;
const TOKEN = new RegExp(String.raw`${IDENTIFIER}(?:(?:\.|::|\\)${IDENTIFIER})*|\[[\d,.]*\]|[<[(]|[>\])]|[,|]`, "gu");

/** What a generic type of this simple name is in any language, if it only holds other types. */
export function containerKind(name: string): "wrapper" | "list" | "map" | undefined {
  const lower = name.toLowerCase();
  return WRAPPERS.test(lower) ? "wrapper" : LISTS.test(lower) ? "list" : MAPS.test(lower) ? "map" : undefined;
}

export interface TypeReference {
  /** Joined by dots. */
  name: string;
  multiplicity: "1" | "0..1" | "*";
  /** It is the type of the value itself, with at most a pointer or an optional around it. */
  isDirect: boolean;
}

/** The names in a type as any language writes it, seen through collections and optionals. A function type has none. */
export function referencesIn(type: string): TypeReference[] {
  if (/=>|->|\bfunc\b|[{}]|\b(?:Callable|Func|Action|Fn\w*|typeof|keyof)\b/.test(type)) return [];
  const isOptional = /\?|\b(?:null|undefined|None|nil|Option(?:al)?|Nullable|Maybe)\b/.test(type);
  const isArray = /\[[\d,.]*\]|^&?\[|^map\[/.test(type);
  const references: TypeReference[] = [];
  const around: ReturnType<typeof containerKind>[] = [];
  let last = "";
  for (const [token] of type.matchAll(TOKEN)) {
    if (/^[<[(]$/.test(token)) around.push(last ? containerKind(last) : "wrapper");
    else if (/^[>\])]$/.test(token)) around.pop();
    const name = /^[[<(>\]),|]/.test(token) ? "" : token.replace(/::|\\/g, ".");
    last = name.replace(/.*\./, "");
    if (!name) continue;
    const isMany = isArray || around.includes("list") || around.includes("map");
    references.push({
      name,
      multiplicity: isMany ? "*" : isOptional ? "0..1" : "1",
      isDirect: !isMany && around.every((kind) => kind === "wrapper"),
    });
  }
  return references;
}
