import { posix } from "node:path";
import type { Column, Dropped, Schema, SchemaProject, SourceValue } from "../../../core/index.js";
import { at, lastName, ofKind, textOf, within } from "../shared/index.js";
import { blockOf } from "./schema-file.js";

const TAKES_AWAY =
  /\b(?:remove_(?:column|reference|belongs_to)|rename_(?:column|table)|drop_table)|\.(?:remove|rename)/;
const UNDOES = /^(?:down|revert)$/;

/** Adds what only the migrations tell: which of them took a name away, and which are newer than the dump's version. */
export async function addHistory(
  project: SchemaProject,
  schema: Schema,
  folder: string,
  version: number,
): Promise<void> {
  const { code } = project;
  const migrations = code
    .paths()
    .filter((path) => path.startsWith(`${folder}/`) && /migrate\/\d+_\w+\.rb$/.test(path))
    .map((path) => ({ path, number: parseInt(posix.basename(path)), text: code.readText(path) ?? "" }))
    .sort((a, b) => b.number - a.number);
  for (const { path, text } of migrations.filter(({ number }) => number > version && Number.isFinite(version))) {
    const words = new Set(text.match(/\w+/g));
    schema.skipped.push({ path, line: 1, reason: "This migration is newer than the dump of the schema." });
    schema.isOpen ||= /\b(?:create_(?:join_)?|rename_)table\b/.test(text) || undefined;
    for (const table of schema.tables) if (words.has(table.name)) table.isOpen = true;
  }

  // Newest first, so that each old name is traced to what has it now.
  const tables = new Map(schema.tables.map((table) => [table.name, table]));
  const paths = migrations
    .filter(({ number, text }) => !(number > version) && TAKES_AWAY.test(text))
    .map(({ path }) => path);
  for (const file of await project.read(paths)) {
    for (const { method, words, line } of changesIn(file.body).reverse()) {
      const [owner = "", name = "", to] = words;
      const table = tables.get(owner);
      const location = at(file, { line });
      const columnNamed = (wanted?: string): Column | undefined =>
        table?.columns.find((each) => wanted && [each.name, ...(each.formerNames ?? [])].includes(wanted));
      const renamed =
        method === "rename_table"
          ? !table && tables.get(name)
          : method === "rename_column" && !columnNamed(name) && columnNamed(to);
      if (renamed) (renamed.formerNames ??= []).unshift(method === "rename_table" ? owner : name);
      if (renamed && "columns" in renamed) tables.set(owner, renamed);
      if (method === "drop_table" && !table) record((schema.droppedTables ??= []), { name: owner, location });
      for (const gone of columnsRemovedBy(method, words.slice(1)))
        if (table && !columnNamed(gone)) record((table.droppedColumns ??= []), { name: gone, location });
    }
  }
}

function record(list: Dropped[], dropped: Dropped): void {
  if (!list.some(({ name }) => name === dropped.name)) list.push(dropped);
}

function columnsRemovedBy(method: string, names: string[]): string[] {
  if (method === "remove_column") return names.slice(0, 1);
  if (/^remove_(?:references?|belongs_to)$/.test(method)) return names.map((name) => `${name}_id`);
  return method === "remove_columns" ? names : [];
}

/** The calls of the doing half, each with its table first, as they are spelled outside `change_table`. */
function changesIn(body: readonly SourceValue[]): { method: string; words: string[]; line: number }[] {
  const isDoing = (each: SourceValue): boolean => !UNDOES.test(each.kind === "function" ? each.name : lastName(each));
  const wordsOf = (args: readonly SourceValue[]): string[] => args.flatMap((each) => textOf(each) ?? []);
  return ofKind(within(body, isDoing), "call").flatMap((call) => {
    const words = wordsOf(call.args);
    if (call.name !== "change_table")
      return textOf(call.args[0]) ? [{ method: call.name, words, line: call.line }] : [];
    return ofKind(blockOf(call), "call").map((each) => ({
      method: lastName(each)
        .replace(/^remove$/, "remove_columns")
        .replace(/^rename$/, "rename_column"),
      words: [words[0] ?? "", ...wordsOf(each.args)],
      line: each.line,
    }));
  });
}
