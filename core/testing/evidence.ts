import type { FileFacts, MemberFacts } from "../model/code.js";
import { fold } from "../model/names.js";
import type { Schema } from "../model/schema.js";

/** A name that the checker may take as proof of something. */
interface Evidence {
  role: string;
  name: string;
  line?: number;
  /** The language gives it, so its line need not spell it. */
  isImplied?: boolean;
}

export function evidenceIn({ types, members = [], imports = [], mentions = [] }: FileFacts): Evidence[] {
  const everyMention = [...mentions, ...types.flatMap((type) => type.mentions ?? [])];
  return [
    ...types.map(({ name, line }) => ({ role: "type", name, line, isImplied: name === "default" })),
    ...types
      .flatMap(({ heritage }) => heritage ?? [])
      .map(({ name, line }) => ({ role: "base", name: name.slice(name.lastIndexOf(".") + 1), line })),
    ...[...members, ...types.flatMap((type) => type.members)].flatMap(evidenceInMember),
    ...imports.map(({ specifier, line }) => ({ role: "import", name: specifier, line, isImplied: true })),
    ...everyMention.map((name) => ({ role: "mention", name })),
  ];
}

function evidenceInMember({ name, kind, line, calls = [] }: MemberFacts): Evidence[] {
  return [
    { role: kind, name, line, isImplied: kind === "constructor" },
    ...calls.map((call) => ({ role: "call", name: call.name, line: call.line, isImplied: call.isConstruction })),
  ];
}

/** The tables and columns that one file gave. A later migration may have renamed them. */
export function evidenceInSchemas(schemas: readonly Schema[], path: string): Evidence[] {
  const tables = schemas.flatMap((schema) => schema.tables);
  const items = [
    ...tables.map((table) => ({ role: "table", ...table })),
    ...tables.flatMap(({ columns }) => columns.map((column) => ({ role: "column", ...column }))),
  ];
  return items
    .filter(({ location }) => location.path === path)
    .map(({ role, name, location }) => ({ role, name, line: location.line, isImplied: true }));
}

/** Findings send people to these lines. */
export function lineFaults(evidence: readonly Evidence[], text: string): string[] {
  const lines = text.split("\n").map(fold);
  return evidence.flatMap(({ role, name, line, isImplied }) => {
    if (line === undefined) return [];
    const written = lines[line - 1];
    const isRight = written !== undefined && (isImplied || !/\p{L}/u.test(name) || written.includes(fold(name)));
    return isRight ? [] : [`the ${role} "${name}" is not on line ${line}`];
  });
}

export function decoyFaults(evidence: readonly Evidence[], decoys: readonly string[]): string[] {
  return evidence
    .filter(({ name }) => decoys.includes(name))
    .map(({ role, name }) => `the ${role} "${name}" was taken from a comment or a string`);
}
