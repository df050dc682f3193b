// A reference shows a table of another whiteboard. It stores that table as last seen, and is refreshed when read.
import { memo } from "../../../core/index.js";
import { type Item, projectOf } from "../store/catalog.js";
import type { Column, Table, Whiteboard } from "../store/format.js";
import { invalid } from "../store/refusals.js";
import { type Moment, oldestFirst } from "../store/stamps.js";
import type { Store } from "../store/store.js";
import { tableOf } from "./lookup.js";
import { type Exists, misplaced } from "./relationships.js";
import { addTable, type Placing, removeRelationshipsAt } from "./tables.js";

const MAX_NAME = 255;

/** The whiteboards that a board's references lead to, by id. One that is gone or broken is not there. */
export type Sources = Map<string, Whiteboard>;

export async function sourcesOf(store: Store, item: Item, board: Whiteboard): Promise<Sources> {
  const ids = new Set(Object.values(board.tables).map(({ source }) => source?.whiteboardId));
  const items = store.catalog.items.filter(
    (each) => each.kind === "erd" && !each.fault && each.id && ids.has(each.id) && projectOf(each) === projectOf(item),
  );
  return new Map(
    (await Promise.all(items.map((each) => store.read("erd", each)))).map((source) => [source.id, source]),
  );
}

export function sourceTableOf({ source }: Table, sources: Sources): Table | undefined {
  return source && sources.get(source.whiteboardId)?.tables[source.tableId];
}

function stubOf({
  id,
  name,
  dataType,
  sqlType,
  isPrimaryKey,
  isForeignKey,
  isUnique,
  isNullable,
}: Column): Omit<Column, "id" | "createdAt"> {
  return { name, dataType, sqlType, isPrimaryKey, isForeignKey, isUnique, isNullable, sourceColumnId: id };
}

/** Takes names, types and flags from the sources as they are now. */
export function refresh(board: Whiteboard, sources: Sources): void {
  const references = Object.values(board.tables).some(({ source }) => source)
    ? oldestFirst(board.tables).filter(([, { source }]) => source)
    : [];
  const columnsOf = memo((table: Table) => new Map(table.columns.map((column) => [column.id, column])));
  for (const [, reference] of references) {
    const [{ source }, original] = [reference, sourceTableOf(reference, sources)];
    if (!source || !original) continue;
    if (source.name !== original.name)
      reference.name = localName(board, original.name, sources.get(source.whiteboardId)?.name ?? "", reference);
    source.name = original.name;
    for (const stub of reference.columns) {
      const column = columnsOf(original).get(stub.sourceColumnId ?? "");
      if (column) Object.assign(stub, stubOf(column));
    }
  }
}

function localName(board: Whiteboard, name: string, boardName: string, self?: Table): string {
  const taken = new Set(
    Object.values(board.tables).flatMap((table) => (table === self || table.schema ? [] : table.name)),
  );
  const longer = [...`${name} (${boardName})`];
  let free = name;
  for (let count = 1; taken.has(free); count += 1) {
    const suffix = count > 1 ? ` ${count}` : "";
    free = longer.slice(0, MAX_NAME - suffix.length).join("") + suffix;
  }
  return free;
}

interface Choice {
  from: Whiteboard;
  tableId: string;
  columnIds: readonly string[];
}

function chosen(
  board: Whiteboard,
  { from, tableId, columnIds }: Choice,
  exists: Exists,
): { original: Table; columns: Column[] } {
  if (from.id === board.id)
    throw invalid(
      "sourceWhiteboardId",
      "A reference is to a table on another whiteboard. Relate to this one directly.",
    );
  const original = from.tables[tableId];
  if (!original) throw misplaced("sourceTableId", tableId, "table", exists, "of the source whiteboard");
  if (original.source)
    throw invalid("sourceTableId", `That table is itself a reference. Use its source, ${original.source.tableId}.`);
  if (new Set(columnIds).size < columnIds.length) throw invalid("sourceColumnIds", "A column is listed twice.");
  const columns = columnIds.map((id) => {
    const column = original.columns.find((each) => each.id === id);
    if (!column)
      throw invalid("sourceColumnIds", `${id} is not a column of "${original.name}". Ids come from get_board.`);
    return column;
  });
  return { original, columns };
}

function newStub(moment: Moment, column: Column): Column {
  const { id, stamps } = moment.make();
  return { id, ...stubOf(column), ...stamps };
}

export function addReference(
  board: Whiteboard,
  moment: Moment,
  choice: Choice,
  placing: Placing,
  exists: Exists,
): string {
  const { original, columns } = chosen(board, choice, exists);
  const source = { whiteboardId: choice.from.id, tableId: choice.tableId, name: original.name };
  const id = addTable(
    board,
    moment,
    { name: localName(board, original.name, choice.from.name), source },
    placing,
    columns.length,
  );
  tableOf(board, id).columns = columns.map((column) => newStub(moment, column));
  return id;
}

/** Stubs whose column is still chosen stay as they are. Gives how many relationships went with the others. */
export function changeReference(
  board: Whiteboard,
  moment: Moment,
  reference: Table,
  choice: Choice,
  exists: Exists,
): number {
  const { original, columns } = chosen(board, choice, exists);
  const kept = reference.columns.filter(({ sourceColumnId = "" }) => choice.columnIds.includes(sourceColumnId));
  const fresh = columns.filter(({ id }) => !kept.some(({ sourceColumnId }) => sourceColumnId === id));
  const removed = removeRelationshipsAt(
    board,
    reference.columns.filter((stub) => !kept.includes(stub)),
  );
  moment.change(reference, {
    name:
      reference.source?.tableId === choice.tableId
        ? undefined
        : localName(board, original.name, choice.from.name, reference),
    source: { whiteboardId: choice.from.id, tableId: choice.tableId, name: original.name },
    columns: [...kept, ...fresh.map((column) => newStub(moment, column))],
  });
  return removed;
}
