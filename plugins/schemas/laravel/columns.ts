import type { Location } from "../../../core/index.js";
import type { ColumnSpec } from "../shared/index.js";
import { type Call, type Value, wordOf, wordsOf } from "./values.js";

/** The SQL type that each method gives, as on MySQL. `()` marks one that takes a size. */
const TYPES = new Map(
  `string:varchar() char:char() decimal:decimal() integer:integer tinyInteger:tinyint smallInteger:smallint
  mediumInteger:mediumint bigInteger:bigint foreignId:bigint float double boolean text tinyText mediumText longText enum set json
  jsonb date dateTime dateTimeTz:datetime time timeTz:time timestamp timestampTz:timestamp year binary:blob uuid
  foreignUuid:uuid ulid:char(26) foreignUlid:char(26) ipAddress:varchar(45) macAddress:varchar(17) geometry geography
  point lineString polygon geometryCollection multiPoint multiLineString multiPolygon vector tsvector computed: rawColumn:`
    .toLowerCase()
    .split(/\s+/)
    .map((entry) => {
      const [method = "", type = method] = entry.split(":");
      return [method, type];
    }),
);
const DEFAULT_NAMES = new Map(
  Object.entries({ id: "id", uuid: "uuid", ulid: "ulid", ipaddress: "ip_address", macaddress: "mac_address" }),
);

/** An argument by its name or its place. `fallback` is for one that is left out or null, not for one that is unknown. */
export function argumentOf({ args, named }: Call, place: number, name: string, fallback: Value = null): Value {
  const given = Object.hasOwn(named, name) ? named[name] : place < args.length ? args[place] : null;
  return given === null ? fallback : given;
}

/** The columns that a blueprint's method stands for. Nothing if it makes none, or if a name is computed. */
export function columnsOf(call: Call, location: Location): ColumnSpec[] | undefined {
  const { method } = call;
  const nullable = (type: string, ...names: (string | undefined)[]): ColumnSpec[] | undefined =>
    names.every((name) => name !== undefined)
      ? names.map((name) => ({ name, type, isNullable: true, location }))
      : undefined;
  if (/^(?:(?:nullable)?timestamps(?:tz)?|datetimes)$/.test(method))
    return nullable(method === "datetimes" ? "datetime" : "timestamp", "created_at", "updated_at");
  if (/^softdeletes(?:tz|datetime)?$/.test(method))
    return nullable(
      method.endsWith("datetime") ? "datetime" : "timestamp",
      wordOf(argumentOf(call, 0, "column", "deleted_at")),
    );
  if (method === "remembertoken") return nullable("varchar(100)", "remember_token");
  const morphs = /^(nullable)?(numeric|uuid|ulid)?morphs$/.exec(method);
  const prefix = morphs && wordOf(argumentOf(call, 0, "name"));
  if (prefix) {
    const shared = { isNullable: morphs[1] !== undefined, location };
    return [
      { ...shared, name: `${prefix}_type`, type: "varchar(255)" },
      { ...shared, name: `${prefix}_id`, type: TYPES.get(morphs[2] ?? "") ?? "bigint" },
    ];
  }
  if (method === "addcolumn")
    return columnsOf(
      { ...call, method: wordOf(call.args[0])?.toLowerCase() ?? "computed", args: call.args.slice(1, 2) },
      location,
    );

  const kind = method
    .replace(/^id$/, "biginteger")
    .replace(/^unsigned/, "")
    .replace(/(?:integer)?increments$/, "integer");
  const name = wordOf(argumentOf(call, 0, "column", DEFAULT_NAMES.get(method) ?? null));
  const type = TYPES.get(kind)?.replace("()", "");
  if (name === undefined || type === undefined) return undefined;
  const sizes =
    kind === "decimal"
      ? [argumentOf(call, 1, "total", 8), argumentOf(call, 2, "places", 2)]
      : [argumentOf(call, 1, "length", 255)];
  const values = /^(?:enum|set)$/.test(kind) ? wordsOf(argumentOf(call, 1, "allowed"))?.map(quoted) : undefined;
  const size =
    values ?? (TYPES.get(kind)?.endsWith("()") && sizes.every((each) => typeof each === "number") ? sizes : undefined);
  const isCounter =
    /^id$|increments$/.test(method) || (kind.endsWith("integer") && Boolean(argumentOf(call, 1, "autoIncrement")));
  return [
    {
      name,
      type: size ? `${type}(${size.join()})` : type,
      isNullable: false,
      isPrimary: isCounter,
      isAutoIncrement: isCounter || undefined,
      location,
    },
  ];
}

const quoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** What a chain of modifiers says of a column. */
export function modified(modifiers: readonly Call[]): Partial<ColumnSpec> {
  const spec: Partial<ColumnSpec> = {};
  for (const call of modifiers) {
    const value = call.args.length > 0 ? call.args[0] : (Object.values(call.named)[0] ?? true);
    if (call.method === "nullable") spec.isNullable = value !== false;
    if (/^(?:virtual|stored)as$/.test(call.method)) spec.isNullable ??= true;
    if (call.method === "primary" && value !== false) spec.isPrimary = true;
    if (call.method === "autoincrement") Object.assign(spec, { isPrimary: true, isAutoIncrement: true });
    if (call.method === "comment") spec.description = wordOf(value);
    if (call.method === "usecurrent") spec.default = "CURRENT_TIMESTAMP";
    const text = wordOf(value);
    if (call.method === "default")
      spec.default =
        text !== undefined
          ? quoted(text)
          : typeof value === "number" || typeof value === "boolean"
            ? String(value)
            : undefined;
  }
  return spec;
}
