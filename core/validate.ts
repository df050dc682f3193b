import { KindGuard, type Static, type TLiteral, type TSchema, type TUnion, Type } from "@sinclair/typebox";
import { Value, type ValueError, ValueErrorType } from "@sinclair/typebox/value";
import { closest, distance } from "fastest-levenshtein";

/** More than this is noise: the first few show what kind of mistake it is. */
const MAX_COMPLAINTS = 5;
const MAX_FAULTS = 200;

/** A string that is one of these. It is published as a JSON Schema `enum`. */
export function oneOf<const Values extends readonly string[]>(
  values: Values,
  options?: { default?: Values[number]; description?: string; expected?: string },
): TUnion<TLiteral<Values[number]>[]> {
  return Type.Union(
    values.map((value) => Type.Literal(value)),
    options,
  );
}

/** The values of a schema that `oneOf` made. */
export function choicesOf(schema: TSchema): unknown[] | undefined {
  if (KindGuard.IsLiteral(schema)) return [schema.const];
  return KindGuard.IsUnion(schema) && schema.anyOf.every(KindGuard.IsLiteral)
    ? schema.anyOf.map((one) => one.const)
    : undefined;
}

/** ` Did you mean "x"?` if one of the known names is a typo away, else a list of them. */
export function didYouMean(name: string, known: readonly string[]): string {
  if (known.length === 0) return "";
  const nearest = closest(name, known);
  return distance(name, nearest) <= Math.max(2, name.length / 3)
    ? `Did you mean "${nearest}"?`
    : `Known: ${known.join(", ")}.`;
}

/** Fills in defaults, in place, and checks the value. `noun` is what a key is called: `argument`, `option`. */
export function validate<Schema extends TSchema>(
  schema: Schema,
  given: unknown,
  noun: string,
): { value: Static<Schema> } | { complaint: string; faults: { field: string; message: string }[] } {
  const value = Value.Default(schema, given);
  if (Value.Check(schema, value)) return { value };
  const byField = new Map<string, string>();
  for (const error of Value.Errors(schema, value)) {
    // JSON Schema counts code points, where TypeBox counts UTF-16 units.
    if (error.type === ValueErrorType.StringMaxLength && fitsInCodePoints(error)) continue;
    const field = error.path
      .slice(1)
      .replace(/\/(\d+)(?=\/|$)/g, "[$1]")
      .replaceAll("/", ".");
    if (!byField.has(field)) byField.set(field, describe(error, field, noun));
    if (byField.size === MAX_FAULTS) break;
  }
  if (byField.size === 0) return { value };
  return {
    complaint: [...byField.values()].slice(0, MAX_COMPLAINTS).join(" "),
    faults: Array.from(byField, ([field, message]) => ({ field, message })),
  };
}

function fitsInCodePoints({ value, schema: { maxLength } }: ValueError): boolean {
  return String(value).length <= 2 * maxLength && [...String(value)].length <= maxLength;
}

function describe({ type, schema, message }: ValueError, field: string, noun: string): string {
  if (type === ValueErrorType.ObjectAdditionalProperties) {
    const known = KindGuard.IsObject(schema) ? Object.keys(schema.properties) : [];
    return `Unknown ${noun} "${field}". ${didYouMean(field.replace(/.*\./, ""), known)}`.trim();
  }
  if (type === ValueErrorType.ObjectRequiredProperty) return `The ${noun} "${field}" is required.`;
  const choices = choicesOf(schema);
  const expected = schema.expected ?? (choices ? `one of ${choices.join(", ")}` : message.replace(/^Expected /, ""));
  return `${field ? `The ${noun} "${field}"` : "The value"} is invalid: expected ${String(expected)}.`;
}
