/**
 * A source file as data, in the same few shapes for every language: what it declares, with decorators and literal
 * arguments, and the calls that it makes. Schema providers read it. It survives JSON, and depends on no other file.
 */
export interface SourceReading {
  /** Declarations and statements in source order. Those of a namespace block are listed here too. */
  body: SourceValue[];
  /** The parser could not read all of it. */
  hasErrors?: boolean;
}

/** An expression, a statement or a declaration. */
export type SourceValue =
  | LiteralValue
  | NameValue
  | CallValue
  | ListValue
  | RecordValue
  | OperationValue
  | TypeValue
  | VariableValue
  | FunctionValue
  | BranchValue
  | UnknownValue;

/** A symbol, such as Ruby's `:name`, is a string. */
export interface LiteralValue {
  kind: "literal";
  line: number;
  value: string | number | boolean | null;
}

/** A variable, a constant or a type. `Hive::class`, `typeof(Hive)` and `Hive.class` are all the name `Hive`. */
export interface NameValue {
  kind: "name";
  line: number;
  /** Joined by dots, whatever the language joins with. */
  name: string;
  /** What it is a member of, where that is more than a name: `table()` in `table().id`. */
  on?: SourceValue;
  /** What stands in brackets after it: `List<Bee>`, `Mapped[int]`. */
  typeArguments?: SourceValue[];
}

/** A call, a construction, a macro or an annotation. A chain nests through `on`, with its last call outermost. */
export interface CallValue extends Omit<NameValue, "kind"> {
  kind: "call";
  /** The positional arguments. A trailing block or lambda is the last. */
  args: SourceValue[];
  named: Record<string, SourceValue>;
}

export interface ListValue {
  kind: "list";
  line: number;
  items: SourceValue[];
}

export interface RecordValue {
  kind: "record";
  line: number;
  entries: Record<string, SourceValue>;
  /** What is spread into it, and for each key that is computed a `:` operation or an unknown value. */
  rest?: SourceValue[];
}

/** As the language spells it, except `+` for joined or interpolated strings, `...` for a spread, and `return`. */
export interface OperationValue {
  kind: "operation";
  line: number;
  operator: string;
  operands: SourceValue[];
}

interface Declared {
  line: number;
  /** Empty for a lambda or an anonymous class. */
  name: string;
  /** Decorators, annotations, attributes and struct tags. One with no parentheses is a call with no arguments. */
  annotations: CallValue[];
  /** Keywords as written: `static`, `abstract`, `enum`. `?` marks what is declared optional. */
  modifiers: string[];
}

export interface TypeValue extends Declared {
  kind: "type";
  bases: SourceValue[];
  /** Named arguments among the bases: `table=True`. */
  named?: Record<string, SourceValue>;
  body: SourceValue[];
}

/** A field, a constant, a parameter or an assignment. The name of an assigned member is dotted: `exports.up`. */
export interface VariableValue extends Declared {
  kind: "variable";
  /** In place of a name, the variables that the value is taken apart into, each with its key or its place. */
  pattern?: [key: string, target: VariableValue][];
  type?: SourceValue;
  value?: SourceValue;
}

/** A function, a method, a lambda or a block. A body that is one expression is its `return`. */
export interface FunctionValue extends Declared {
  kind: "function";
  parameters: VariableValue[];
  type?: SourceValue;
  body: SourceValue[];
}

export interface BranchValue {
  kind: "branch";
  line: number;
  condition: SourceValue;
  body: SourceValue[];
  otherwise: SourceValue[];
}

/** Anything else, such as a loop. Only running the code would tell what it gives, and how often its `parts` run. */
export interface UnknownValue {
  kind: "unknown";
  line: number;
  parts: SourceValue[];
}
