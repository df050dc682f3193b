import type { SourceValue } from "../../../core/index.js";
import { lastName } from "../shared/index.js";
import type { Property } from "./model.js";

const VALUE_TYPES: readonly [RegExp, string][] = [
  [/^(?:u?int|U?Int32)$/, "integer"],
  [/^(?:u?long|U?Int64)$/, "bigint"],
  [/^(?:u?short|U?Int16|s?byte|Byte)$/, "smallint"],
  [/^(?:bool|Boolean)$/, "boolean"],
  [/^(?:double|float|Double|Single)$/, "float"],
  [/^decimal$/i, "decimal"],
  [/^(?:DateTime(?:Offset)?|Instant|(?:Local|Offset|Zoned)DateTime)$/, "timestamp"],
  [/^(?:DateOnly|LocalDate)$/, "date"],
  [/^(?:TimeOnly|LocalTime)$/, "time"],
  [/^Guid$/, "uuid"],
  [/^(?:char|TimeSpan|Duration|DayOfWeek|Ulid|JsonElement)$/, ""],
];
const REFERENCE_TYPES: readonly [RegExp, string][] = [
  [/^(?:string|String|Uri)$/, "text"],
  [/^byte\[\]$/, "blob"],
  [/^(?:JsonDocument|IPAddress|NpgsqlTsVector|HierarchyId|Point|Geometry|Polygon|Vector)$/, ""],
];
const COLLECTION = /^(?:\[\]|I?(?:ReadOnly|Observable)?(?:List|Collection|Set|HashSet|Enumerable))$/;

const entryFor = (
  name: string,
  types: typeof VALUE_TYPES = [...VALUE_TYPES, ...REFERENCE_TYPES],
): [RegExp, string] | undefined => types.find(([pattern]) => pattern.test(name));

export const isValueType = (name: string): boolean => !!entryFor(name, VALUE_TYPES);
export const usualTypeOf = (name: string): string => entryFor(name)?.[1] ?? "";
export const isScalar = (name: string): boolean => !!entryFor(name);

export interface Shape {
  /** Of the value, or of a collection's elements. */
  name: string;
  value?: SourceValue;
  isMany: boolean;
  isMarkedNullable: boolean;
}

export function shapeOf(type: SourceValue | undefined): Shape {
  const [name, inner] = [lastName(type), type?.kind === "name" ? type.typeArguments?.[0] : undefined];
  if (name === "Nullable") return { ...shapeOf(inner), isMarkedNullable: true };
  const isBytes = name === "[]" && /^byte$/i.test(lastName(inner));
  if (inner && !isBytes && COLLECTION.test(name)) return { ...shapeOf(inner), isMany: true, isMarkedNullable: false };
  return { name: isBytes ? "byte[]" : name, value: type, isMany: false, isMarkedNullable: false };
}

export function sqlTypeOf({ sqlType, type = "", length }: Property): string {
  const usual = usualTypeOf(type);
  return sqlType ?? (usual === "text" && length ? `varchar(${length})` : usual);
}
