import { posix } from "node:path";
import {
  type Column,
  type FileFacts,
  groupBy,
  type Location,
  type Schema,
  type SourceFile,
  type Table,
} from "../../../core/index.js";

const LINE_END = /\r\n?|\n/;
const BLOCK = /^[ \t]*(model|view|enum)[ \t]+(\S+)[ \t]*\{([^]*?)(?:\}[ \t]*(?=\r|\n|$)|$(?![^]))/gm;
const BRACKETS = String.raw`\((?:"(?:\\.|[^"\\])*"|\((?:"(?:\\.|[^"\\])*"|[^()"])*\)|[^()"])*\)`;
const FIELD = new RegExp(String.raw`^([\p{L}_][\p{L}\p{N}_]*)(?:\s+(\w+(?:${BRACKETS})?(?:\[\])?)(\?)?)?(.*)$`, "u");

interface Model {
  kind: Table["kind"];
  name: string;
  location: Location;
  lines: { text: string; line: number }[];
}

export function extract({ path, text }: SourceFile): FileFacts {
  const code = text.replace(
    /("(?:\\.|[^"\\\r\n])*")|\/\/.*|\/\*[^]*?\*\//g,
    (found, string?: string) => string ?? found.replace(/[^\r\n]/g, ""),
  );
  let [line, done] = [1, 0];
  const models = Array.from(code.matchAll(BLOCK), ({ 1: word, 2: name = "", 3: body = "", index }): Model => {
    [line, done] = [line + code.slice(done, index).split(LINE_END).length - 1, index];
    const lines = body.split(LINE_END).map((each, offset) => ({ text: each.trim(), line: line + offset }));
    return {
      kind: word === "model" ? "table" : word === "view" ? "view" : "enum",
      name,
      location: { path, line },
      lines: lines.filter((each) => each.text),
    };
  });
  return { types: [], data: models };
}

/** A schema may be spread over the files of a `prisma` folder. */
export function combine(files: readonly { path: string; facts: FileFacts }[]): Schema[] {
  const modelsOf = ({ facts }: { facts: FileFacts }): Model[] => (facts.data as Model[] | undefined) ?? [];
  return [...groupBy(files, ({ path }) => /^(?:.*\/)?prisma(?=\/)/.exec(path)?.[0] ?? posix.dirname(path))].flatMap(
    ([folder, own]) => {
      const all = own.flatMap(modelsOf);
      const areRivals = own.length === 1 || new Set(all.map(({ name }) => name)).size < all.length;
      const groups = areRivals
        ? own.map((file) => ({ path: file.path, models: modelsOf(file) }))
        : [{ path: folder, models: all }];
      return groups.map(({ path, models }): Schema => {
        const byName = new Map(models.map((model) => [model.name, model]));
        const tables = new Map(models.map((model) => [model, tableOf(model, byName)]));
        return { path, origin: "models", tables: [...tables.values(), ...implicitJoins(tables)], skipped: [] };
      });
    },
  );
}

/** A list on both sides is a join table that Prisma makes, and that the file does not declare. */
function implicitJoins(tables: ReadonlyMap<Model, Table>): Table[] {
  const lists = [...tables].flatMap(([model, table]) =>
    model.lines.flatMap(({ text, line }) => {
      const [, , type = "", , rest = ""] = FIELD.exec(text) ?? [];
      const relation = attribute(rest, "@relation") ?? "";
      // MongoDB keeps the keys in the documents themselves.
      if (!type.endsWith("[]") || /\bfields\s*:/.test(relation)) return [];
      const pair = [model.name, type.slice(0, -2)].sort();
      const name = `_${quotedIn(relation) ?? pair.join("To")}`;
      return [{ name, pair, model, table, location: { path: model.location.path, line } }];
    }),
  );
  const relations = groupBy(lists, ({ name, pair }) => `${name} ${pair}`).values();
  return [...relations].flatMap(([first, second]): Table[] => {
    if (!first || !second || (first.model === second.model && first.pair[0] !== first.pair[1])) return [];
    const { name, location } = first;
    const ends = Object.entries(
      first.model.name <= second.model.name ? { A: first, B: second } : { A: second, B: first },
    );
    const columns = ends.map(([column, { table }]): Column => {
      const type = table.columns.find((each) => each.name === table.primaryKey[0])?.type ?? "";
      return { name: column, type, isNullable: false, location };
    });
    const foreignKeys = ends.map(([column, { table }]) => ({
      columns: [column],
      table: table.name,
      references: table.primaryKey,
      onDelete: "cascade",
      location,
    }));
    return [
      { name, kind: "table", location, columns, primaryKey: ["A", "B"], foreignKeys, indexes: [], isImplicit: true },
    ];
  });
}

