// A label keeps the length of its source, so markup is overwritten and never cut out.

const NAME_SIGN = /[\p{L}\p{M}\p{N}_$./-]/u;
/** Stands for an escaped sign of a name until the whole name is blanked. */
const ESCAPED = "\0";
const NAME_RUN = /[\p{L}\p{M}\p{N}_$./\0-]+/gu;

/** An address is no path of the project. */
export const URL_IN_TEXT = String.raw`\b(?:https?|ftp|wss?)://[^\s<>"'\x60\\|)\]]*`;

export function blank(markup: string): string {
  return " ".repeat(markup.length);
}

export function lineBreak(markup: string): string {
  return "\n".padEnd(markup.length);
}

/** What overwrites an escape that draws `sign`. Pass the whole text to `withoutBrokenNames` afterwards. */
export function blankEscape(escape: string, sign: string): string {
  return (NAME_SIGN.test(sign) ? ESCAPED : " ").repeat(escape.length);
}

/** The halves of a name with an escape in it would pass for names of their own. */
export function withoutBrokenNames(text: string): string {
  return text.includes(ESCAPED) ? text.replace(NAME_RUN, (run) => (run.includes(ESCAPED) ? blank(run) : run)) : text;
}

export function hasWords(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text);
}
