import type { Column, Table, Whiteboard } from "../store/format.js";
import { oldestFirst } from "../store/stamps.js";
import { ENDS } from "../store/vocabulary.js";
import { foreignKeysOf } from "./keys.js";
import { type LinkEnd, linksOf } from "./lookup.js";
import type { Sources } from "./references.js";

const within = (quote: string, text: string): string =>
  quote + text.replace(new RegExp(`[\\\\${quote}]`, "g"), "\\$&").replace(/\r?\n|\r/g, "\\n") + quote;
const nameOf = (name: string): string =>
  /^[A-Za-z_]\w*$/.test(name) && !/^(?:note|indexes|checks|as)$/i.test(name) ? name : within('"', name);
const pathOf = ({ name, schema }: Table): string => [...(schema ? [schema] : []), name].map(nameOf).join(".");
const settings = (...all: (string | false | undefined)[]): string =>
  all.some(Boolean) ? ` [${all.filter(Boolean).join(", ")}]` : "";

export function dbmlOf(board: Whiteboard, sources: Sources): string {
  const tables = oldestFirst(board.tables).map(([, table]) =>
    table.columns.length > 0 ? tableBlock(table) : `// ${JSON.stringify(table.name)} has no columns.`,
  );
  const endOf = (ends: readonly LinkEnd[]): string => {
    const names = ends.map(({ column }) => nameOf(column.name)).join(", ");
    return `${ends[0] && pathOf(ends[0].table)}.${ends.length > 1 ? `(${names})` : names}`;
  };
  const keys = foreignKeysOf(board, sources);
  const held = keys.map(({ pairs }) => {
    const [
      {
        link: {
          relationship: { constraint, onDelete, cardinality },
        },
      },
    ] = pairs;
    const [child, parent] = [endOf(pairs.map((pair) => pair.child)), endOf(pairs.map((pair) => pair.parent))];
    // In a one-to-one, DBML gives the key to the second table.
    const ref = ENDS[cardinality].some((end) => end.endsWith("*")) ? `${child} > ${parent}` : `${parent} - ${child}`;
    return `Ref${constraint ? ` ${nameOf(constraint)}` : ""}: ${ref}${settings(onDelete && `delete: ${onDelete}`)}`;
  });
  const keyed = new Set(keys.flatMap(({ pairs }) => pairs.map(({ link }) => link.id)));
  const free = linksOf(board)
    .filter(({ id }) => !keyed.has(id))
    .map(({ source, target }) => `Ref: ${endOf([source])} <> ${endOf([target])}`);
  return [...tables, [...held, ...free].join("\n")]
    .filter(Boolean)
    .map((part) => `${part}\n`)
    .join("\n");
}

function tableBlock(table: Table): string {
  const primary = table.columns.filter(({ isPrimaryKey }) => isPrimaryKey).map(({ name }) => name);
  const list = (names: readonly string[]): string => `(${names.map(nameOf).join(", ")})`;
  const indexes = [
    ...(primary.length > 1 ? [`${list(primary)} [pk]`] : []),
    ...(table.indexes ?? [])
      .filter(({ columns }) => columns.every((each) => table.columns.some(({ name }) => name === each)))
      .map(
        ({ name, columns, isUnique }) =>
          list(columns) + settings(isUnique && "unique", name && `name: ${within("'", name)}`),
      ),
  ];
  const lines = [
    ...table.columns.map((column) => columnLine(column, primary.length === 1)),
    ...(indexes.length > 0 ? ["indexes {", ...indexes.map((line) => `  ${line}`), "}"] : []),
    ...(table.description ? [`Note: ${within("'", table.description)}`] : []),
  ];
  return `Table ${pathOf(table)} {\n${lines.map((line) => `  ${line}\n`).join("")}}`;
}

function columnLine(
  { name, dataType, sqlType, isPrimaryKey, isUnique, isNullable, default: value, description }: Column,
  isKeyAlone: boolean,
): string {
  const type = sqlType ?? (dataType === "serial" ? "int" : dataType);
  const text = /^'((?:[^']|'')*)'$/s.exec(value ?? "")?.[1]?.replaceAll("''", "'");
  const spelt =
    value &&
    (text !== undefined
      ? within("'", text)
      : /^(?:-?\d+(?:\.\d+)?|true|false|null)$/i.test(value)
        ? value.toLowerCase()
        : `\`${value.replace(/[`\r\n]/g, " ")}\``);
  return `${nameOf(name)} ${/^\w+(?:\(\d+(?:, ?\d+)?\))?$/.test(type) ? type : within('"', type)}${settings(
    isPrimaryKey && isKeyAlone && "pk",
    dataType === "serial" && "increment",
    !isNullable && "not null",
    isUnique && "unique",
    spelt && `default: ${spelt}`,
    description && `note: ${within("'", description)}`,
  )}`;
}