/** What stands in an attribute's brackets. Empty if it has none, and nothing if it is not there. */
function attribute(text: string, name: string): string | undefined {
  const found = new RegExp(String.raw`(?<!@)${name}\b(${BRACKETS})?`).exec(text);
  return found ? (found[1]?.slice(1, -1) ?? "") : undefined;
}

const quotedIn = (text: string | undefined): string | undefined => /"([^"]*)"/.exec(text ?? "")?.[1];
const tableNameOf = ({ name, lines }: Model): string =>
  lines.map(({ text }) => quotedIn(attribute(text, "@@map"))).find(Boolean) ?? name;

/** The columns behind a list of fields such as `[a, b(sort: Desc)]`. */
function columnsIn(list: string | undefined, { lines }: Model): string[] {
  const fields =
    /\[([^\]]*)\]/
      .exec(list ?? "")?.[1]
      ?.replace(/\([^()]*\)/g, "")
      .match(/[\p{L}\p{N}_]+/gu) ?? [];
  return fields.map(
    (field) =>
      quotedIn(attribute(lines.find(({ text }) => FIELD.exec(text)?.[1] === field)?.text ?? "", "@map")) ?? field,
  );
}

function tableOf(model: Model, models: ReadonlyMap<string, Model>): Table {
  const { kind, location } = model;
  const table: Table = {
    name: tableNameOf(model),
    aliases: [model.name],
    kind,
    location,
    columns: [],
    primaryKey: [],
    foreignKeys: [],
    indexes: [],
    virtualFields: [],
  };
  for (const { text, line } of model.lines) {
    const [key, unique, index] = ["@@id", "@@unique", "@@index"].map((name) => attribute(text, name));
    if (key) table.primaryKey = columnsIn(key, model);
    if (unique ?? index)
      table.indexes.push({ columns: columnsIn(unique ?? index, model), isUnique: unique !== undefined });
    const [, field, type = "", isOptional, rest = ""] = FIELD.exec(text) ?? [];
    if (!field) continue;
    const place = { path: location.path, line };
    const target = models.get(type.replace("[]", ""));
    if (target && target.kind !== "enum") {
      const relation = attribute(rest, "@relation") ?? "";
      const columns = columnsIn(/fields\s*:(.*)/.exec(relation)?.[1], model);
      const onDelete = /onDelete\s*:\s*(\w+)/
        .exec(relation)?.[1]
        ?.replace(/\B[A-Z]/g, " $&")
        .toLowerCase();
      // The other side of a many-to-many has no key, and may be named anything.
      table.virtualFields?.push(field, ...(columns.length === 0 ? [target.name] : []));
      if (columns.length > 0)
        table.foreignKeys.push({
          columns,
          table: tableNameOf(target),
          references: columnsIn(/references\s*:(.*)/.exec(relation)?.[1], target),
          onDelete,
          location: place,
        });
      continue;
    }
    const name = quotedIn(attribute(rest, "@map")) ?? field;
    const native = /@db\.(\w+(?:\([^()]*\))?)/.exec(rest)?.[1];
    table.columns.push({
      name,
      aliases: [field],
      type: native ?? type,
      isNullable: isOptional !== undefined,
      ...defaultOf(attribute(rest, "@default"), target !== undefined),
      location: place,
    });
    if (attribute(rest, "@id") !== undefined) table.primaryKey = [name];
    if (attribute(rest, "@unique") !== undefined) table.indexes.push({ columns: [name], isUnique: true });
  }
  return table;
}

/** `uuid()` and `cuid()` are made by the client, so the column has no default. */
function defaultOf(written: string | undefined, isEnum: boolean): Partial<Column> {
  if (written === "autoincrement()") return { isAutoIncrement: true };
  if (written === "now()") return { default: "CURRENT_TIMESTAMP" };
  if (written?.startsWith("dbgenerated")) return { default: quotedIn(written) };
  if (written?.startsWith('"') || (written && isEnum))
    return { default: `'${(quotedIn(written) ?? written).replaceAll("'", "''")}'` };
  return written && !/[([]/.test(written) ? { default: written } : {};
}
