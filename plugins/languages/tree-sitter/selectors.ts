import { memo } from "../../../core/index.js";
import type { ByNodeType, Reader, SyntaxNode } from "./syntax-node.js";
import { words } from "./type-names.js";

/**
 * A path down from a node, as steps with spaces between them: `body: * name:`. It stands in for tree-sitter's queries,
 * since compiling one of those takes longer than most checks do.
 *
 * - `name:` finds what fills a field, `a,b` the children of these types, and `name:a` what is both.
 * - `*` is every child, `0` the first, `-1` the last, and `1..` all but the first. `'='` is a keyword or a sign.
 * - `..` is the parent, `.` the node itself, and `.a` the node if it is of that type.
 * - `<` and `>` are whatever stands just before it and just after it.
 * - `a | b` is the first path that finds anything, and `a + b` is both. `|` binds tighter.
 */
export type Selector = string;

/** What a table says of each type of node. A key may list several types, with spaces between them. */
export type Rows<Row> = Readonly<Record<string, Row>>;

/** Adds what it finds to one list, since a list for each step costs a tenth of the whole extraction. */
type Search = (node: SyntaxNode, found: SyntaxNode[]) => void;

export function findAll(node: SyntaxNode | undefined, selector: Selector | undefined): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  if (node && selector) searchFor(selector)(node, found);
  return found;
}

export function find(node: SyntaxNode | undefined, selector: Selector | undefined): SyntaxNode | undefined {
  return findAll(node, selector)[0];
}

export function textsOf(node: SyntaxNode | undefined, selector: Selector | undefined): string[] {
  return findAll(node, selector).map(({ text }) => text);
}

/** Turns each row into its reader, once for each type of node that its key lists. */
export function readersOf<Row, Result>(
  rows: Rows<Row> | undefined,
  read: (row: Row, node: SyntaxNode) => Result,
): ByNodeType<Result> {
  const entries = Object.entries(rows ?? {});
  return Object.fromEntries(
    entries.flatMap(([types, row]) => words(types).map((type) => [type, (node: SyntaxNode) => read(row, node)])),
  );
}

const searchFor = memo((selector: Selector): Search => {
  const choices = selector.split(/\s+\+\s+/).map((choice) => choice.split(/\s+\|\s+/).map(pathOf));
  return (node, found) => {
    for (const paths of choices) {
      const before = found.length;
      for (const path of paths) if (found.length === before) path(node, found);
    }
  };
});

function pathOf(path: string): Search {
  return words(path).reduceRight<Search>(
    (next, step) => stepOf(step, next),
    (node, found) => found.push(node),
  );
}

function stepOf(step: string, next: Search): Search {
  const toOne =
    (pick: Reader<SyntaxNode | undefined>): Search =>
    (node, found) => {
      const picked = pick(node);
      if (picked) next(picked, found);
    };
  const toEach =
    (test: Reader<boolean>): Search =>
    (node, found) => {
      for (const part of node.parts) if (test(part)) next(part, found);
    };
  if (step === "*") return toEach(({ isNamed }) => isNamed);
  if (step === "<" || step === ">") return toOne((node) => node.parent?.parts[node.index + (step === "<" ? -1 : 1)]);
  if (step === "..") return toOne(({ parent }) => parent);
  if (/^-?\d+$/.test(step)) return toOne(({ children }) => children.at(Number(step)));
  if (step === "1..") return (node, found) => node.children.slice(1).forEach((child) => next(child, found));
  const signs = step.startsWith("'") && step.slice(1, -1).split("','");
  if (signs) return toEach(({ type }) => signs.includes(type));
  const [, isSelf, field, list = ""] = /^(?:(\.)|(\w+):)?(.*)/.exec(step) ?? [];
  const types = list.split(",").filter(Boolean);
  const fits = ({ type }: SyntaxNode): boolean => types.length === 0 || types.includes(type);
  if (isSelf) return toOne((node) => (fits(node) ? node : undefined));
  if (!field) return toEach((part) => part.isNamed && fits(part));
  // A field may hold a keyword, such as `this`, and also the commas of its list.
  return toEach((part) => part.field === field && part.type !== "," && fits(part));
}
