import type { CallValue } from "../../../core/index.js";
import { annotation, numberOf, textOf } from "../shared/index.js";
import { choiceIn } from "./annotations.js";
import type { Attribute } from "./classes.js";

const SQL_TYPES: readonly [RegExp, string][] = [
  [/^String$/, "varchar"],
  [/^long$/i, "bigint"],
  [/^(?:int|Integer)$/i, "integer"],
  [/^short$/i, "smallint"],
  [/^byte$/i, "tinyint"],
  [/^boolean$/i, "boolean"],
  [/^(?:double|float)$/i, "float"],
  [/^(?:char|Character)$/i, "char(1)"],
  [/^Big(?:Decimal|Integer)$/, "numeric"],
  [/^LocalDate$/, "date"],
  [/^(?:Local|Offset)?Time$/, "time"],
  [/^(?:\w+DateTime|Instant|Timestamp|Date|Calendar)$/, "timestamp"],
  [/^UUID$/, "uuid"],
  [/^(?:byte\[\]|ByteArray|Blob)$/i, "blob"],
  [/^Clob$/, "clob"],
];

/** Empty where a converter or a custom type decides. */
export function sqlTypeOf(attribute: Pick<Attribute, "type" | "target" | "annotations">, column?: CallValue): string {
  const { length, precision, scale, columnDefinition } = column?.named ?? {};
  const defined = /^\s*\w+(?:\s*\([^)]*\))?(?:\[\])?/.exec(textOf(columnDefinition) ?? "")?.[0];
  if (defined) return defined.trim().toLowerCase();
  if (annotation(attribute, "Convert", "Type", "JdbcType", "JdbcTypeCode")) return "";
  const enumType = choiceIn(attribute, "Enumerated") === "STRING" ? "varchar" : "";
  const type = attribute.target
    ? enumType
    : choiceIn(attribute, "Temporal").toLowerCase() ||
      (SQL_TYPES.find(([pattern]) => pattern.test(attribute.type))?.[1] ?? enumType);
  if (type === "varchar" && annotation(attribute, "Lob")) return "clob";
  if (type === "varchar" && numberOf(length)) return `varchar(${numberOf(length)})`;
  return type === "numeric" && numberOf(precision) ? `numeric(${numberOf(precision)},${numberOf(scale) ?? 0})` : type;
}
