import { decodeEntities } from "@mermaid-js/core/text";
import { type Member, readMember, type Span } from "../../../../core/index.js";
import { withoutKeys } from "../../../notation/keys.js";
import { withAngleBrackets } from "./labels.js";
import type { Source } from "./reader.js";

/** `$` is static and `*` abstract. Mermaid wants it in the first two places, and people also put it beside the name. */
const CLASSIFIER = new RegExp(
  [
    String.raw`(?<=\)\s?)[$*](?=[^)]*$)`,
    String.raw`[$*]$`,
    // `prices$: Observable` is how streams are named.
    String.raw`(?:\*|\$(?![^$]*(?:Observable|Subject)))(?=\s?(?::(?!:)|\((?![*&])))(?<=^[^(:]{0,200}[\p{L}\p{N}_]\s?.)`,
    // `$name` is PHP's variable.
    String.raw`(?<=^[-+#~]?\s?)(?:\*(?=\s?[-+#~]?\p{L}[^*]*$)|\$(?=[-+#~\s]))`,
  ].join("|"),
  "u",
);
const ESCAPE_OR_CHARACTER = /#\w+;|&#?\w+;|[^]/g;

/** Reads one line of a class. Gives nothing for decoration. */
export function memberAt({ text, rangeOf }: Source, span: Span): Member | undefined {
  const written = text.slice(span.start, span.end);
  const classifier = CLASSIFIER.exec(written)?.[0];
  // A blank between a name and its brackets would make a remark of the method, so there the two change places.
  const bare = written
    .replace(CLASSIFIER, "\0")
    .replace(/\0\s?\(/, (gap) => "(".padEnd(gap.length))
    .replace("\0", " ");
  // A tilde at the start is the sign for package visibility.
  const { plain, offsets } = unescaped(bare.slice(0, 1) + withAngleBrackets(bare.slice(1)));
  const inSource = (offset: number): number => span.start + (offsets[offset] ?? written.length);
  const { rest, keys } = withoutKeys(plain);
  const member = readMember(rest, ({ start, end }) => rangeOf({ start: inSource(start), end: inSource(end) }));
  return (
    member && {
      ...member,
      ...(keys && { keys }),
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
