import { wordsOf } from "../../../core/index.js";

/** Reduces a type as written to its name, joined by dots. */
export type TypeNamer = (written: string) => string | undefined;

/** A type as written, reduced to its name: `Map.Entry<K, V>?` gives `Map.Entry`, and `a::B` or `a\B` gives `a.B`. */
export function plainName(written: string): string {
  let depth = 0;
  let name = "";
  for (const piece of written.split(/([-=]>|[<>])/)) {
    if (piece === "<") depth++;
    else if (piece === ">") depth--;
    else if (depth === 0) name += piece;
  }
  return name
    .replace(/[\s?]/g, "")
    .split(/::|[.\\]/)
    .filter(Boolean)
    .join(".");
}

/** `shop.Cart` gives `Cart`. */
export function lastName(name = ""): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

/** A list of names, written as one string. */
export function words(list = ""): string[] {
  return list.match(/\S+/g) ?? [];
}

export function oneOfWords(list: string): (name: string) => boolean {
  const names = new Set(words(list));
  return (name) => names.has(name);
}

/** Library bases that all have these members. `from` is their package, for names that other libraries use too. */
export function basesWith(list: string, members: string, from?: string): Record<string, string[]> {
  return Object.fromEntries(words(list).map((name) => [from ? `${from}.${name}` : name, words(members)]));
}

/** A test for the methods of a large library, by the words that their names begin and end with. New releases keep to those. */
export function namedWith(firstWords: string, lastWords = ""): (method: string) => boolean {
  const [isFirst, isLast] = [oneOfWords(firstWords), oneOfWords(lastWords)];
  return (method) => {
    const parts = wordsOf(method);
    return isFirst(parts[0] ?? "") || isLast(parts.at(-1) ?? "");
  };
}
