import type { SourceValue } from "../../../core/index.js";
import { argument, lastName, numberOf, textOf } from "../shared/index.js";
import type { Mark } from "./classes.js";

/** The SQL type of each of DBAL's, as on PostgreSQL, and of each PHP type that stands for one. */
const TYPES = new Map(
  `smallint integer int:integer bigint decimal:numeric float:float boolean bool:boolean string:varchar ascii_string:varchar
  text guid:uuid uuid binary:bytea blob:bytea date time datetime:timestamp datetimeimmutable:timestamp datetimetz:timestamptz
  dateinterval:varchar json jsonb simple_array:text object:text array:json`
    .split(/\s+/)
    .map((entry) => [entry.replace(/:.*/, ""), entry.replace(/.*:/, "")]),
);

/** Empty for a type that the application adds. */
export function sqlTypeOf({ value: column }: Mark, declared: SourceValue | undefined): string {
  const given = argument(column, 1, "type");
  // Only a typed property's `array` is JSON. The type of that name is serialized text.
  const written = given
    ? (textOf(given) ?? lastName(given)).toLowerCase().replace(/^array$/, "text")
    : lastName(declared).toLowerCase() || "string";
  const type = TYPES.get(written.replace(/_(?:im)?mutable$/, "")) ?? "";
  const length = argument(column, 2, "length");
  const sizes =
    type === "varchar"
      ? [length ? numberOf(length) : 255]
      : type === "numeric"
        ? [numberOf(column.named.precision), numberOf(column.named.scale) ?? 0]
        : [undefined];
  return sizes.includes(undefined) ? type : `${type}(${sizes.join()})`;
}
