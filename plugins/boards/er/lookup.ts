import type { Column, Relationship, Table, Whiteboard } from "../store/format.js";
import type { Box } from "../store/geometry.js";
import { invalid, notFound } from "../store/refusals.js";
import { oldestFirst } from "../store/stamps.js";
import { sizeOf, TABLE } from "../store/table-geometry.js";

export function tableOf(board: Whiteboard, id: string, field = "tableId"): Table {
  const table = board.tables[id];
  if (!table) throw notFound(field, `No table of this whiteboard matches ${field}. Ids come from get_board.`);
  return table;
}

/** For what only a table of the board's own allows. */
export function ownTable(board: Whiteboard, id: string, field: string, instead: string): Table {
  const table = tableOf(board, id, field);
  if (!table.source) return table;
  throw invalid(
    field,
    `"${table.name}" is a reference to the table ${table.source.tableId} on another whiteboard. ${instead}`,
  );
}

export function columnOf(board: Whiteboard, id: string): { tableId: string; table: Table; column: Column } {
  for (const [tableId, table] of Object.entries(board.tables)) {
    const column = table.columns.find((each) => each.id === id);
    if (column) return { tableId, table, column };
  }
  throw notFound("columnId", "No column of this whiteboard matches columnId. Ids come from get_board.");
}

export interface LinkEnd {
  tableId: string;
  table: Table;
  column: Column;
}

/** A relationship with its ends looked up. */
export interface Link {
  id: string;
  relationship: Relationship;
  source: LinkEnd;
  target: LinkEnd;
}

/** Oldest first. One that a merge left without an end stays in the file, and is passed over. */
export function linksOf(board: Whiteboard): Link[] {
  const endOf = (tableId: string, columnId: string): LinkEnd | undefined => {
    const table = board.tables[tableId];
    const column = table?.columns.find(({ id }) => id === columnId);
    return table && column && { tableId, table, column };
  };
  return oldestFirst(board.relationships).flatMap(([id, relationship]) => {
    const source = endOf(relationship.sourceTableId, relationship.sourceColumnId);
    const target = endOf(relationship.targetTableId, relationship.targetColumnId);
    return source && target ? [{ id, relationship, source, target }] : [];
  });
}

/** The room that a table counts as taking, when others are placed and areas are fitted. */
export function footprintOf(board: Whiteboard, id: string): Box {
  const { x = 0, y = 0, width = TABLE.width } = board.layout[id] ?? {};
  return { x, y, width, height: heightFor(board.tables[id]?.columns.length ?? 0) };
}

export const heightFor = (columns: number): number => 80 + TABLE.row * columns;

/** The box that a table is drawn in, which grows to hold its text. */
export function drawnBoxOf(board: Whiteboard, id: string): Box {
  const { x = 0, y = 0, width, height } = board.layout[id] ?? {};
  return { x, y, ...sizeOf(tableOf(board, id), width, height) };
}

export function areaBoxOf(board: Whiteboard, id: string): Box {
  const { x = 0, y = 0, width = 160, height = 120 } = board.layout[id] ?? {};
  return { x, y, width, height };
}
