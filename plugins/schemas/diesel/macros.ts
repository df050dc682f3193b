import type { CallValue, ReadFile, SourceValue, Table } from "../../../core/index.js";
import { addColumn, at, columnFor, newTable, numberOf, ofKind, textOf } from "../shared/index.js";

const SQL_TYPES = new Map(Object.entries({ int2: "smallint", int4: "integer", int8: "bigint", bool: "boolean" }));

const signOf = (token: SourceValue | undefined): string => (token?.kind === "operation" ? token.operator : "");

/** The tokens inside the first group that opens with this bracket. */
export function groupIn(tokens: readonly SourceValue[], bracket: string): SourceValue[] | undefined {
  return ofKind(tokens, "operation").find(({ operator }) => operator === bracket)?.operands;
}

export const namesIn = (tokens: readonly SourceValue[] = []): string[] =>
  ofKind(tokens, "name").map(({ name }) => name);

/** Splits at a sign, but not within a type's angle brackets. */
export function split(tokens: readonly SourceValue[], sign: string): SourceValue[][] {
  const pieces: SourceValue[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    if (/^[<>]+$/.test(signOf(token))) depth += signOf(token).length * (signOf(token).startsWith("<") ? 1 : -1);
    if (depth === 0 && signOf(token) === sign) pieces.push([]);
    else pieces.at(-1)?.push(token);
  }
  return pieces.filter(({ length }) => length > 0);
}

/** The value of `#[name = value]`. */
function attributeIn(tokens: readonly SourceValue[], name: string): SourceValue | undefined {
  return ofKind(tokens, "operation")
    .find(({ operator, operands }) => operator === "[" && namesIn(operands)[0] === name)
    ?.operands.at(-1);
}

function typeOf(tokens: readonly SourceValue[], length: number | undefined): string {
  const names = namesIn(tokens.filter((_token, index) => signOf(tokens[index + 1]) !== "::"));
  const own = names.at(-1)?.toLowerCase() ?? "";
  return (SQL_TYPES.get(own) ?? own) + (length ? `(${length})` : "") + (names.includes("Array") ? "[]" : "");
}

/** Reads `table! { yard.hives (id) { id -> Int4, } }`. Its name in Rust is its first alias. */
export function tableOf(macro: CallValue, file: ReadFile): Table | undefined {
  const tokens = split(macro.args, ";").at(-1) ?? [];
  const [names, body] = [ofKind(tokens, "name"), groupIn(tokens, "{")];
  const own = names.at(-1);
  if (!own || !body) return undefined;
  const table = newTable(textOf(attributeIn(tokens, "sql_name")) ?? own.name, at(file, own), {
    namespace: names.at(-2)?.name,
    aliases: [own.name],
    kind: macro.name.endsWith("view") ? "view" : "table",
  });
  const key = table.kind === "view" ? [] : groupIn(tokens, "(") ? namesIn(groupIn(tokens, "(")) : ["id"];
  for (const entry of split(body, ",")) {
    const arrow = entry.findIndex((token) => signOf(token) === "->");
    const [field, type] = [entry[arrow - 1], entry.slice(arrow + 1)];
    if (field?.kind !== "name") table.isOpen = true;
    else
      addColumn(table, {
        name: textOf(attributeIn(entry, "sql_name")) ?? field.name,
        field: field.name,
        location: at(file, field),
        type: typeOf(type, numberOf(attributeIn(entry, "max_length"))),
        isNullable: namesIn(type).find((name) => /^\p{Lu}/u.test(name)) === "Nullable",
      });
  }
  table.primaryKey = key.map((field) => columnFor(table, field));
  return table;
}
