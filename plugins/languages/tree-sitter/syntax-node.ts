/** What the nodes of one file share. */
export interface Source {
  text: string;
  lineAt(offset: number): number;
}

const NO_PARTS: readonly SyntaxNode[] = [];

/** One node of a syntax tree, in plain JavaScript: walking it never crosses into wasm, and nothing needs freeing. */
export class SyntaxNode {
  /** Everything directly below it, in source order, with keywords, punctuation and comments. */
  parts: readonly SyntaxNode[] = NO_PARTS;

  constructor(
    readonly source: Source,
    readonly parent: SyntaxNode | undefined,
    /** The grammar's name for it. A keyword's or a sign's type is its text. `ERROR` could not be parsed. */
    readonly type: string,
    /** The field of its parent that it fills. */
    readonly field: string | undefined,
    /** False for keywords, punctuation and comments. */
    readonly isNamed: boolean,
    readonly start: number,
    readonly end: number,
    /** Its place among its parent's parts. */
    readonly index: number,
  ) {}

  get text(): string {
    return this.source.text.slice(this.start, this.end);
  }

  /** Its text on one line, for a type or a label. */
  get flatText(): string {
    return this.text.replace(/\s+/g, " ");
  }

  /** Where it starts, from 1. */
  get line(): number {
    return this.source.lineAt(this.start);
  }

  /** The blanks before it, if it is the first thing on its line. */
  get indent(): string | undefined {
    const { text } = this.source;
    let from = this.start;
    while (text[from - 1] === " " || text[from - 1] === "\t") from--;
    return from === 0 || text[from - 1] === "\n" ? text.slice(from, this.start) : undefined;
  }

  /** Its named parts. */
  get children(): SyntaxNode[] {
    return this.parts.filter(({ isNamed }) => isNamed);
  }

  /** The first part in this field. */
  get(field: string): SyntaxNode | undefined {
    return this.parts.find((part) => part.field === field);
  }

  /** Every child in this field. */
  all(field: string): SyntaxNode[] {
    return this.parts.filter((part) => part.isNamed && part.field === field);
  }

  /** The first child of one of these types. */
  child(...types: string[]): SyntaxNode | undefined {
    return this.parts.find((part) => part.isNamed && types.includes(part.type));
  }

  childrenOfType(...types: string[]): SyntaxNode[] {
    return this.parts.filter((part) => part.isNamed && types.includes(part.type));
  }

  /** Whether a keyword, a sign or a child of this type stands directly in it. */
  has(type: string): boolean {
    return this.parts.some((part) => part.type === type);
  }

  /** The nearest node of one of these types that it lies in. */
  closest(...types: string[]): SyntaxNode | undefined {
    let node = this.parent;
    while (node && !types.includes(node.type)) node = node.parent;
    return node;
  }

  /** Puts its children on a walk's stack, the first on top. */
  pushChildren(stack: SyntaxNode[]): void {
    for (let index = this.parts.length - 1; index >= 0; index--) {
      const part = this.parts[index];
      if (part?.isNamed) stack.push(part);
    }
  }

  /** The nodes of these types below it, in source order. It does not look inside nodes of the types in `stopAt`. */
  descendants(types: readonly string[], stopAt: readonly string[] = []): SyntaxNode[] {
    const found: SyntaxNode[] = [];
    const pending: SyntaxNode[] = [];
    this.pushChildren(pending);
    for (let node = pending.pop(); node; node = pending.pop()) {
      if (types.includes(node.type)) found.push(node);
      if (!stopAt.includes(node.type)) node.pushChildren(pending);
    }
    return found;
  }
}

export type Reader<Result> = (node: SyntaxNode) => Result;

/** How to read each type of node that matters. */
export type ByNodeType<Result> = Readonly<Partial<Record<string, Reader<Result>>>>;

/** Reads a node by its entry in a table, if it has one. */
export function readBy<Result>(table: ByNodeType<Result> | undefined, node: SyntaxNode): Result | undefined {
  // Grammars have nodes named `constructor`, as every object has a property.
  return table && Object.hasOwn(table, node.type) ? table[node.type]?.(node) : undefined;
}
