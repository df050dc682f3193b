// Signs of a file in mid-edit that a parser reads past. They need no tree, so any language can look for them.

const CONFLICT_MARKER = /^(?:<{7}|>{7})(?: |\r?$)/m;
/** An unclosed comment runs to the end of the file, or of the next comment, and hides the code on the way. */
const UNCLOSED_COMMENT = /^[ \t]*\/\*(?:(?!\*\/)[^])*?(?:\n[ \t]*\/\*|$(?![^]))/m;
/** Where comments nest, one that is opened in another is well formed. */
const UNCLOSED_LAST_COMMENT = /^[ \t]*\/\*(?:(?!\*\/|\/\*)[^])*?$(?![^])/m;
/** A name is a valid statement in most languages, but nobody ends a file with one and no line break. */
const HALF_TYPED = /^[ \t]*(?!(?:end|pass|return|raise|break|continue|__END__)$)[\p{L}_$@][\p{L}\p{N}_$.]*[ \t]*$/u;

export function isInMidEdit(text: string, comments?: "flat" | "nested"): boolean {
  const unclosed = comments && (comments === "flat" ? UNCLOSED_COMMENT : UNCLOSED_LAST_COMMENT);
  return CONFLICT_MARKER.test(text) || unclosed?.test(text) || HALF_TYPED.test(text.slice(text.lastIndexOf("\n") + 1));
}
