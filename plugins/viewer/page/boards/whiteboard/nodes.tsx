import type { Node, NodeProps } from "@xyflow/react";
import { memo, type ReactNode } from "react";
import type { Point } from "../../../../boards/store/geometry.js";
import { keyLabel, sizeOf, titleOf, typeLabel } from "../../../../boards/store/table-geometry.js";
import { AREA_COLOURS } from "../../../../boards/store/vocabulary.js";
import type { Area, Board, Table } from "./board.js";

/** Areas lie under the lines, and tables over them. */
const LAYERS = { area: 0, table: 2 };

const TableBox = memo(function TableBox({ table }: { table: Table }): ReactNode {
  return (
    <div className={`table ${table.sourceTableId ? "reference" : ""}`} title={table.description ?? undefined}>
      <h3>
        <span>
          {/* From afar the name wraps, and then between its words. */}
          {titleOf(table)
            .split(/(?<=[_.])|(?<=\p{Ll})(?=\p{Lu})/u)
            .flatMap((word, index) => [word, <wbr key={index} />])}
        </span>
        {table.sourceTableId && <small>ref</small>}
      </h3>
      {table.columns.map((column) => (
        <p key={column.id}>
          <b className={keyLabel(column)}>{keyLabel(column)}</b>
          <span>{column.name}</span>
          <small>{typeLabel(column)}</small>
        </p>
      ))}
    </div>
  );
});

export const NODE_TYPES = {
  table: ({ data }: NodeProps<Node<{ table: Table }>>) => <TableBox table={data.table} />,
  area: ({ data: { area } }: NodeProps<Node<{ area: Area }>>) => (
    <div className="area" style={{ color: AREA_COLOURS[area.color] }}>
      <h3>{area.name}</h3>
    </div>
  ),
};

export function nodesOf(
  { tables, areas }: Board,
  moved: ReadonlyMap<string, Point>,
  selected: string | undefined,
): Node[] {
  const common = (
    { id, name, positionX: x, positionY: y }: Table | Area,
    size: { width: number; height: number },
  ): Omit<Node, "data"> => {
    // A table goes along with an area that is being dragged.
    const holder = areas.find((area) => moved.has(area.id) && area.memberTableIds.includes(id));
    const to = holder && moved.get(holder.id);
    const position =
      moved.get(id) ?? (holder && to ? { x: x + to.x - holder.positionX, y: y + to.y - holder.positionY } : { x, y });
    return { id, position, ...size, measured: size, selected: id === selected, ariaLabel: name };
  };
  return [
    ...areas.map((area) => ({
      ...common(area, { width: area.width, height: area.height }),
      type: "area",
      data: { area },
      zIndex: LAYERS.area,
      dragHandle: "h3",
    })),
    ...tables.map((table) => ({
      ...common(table, sizeOf(table, table.width, table.height)),
      type: "table",
      data: { table },
      zIndex: LAYERS.table,
    })),
  ];
}
