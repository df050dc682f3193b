import type { CallValue, Located, Location, SchemaProject, SourceValue, VariableValue } from "../../../core/index.js";
import { at, declared, lastName, lineageOf, numberOf, ofKind, qualified, resolve, within } from "../shared/index.js";

export interface Field {
  name: string;
  location: Location;
  /** Django's own class that it is or derives from. `?` if only running the code would tell. */
  kind: string;
  /** Absent for a field of one of Django's own models. */
  call?: Located<CallValue>;
  /** The SQL type. */
  type: string;
  /** For a relation of one of Django's own models: `auth.Group`. */
  to?: string;
  isNullable?: boolean;
  isPrimary?: boolean;
  /** Its class may add columns beside its own. */
  isOpen?: boolean;
}

/** As on PostgreSQL. A number is the default of `max_length`. */
const TYPES: Record<string, string | number> = {
  AutoField: "integer",
  BigAutoField: "bigint",
  SmallAutoField: "smallint",
  IntegerField: "integer",
  BigIntegerField: "bigint",
  SmallIntegerField: "smallint",
  PositiveIntegerField: "integer",
  PositiveBigIntegerField: "bigint",
  PositiveSmallIntegerField: "smallint",
  BinaryField: "bytea",
  BooleanField: "boolean",
  NullBooleanField: "boolean",
  CharField: 0,
  EmailField: 254,
  FileField: 100,
  FilePathField: 100,
  ImageField: 100,
  SlugField: 50,
  URLField: 200,
  TextField: "text",
  DateField: "date",
  DateTimeField: "timestamp",
  TimeField: "time",
  DurationField: "interval",
  DecimalField: "numeric",
  FloatField: "double precision",
  GenericIPAddressField: "inet",
  JSONField: "jsonb",
  UUIDField: "uuid",
};

const RELATION = /(?:ForeignKey|OneToOneField|ManyToManyField)$/;
const FIELD = /(?:Field|ForeignKey|CompositePrimaryKey)$/;
const NO_COLUMN = /^(?:Generic(?:ForeignKey|Relation)|ForeignObject)$/;

export function sqlTypeOf(kind: string, named: Record<string, SourceValue> = {}): string {
  const type = Object.hasOwn(TYPES, kind) ? (TYPES[kind] ?? "") : "";
  const [digits, places] = [numberOf(named.max_digits), numberOf(named.decimal_places)];
  if (type === "numeric" && digits !== undefined && places !== undefined) return `numeric(${digits},${places})`;
  if (typeof type === "string") return type;
  const length = named.max_length ? numberOf(named.max_length) : type;
  return length ? `varchar(${length})` : "varchar";
}

export function makesFields(values: readonly SourceValue[]): boolean {
  return ofKind(within(values), "call").some((call) => FIELD.test(lastName(call)));
}

/** The field that an assignment in a model's body makes. `virtual` has no column. Nothing for a manager or a constant. */
export async function fieldOf(
  project: SchemaProject,
  { value: variable, file }: Located<VariableValue>,
): Promise<Field | undefined> {
  const call = variable.value;
  const field = { name: variable.name, location: at(file, variable), type: "" };
  if (call?.kind !== "call")
    return call && call.kind !== "function" && makesFields([call]) ? { ...field, kind: "?" } : undefined;
  const callee = await resolve(project, { ...call, kind: "name" }, file);
  if (callee.value.kind === "function") return makesFields(callee.value.body) ? { ...field, kind: "?" } : undefined;
  if (callee.value.kind !== "type" && callee.value.kind !== "name")
    return makesFields([callee.value]) || FIELD.test(call.name) ? { ...field, kind: "?" } : undefined;
  const { types, outside } =
    callee.value.kind === "type"
      ? await lineageOf(project, { value: callee.value, file: callee.file })
      : { types: [], outside: [callee] };
  const bases = outside.flatMap(({ value, file: own }) => (value.kind === "name" ? [qualified(value.name, own)] : []));
  const base = bases.find((name) => FIELD.test(name) || /(?:Relation|Manager|ForeignObject)$/.test(name));
  if (!base)
    return call.named.null || call.named.db_column || FIELD.test(call.name) ? { ...field, kind: "?" } : undefined;
  const own = base.slice(base.lastIndexOf(".") + 1);
  if (!FIELD.test(own) || NO_COLUMN.test(own)) return { ...field, kind: "virtual" };
  const overrides = (...names: string[]): boolean =>
    types.some(({ value }) => names.some((name) => declared(value, "function", name)));
  const isDjangos = /^(?:django\.|models\.|\w+$)/.test(base);
  const type = !isDjangos || overrides("db_type", "get_internal_type") ? "" : sqlTypeOf(own, call.named);
  return {
    ...field,
    kind: RELATION.exec(own)?.[0] ?? own,
    call: { value: call, file },
    // A constructor of its own may set the length.
    type: overrides("__init__") ? type.replace(/\(.*/, "") : type,
    isOpen: !isDjangos || overrides("contribute_to_class"),
  };
}
