import { decodeEntities } from "@mermaid-js/core/text";
import { type Member, readMember, type Span } from "../../../../core/index.js";
import { withAngleBrackets } from "./labels.js";
import type { Source } from "./reader.js";

/** `$` is static and `*` abstract. It stands right after a method's brackets, or ends the line. */
const CLASSIFIER = /(?<=\))[$*](?=[^)]*$)|[$*]$/;
const ESCAPE_OR_CHARACTER = /#\w+;|&#?\w+;|[^]/g;

/** Reads one line of a class. Gives nothing for decoration. */
export function memberAt({ text, rangeOf }: Source, span: Span): Member | undefined {
  const written = text.slice(span.start, span.end);
  const classifier = CLASSIFIER.exec(written)?.[0];
  const bare = written.replace(CLASSIFIER, " ");
  // A tilde at the start is the sign for package visibility.
  const { plain, offsets } = unescaped(bare.slice(0, 1) + withAngleBrackets(bare.slice(1)));
  const inSource = (offset: number): number => span.start + (offsets[offset] ?? written.length);
  const member = readMember(plain, ({ start, end }) => rangeOf({ start: inSource(start), end: inSource(end) }));
  return (
    member && {
      ...member,
      ...(classifier === "$" && { isStatic: true }),
      ...(classifier === "*" && { isAbstract: true }),
      range: rangeOf(span),
    }
  );
}

/** The text with `#lt;` and `&lt;` decoded, and for each of its characters the offset that it came from. */
export function unescaped(written: string): { plain: string; offsets: number[] } {
  let plain = "";
  const offsets: number[] = [];
  for (const { 0: token, index } of written.matchAll(ESCAPE_OR_CHARACTER)) {
    const decoded = token.length === 1 ? token : decodeEscape(token);
    plain += decoded;
    for (let unit = 0; unit < decoded.length; unit += 1) offsets.push(decoded === token ? index + unit : index);
  }
  return { plain, offsets };
}

function decodeEscape(escape: string): string {
  const reference = escape.replace(/^#(?=\d+;)/, "&#").replace(/^#/, "&");
  const decoded = decodeEntities(reference);
  // `#count;` is a protected field, not an escape.
  return decoded.endsWith(";") && decoded !== ";" ? escape : decoded;
}
