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

/** A list of names, written as one string. */
export function words(list: string): string[] {
  return list.trim().split(/\s+/);
}

export function oneOfWords(list: string): (name: string) => boolean {
  const names = new Set(words(list));
  return (name) => names.has(name);
}

/** Library bases that bring no member of their own. */
export function emptyBases(list: string): Record<string, string[]> {
  return Object.fromEntries(words(list).map((name) => [name, []]));
}
