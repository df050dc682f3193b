import { type Codebase, type CodeType, tableKey } from "../../../core/index.js";

/** Annotations stand above a declaration. */
const LINES_ABOVE = 5;

/**
 * Whether the strings of a model class hold a name: `ForeignKey("teams.id")`, `@Column(name = "e_mail")`. That is how
 * an ORM maps what the class calls otherwise. It proves nothing, but leaves a claim open.
 */
export function isQuotedIn(code: Codebase, { parts }: CodeType, name: string): boolean {
  return parts.some(({ facts, file }) => {
    const next = file.facts.types.find(({ line, outer }) => line > facts.line && outer === facts.outer);
    const lines = (code.readText(file.path) ?? "")
      .split(/\r\n?|\n/)
      .slice(Math.max(0, facts.line - LINES_ABOVE), next?.line);
    const strings = lines
      .flatMap((line) => line.match(/"[^"]*"|'[^']*'/g) ?? [])
      .filter((text) => !/\s\w+\s\w+\s/.test(text));
    return strings.flatMap((text) => text.match(/\w+/g) ?? []).some((word) => tableKey(word) === tableKey(name));
  });
}
