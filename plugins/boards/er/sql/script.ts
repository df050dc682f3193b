import { groupBy, memo } from "../../../../core/index.js";
import type { Column, Table, Whiteboard } from "../../store/format.js";
import { titleOf } from "../../store/table-geometry.js";
import { type ForeignKey, foreignKeysOf, keysOf } from "../keys.js";
import { type Sources, sourceTableOf } from "../references.js";
import { isTooLong, quoted, type SqlDialect } from "./dialects.js";
import { areCompatible, typeOf } from "./types.js";

/** Leaves room for a suffix under every dialect's limit. */
const MAX_STEM_BYTES = 56;

/** What the statements for one board in one dialect share: its keys, and names that must not repeat. */
export class Script {
  readonly #keys: Map<Table, ForeignKey[]>;
  readonly #inForeignKeys: Set<Column>;
  readonly #taken: Set<string>;
  readonly #namesakes: Map<string, Table[]>;

  /** `isWhole`: references are created too, under their own names, so that the script runs on an empty database. */
  constructor(
    board: Whiteboard,
    readonly sources: Sources,
    readonly dialect: SqlDialect,
    private readonly isWhole: boolean,
  ) {
    const keys = foreignKeysOf(board, sources);
    this.#keys = groupBy(keys, ({ pairs }) => pairs[0].child.table);
    this.#inForeignKeys = new Set(
      keys.flatMap(({ pairs, flaw }) => (flaw ? [] : pairs.map(({ child }) => child.column))),
    );
    this.#namesakes = groupBy(Object.values(board.tables), ({ name }) => name.toLowerCase());
    this.#taken = new Set(this.#namesakes.keys());
  }

  get hasSchemas(): boolean {
    return this.dialect === "postgres" || this.dialect === "mssql";
  }

  quote = (name: string): string => quoted(name, this.dialect);
  list = (names: readonly string[]): string => names.map(this.quote).join(", ");

  nameOf(table: Table): string {
    const { name, schema } = (this.isWhole ? undefined : sourceTableOf(table, this.sources)) ?? table;
    if (schema && this.hasSchemas) return `${this.quote(schema)}.${this.quote(name)}`;
    return this.quote(
      schema && (this.#namesakes.get(name.toLowerCase())?.length ?? 0) > 1 ? `${schema}_${name}` : name,
    );
  }

  /** The keys of a table as it is created. A reference has those of its source that it shows whole. */
  readonly keysOf = memo((table: Table): string[][] => {
    const has = (name: string): boolean => table.columns.some((column) => column.name === name);
    const [primary = [], ...others] = keysOf(sourceTableOf(table, this.sources) ?? table);
    return [primary.every(has) ? primary : [], ...others.filter((key) => key.every(has))];
  });

  typeOf(table: Table, column: Column): ReturnType<typeof typeOf> {
    return typeOf(
      column,
      this.dialect,
      this.#inForeignKeys.has(column) || this.keysOf(table).some((key) => key.includes(column.name)),
    );
  }

  /** The foreign keys that a table holds, each with its clause or with why it is left out. */
  foreignKeysOf(
    table: Table,
  ): ({ parent: Table } & ({ clause: string; notes: string[] } | { clause?: undefined; notes: [string] }))[] {
    return (this.#keys.get(table) ?? []).map(({ pairs, flaw }) => {
      const [{ parent, link }] = pairs;
      const [own, theirs] = [pairs.map(({ child }) => child.column.name), pairs.map((pair) => pair.parent.column.name)];
      const types = pairs.map((pair) =>
        [pair.child, pair.parent].map((end) => this.typeOf(end.table, end.column).type),
      );
      const clash = types.find(([a = "", b = ""]) => !areCompatible(a, b, this.dialect));
      const subject = `the foreign key from ${own.join(", ")} to ${titleOf(parent.table)}`;
      const reason = flaw ?? (clash && `the types ${clash.join(" and ")} do not match`);
      if (reason) return { parent: parent.table, notes: [`${subject} is left out: ${reason}`] };

      const { constraint } = link.relationship;
      const rule = pairs.map((pair) => pair.link.relationship.onDelete).find(Boolean);
      const isRefused =
        (rule === "set null" && pairs.some(({ child: { column } }) => !column.isNullable || column.isPrimaryKey)) ||
        (rule === "set default" && this.dialect === "mysql");
      const action =
        rule && !isRefused
          ? ` ON DELETE ${rule === "restrict" && this.dialect === "mssql" ? "NO ACTION" : rule.toUpperCase()}`
          : "";
      const clause = `${constraint ? `CONSTRAINT ${this.freeName(constraint)} ` : ""}FOREIGN KEY (${this.list(own)}) REFERENCES ${this.nameOf(parent.table)}(${this.list(theirs)})${action}`;
      return {
        parent: parent.table,
        clause,
        notes: isRefused ? [`${subject} cannot be ON DELETE ${rule?.toUpperCase()}`] : [],
      };
    });
  }

  /** A quoted name for a constraint or an index. Some databases want those unique across all tables. */
  freeName(wanted: string): string {
    const signs = [...wanted].slice(0, MAX_STEM_BYTES);
    while (Buffer.byteLength(signs.join("")) > MAX_STEM_BYTES) signs.pop();
    let name = isTooLong(wanted, this.dialect) ? signs.join("") : wanted;
    for (let count = 2; this.#taken.has(name.toLowerCase()) || /^primary$/i.test(name); count += 1)
      name = `${signs.join("")}_${count}`;
    this.#taken.add(name.toLowerCase());
    return this.quote(name);
  }
}
