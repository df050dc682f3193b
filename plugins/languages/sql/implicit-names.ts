// What PostgreSQL and MySQL call a constraint that was given no name.
import { type Constraint, memo, type Table } from "../../../core/index.js";
import { columnsIn, termsOf } from "./expression.js";

export const POSTGRES_NAME_BYTES = 63;

export type ConstraintKind = "primary" | "unique" | "index" | "foreign" | "check";
type Namer = "postgres" | "mysql";
type Names = Record<Namer, string>;

const LABELS = { primary: "pkey", unique: "key", index: "idx", foreign: "fkey", check: "check" };

/** The longer of the two parts gives way, until the name fits. */
export function postgresName(table: string, columns: readonly string[], label: string): string {
  const parts = [table, columns.join("_")].filter(Boolean).map((part) => Buffer.from(part));
  let [first = 0, second = 0] = parts.map(({ length }) => length);
  while (first + second > POSTGRES_NAME_BYTES - label.length - parts.length) {
    if (first > second) first -= 1;
    else second -= 1;
  }
  const cut = parts.map((part, index) => part.toString("utf8", 0, index ? second : first).replace(/\uFFFD$/, ""));
  return [...cut, label].join("_");
}

/** What a name is made of. `parts` are columns or expressions, and `columns` all that the table has. */
export interface Subject {
  kind: ConstraintKind;
  table: string;
  columns: readonly string[];
  parts: readonly string[];
}

/** The first name that the database would try and that is not taken. */
export function implicitName(subject: Subject, namer: Namer, isTaken: (name: string) => boolean): string {
  const candidate = candidatesFor(subject, namer);
  let count = 1;
  while (isTaken(candidate(count))) count += 1;
  return candidate(count);
}

function candidatesFor(subject: Subject, namer: Namer): (count: number) => string {
  if (namer === "mysql") return (count) => mysqlCandidate(subject, count);
  const words = postgresWords(subject);
  // Only a label's length decides what is cut.
  const stemFor = memo((length: number) => postgresName(subject.table, words, " ".repeat(length)).slice(0, -length));
  return (count) => {
    const label = `${LABELS[subject.kind]}${count > 1 ? count - 1 : ""}`;
    return stemFor(label.length) + label;
  };
}

function postgresWords({ kind, columns, parts }: Subject): string[] {
  if (kind === "primary") return [];
  if (kind === "check") {
    const used = columnsIn(parts[0] ?? "", columns);
    return used.length === 1 ? used : [];
  }
  return parts.map((part) => {
    const [first, second] = termsOf(part.replace(/^\(+/, ""), columns);
    return columns.includes(part) || !second ? part : second.text === "(" ? (first?.text.toLowerCase() ?? "") : "expr";
  });
}

function mysqlCandidate({ kind, table, columns, parts: [first = ""] }: Subject, count: number): string {
  if (kind === "foreign" || kind === "check") return `${table}_${kind === "check" ? "chk" : "ibfk"}_${count}`;
  const stem = kind === "primary" ? "PRIMARY" : columns.includes(first) ? first : "functional_index";
  return count > 1 ? `${stem}_${count}` : stem;
}

/** As they were made up. They stay when a table or a column is renamed. */
const madeUp = new WeakMap<Constraint, Names>();

function unnamedIn(table: Table): [Constraint, Subject][] {
  const columns = table.columns.map(({ name }) => name);
  const entry = (each: Constraint, kind: ConstraintKind, parts: string[]): [Constraint, Subject] => [
    each,
    { kind, table: table.name, columns, parts },
  ];
  return [
    ...(table.primaryKeyConstraint ? [entry(table.primaryKeyConstraint, "primary", [])] : []),
    ...table.indexes.map((each) => entry(each, each.isUnique && !each.isStandalone ? "unique" : "index", each.columns)),
    ...table.foreignKeys.map((each) => entry(each, "foreign", each.columns)),
    ...(table.checks ?? []).map((each) => entry(each, "check", [each.expression])),
  ].filter(([{ name }]) => !name);
}

/** Gives out names that are not among `taken`, and none twice. */
function namesBeside(taken: readonly Names[]): (subject: Subject) => Names {
  const giverFor = (namer: Namer): ((subject: Subject) => string) => {
    const used = new Set(taken.map((each) => each[namer]));
    // Each series of numbered names goes on from where it had got to.
    const reached = new Map<string, number>();
    return (subject) => {
      const candidate = candidatesFor(subject, namer);
      const series = `${subject.kind} ${candidate(1)}`;
      let count = reached.get(series) ?? 1;
      while (used.has(candidate(count))) count += 1;
      reached.set(series, count);
      used.add(candidate(count));
      return candidate(count);
    };
  };
  const [postgres, mysql] = [giverFor("postgres"), giverFor("mysql")];
  return (subject) => ({ postgres: postgres(subject), mysql: mysql(subject) });
}

/** Remembers the names of the constraints that the table has gained. */
export function nameNewConstraints(table: Table): void {
  const unnamed = unnamedIn(table);
  const namesFor = namesBeside(unnamed.flatMap(([each]) => madeUp.get(each) ?? []));
  for (const [each, subject] of unnamed) if (!madeUp.has(each)) madeUp.set(each, namesFor(subject));
}

/** MySQL's numbered names follow their table, even where they were written out. */
export function followRename(table: Table, oldName: string, mayBeMysql: boolean): void {
  for (const each of [...table.foreignKeys, ...(table.checks ?? [])]) {
    const [, stem, ending = ""] = /^(.*)(_(?:ibfk|chk)_\d+)$/s.exec(each.name ?? "") ?? [];
    if (mayBeMysql && stem === oldName) each.name = table.name + ending;
    const names = madeUp.get(each);
    if (names) names.mysql = table.name + names.mysql.slice(oldName.length);
  }
}

/** Writes down each name that creating the table anew would not give. */
export function stateImplicitNames(table: Table): void {
  const namesFor = namesBeside([]);
  for (const [each, subject] of unnamedIn(table)) {
    const fresh = namesFor(subject);
    const stale = Object.entries(madeUp.get(each) ?? {}).filter(([namer, name]) => fresh[namer as Namer] !== name);
    if (stale.length > 0) each.implicitNames = Object.fromEntries(stale);
  }
}

export function isCalled(constraint: Constraint, name: string): boolean {
  const names = constraint.name ? [constraint.name] : Object.values(madeUp.get(constraint) ?? {});
  return names.some((each) => each.toLowerCase() === name.toLowerCase());
}
