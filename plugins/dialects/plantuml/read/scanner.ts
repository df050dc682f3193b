import { lazy, type Span } from "../../../../core/index.js";
import type { Line } from "../preprocessor/line.js";

/** A piece of a statement. */
export interface Token extends Span {
  text: string;
}

/** A name in any of its spellings: `Cart`, `"Shopping cart"`, `[Cart]`, `(Pay)`, `:Buyer:`, `() Api`. */
export interface Name extends Token {
  /** The sign that opens it; empty if it is bare. */
  bracket: string;
  /** With its brackets. */
  outer: Span;
}

export const QUOTED = String.raw`["“”«»](?:[^"“”«»]|""[^"]+"")+["“”«»]`;
export const STEREOTYPE = String.raw`<<(?:[^<>]|<[^<>]*>)*>>`;
export const COLOUR = String.raw`##?(?:\[\w+\])?[\w#;:.|/\\-]*(?<![:.-])`;
export const URL = String.raw`\[\[.*?\]\]`;

/** Takes the brackets off a name. */
export function nameIn({ text, start, end }: Token): Name {
  const outer = { start, end };
  const [, opening = "", inner = text] =
    /^(\(\)\s*["“]?)(.*?)["”]?$/.exec(text) ?? /^(["“”«»[(:])(.*)["“”«»\]):]\/?$/.exec(text) ?? [];
  const bracket = opening.startsWith("()") ? "()" : opening.replace(/[“”«»]/, '"');
  return { text: inner, start: start + opening.length, end: start + opening.length + inner.length, bracket, outer };
}

/**
 * A pattern for `tokensOf`, in any letter case, as it is for a text. Unicode's letters in any case take longer to compile than
 * most diagrams take to read, so plain text gets their plain part.
 */
export function caselessPattern(source: string): (text: string) => RegExp {
  const whole = lazy(() => new RegExp(source, "diu"));
  const plain = new RegExp(source.replaceAll(String.raw`\p{L}\p{M}\p{N}`, String.raw`a-z\d`), "diu");
  return (text) => (/^[\t -~]*$/.test(text) ? plain : whole());
}

/** The named groups of a pattern with the `d` flag, with their places. */
export function tokensOf(pattern: RegExp, text: string): Partial<Record<string, Token>> | undefined {
  const match = pattern.exec(text);
  if (!match) return undefined;
  const tokens: Partial<Record<string, Token>> = {};
  for (const [name, place] of Object.entries(match.indices?.groups ?? {})) {
    if (place) tokens[name] = { text: text.slice(...place), start: place[0], end: place[1] };
  }
  return tokens;
}

/** Reads one statement from left to right. Patterns need the `y` flag. */
export class Scanner {
  #at = 0;

  constructor(readonly line: Line) {}

  get isDone(): boolean {
    return this.#at >= this.line.text.length;
  }

  take(pattern: RegExp): Token | undefined {
    const { text } = this.line;
    pattern.lastIndex = this.#at;
    const [found] = pattern.exec(text) ?? [];
    return found ? this.#advance(found) : undefined;
  }

  /** Takes `<…>`, however deeply it nests. */
  takeTypeArguments(): Token | undefined {
    const rest = this.line.text.slice(this.#at);
    if (!/^<(?!<)/.test(rest)) return undefined;
    let depth = 0;
    for (const { 0: sign, index } of rest.matchAll(/[=-]>|[<>]/g)) {
      if (sign === "<") depth += 1;
      else if (sign === ">" && --depth === 0) return this.#advance(rest.slice(0, index + 1));
    }
    return undefined;
  }

  #advance(text: string): Token {
    const token = { text, start: this.#at, end: this.#at + text.length };
    for (this.#at = token.end; /\s/.test(this.line.text.charAt(this.#at));) this.#at += 1;
    return token;
  }
}
