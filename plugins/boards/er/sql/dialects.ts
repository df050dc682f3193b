export const SQL_DIALECTS = ["postgres", "mysql", "mssql", "sqlite"] as const;
export type SqlDialect = (typeof SQL_DIALECTS)[number];

const QUOTES = { postgres: '""', mysql: "``", mssql: "[]", sqlite: '""' } as const;

export function quoted(name: string, dialect: SqlDialect): string {
  const [open = "", close = ""] = QUOTES[dialect];
  return open + name.replaceAll("\0", " ").replaceAll(close, close + close) + close;
}

export function literal(text: string, dialect: SqlDialect): string {
  const plain = text.replaceAll("\0", "").replaceAll("'", "''");
  return dialect === "mysql" ? `'${plain.replaceAll("\\", "\\\\")}'` : `${dialect === "mssql" ? "N" : ""}'${plain}'`;
}

export function isTooLong(name: string, dialect: SqlDialect): boolean {
  return dialect === "postgres"
    ? Buffer.byteLength(name) > 63
    : [...name].length > { mysql: 64, mssql: 128, sqlite: Infinity }[dialect];
}

export const MAX_KEY_BYTES = { postgres: Infinity, mysql: 3072, mssql: 900, sqlite: Infinity };
