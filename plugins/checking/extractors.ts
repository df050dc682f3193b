import { type Extractor, IDENTIFIER, lazy, wordsOf } from "../../core/index.js";

/** Addresses and routes are full of words that code once had, and they belong to whoever answers them. */
const ADDRESS =
  /\w+:\/\/\S+|(?<![\w.)\]*}])\/[\w{:$][^\s"'(),]*|\b(?:GET|POST|PUT|PATCH|DELETE)\s+\S*\/\S*|(?<!\S)\S+@\S+\.\w+/g;

const ENDINGS =
  "[cm]?[jt]sx?|py|java|kts?|cs|go|rs|php|rb|cc|[ch](?:pp|xx)?|swift|dart|scala|exs?|lua|vue|svelte|astro|razor|sh|sql|prisma|proto|tf|json|ya?ml|toml|xml|html|s?css|md";

const patterns = lazy(() => ({
  // What stands before a name, the name, and whether it is called.
  symbol: new RegExp(
    String.raw`(?<![\p{L}\p{M}\p{N}_$])(?:(?<=(${IDENTIFIER})(?:\(\))?(?:\.|::|#|->)))?(${IDENTIFIER})(\((?!s\)))?`,
    "gu",
  ),
  path: new RegExp(
    String.raw`(?<![\p{L}\p{N}_./*{}$<>-])(?:(?:[\p{L}\p{N}_.@[\]-]{1,255}/)*[\p{L}\p{N}_][\p{L}\p{N}_.-]*\.(?:${ENDINGS})(?![\p{L}\p{N}_(]|\.\w)|(?:[\w.@-]+/)+(?:[\w-]+(?![\w./*{-])|(?![\w.*{<[])))`,
    "gu",
  ),
}));

const withoutAddresses = (text: string): string => text.replace(ADDRESS, ({ length }) => " ".repeat(length));

/** `OrderService`, `max_frames`, `parse()`, `Cart.total`. A plain word is one only if it is all of a box's name. */
const symbols: Extractor = {
  name: "symbols",
  *extract({ text, role }) {
    for (const { 1: owner, 2: name = "", 3: call, index: start } of withoutAddresses(text).matchAll(
      patterns().symbol,
    )) {
      // Chinese and Japanese have no spaces, so a name may stand right against the prose.
      const [part] = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u.test(name)
        ? name.matchAll(/[A-Za-z_$][\w$]*/g)
        : [];
      const [word, at] = part ? [part[0], start + part.index] : [name, start];
      const isCompound = wordsOf(word).length > 1 && /\p{L}_+\p{L}|\p{Ll}\d*\p{Lu}|\p{Lu}{2}\p{Ll}{2}/u.test(word);
      const isMember = owner !== undefined && /^\p{Lu}.*\p{Ll}/u.test(owner);
      const isWhole = role === "name" && /^\p{Lu}\p{Ll}/u.test(word) && text.replace(/^\s*\w*\s*:|["\s]/g, "") === word;
      const kind =
        call && name.endsWith(word) ? "call" : isCompound ? "symbol" : isMember || isWhole ? "word" : undefined;
      if (kind) yield { kind, text: word, start: at, owner };
    }
  },
};

/** `api/routes.py`, `main.go`, `src/billing/`. */
const paths: Extractor = {
  name: "paths",
  *extract({ text }) {
    for (const { 0: path, index: start } of withoutAddresses(text).matchAll(patterns().path)) {
      // `OrderService/CartService` and `save()/load()` are lists.
      if (/\.\w+$/.test(path) || !/(?:^|\/)[\w-]*(?:[a-z][A-Z]|[a-z]_[a-z])[\w-]*\/[\w-]+$/.test(path))
        yield { kind: "path", text: path, start };
    }
  },
};

export const builtInExtractors: readonly Extractor[] = [symbols, paths];
