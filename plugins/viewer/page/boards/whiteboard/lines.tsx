import { type Node, ViewportPortal } from "@xyflow/react";
import { type ReactNode, useMemo } from "react";
import { type Box, labelSpot, type Point, roundedPath } from "../../../../boards/store/geometry.js";
import { crowsFootPath, route } from "../../../../boards/store/table-geometry.js";
import { ENDS } from "../../../../boards/store/vocabulary.js";
import type { Board } from "./board.js";

/** The relationships, routed as in the rendered picture. Those of the selected table stand out. */
export function Lines({
  board,
  nodes,
  selected,
}: {
  board: Board;
  nodes: readonly Node[];
  selected: string | undefined;
}): ReactNode {
  // During a drag, only the lines of what moves are routed again.
  const known = useMemo(() => new Map<string, { ends: string; points: Point[] }>(), [board]);
  const rows = useMemo(
    () => new Map(board.tables.flatMap(({ columns }) => columns.map(({ id }, row) => [id, row]))),
    [board],
  );
  const boxes = new Map(
    nodes
      .filter(({ type }) => type === "table")
      .map(({ id, position, width = 0, height = 0 }): [string, Box] => [id, { ...position, width, height }]),
  );
  const obstacles = [...boxes.values()];
  const lines = board.tables
    .flatMap(({ outgoingRelationships }) => outgoingRelationships)
    .map((relationship) => {
      const [source, target] = (["source", "target"] as const).map((end) => ({
        box: boxes.get(relationship[`${end}TableId`]) as Box,
        row: rows.get(relationship[`${end}ColumnId`]) ?? 0,
      }));
      const ends = JSON.stringify([source, target]);
      if (source && target && known.get(relationship.id)?.ends !== ends)
        known.set(relationship.id, { ends, points: route(source, target, obstacles) });
      return {
        ...relationship,
        points: known.get(relationship.id)?.points ?? [],
        isLit: [relationship.sourceTableId, relationship.targetTableId].includes(selected ?? ""),
      };
    });
  return (
    <ViewportPortal>
      <svg className="wires" aria-hidden>
        {lines
          .sort((a, b) => Number(a.isLit) - Number(b.isLit))
          .map(({ id, points, cardinality, label, isLit }) => (
            <g key={id} className={isLit ? "wire lit" : "wire"}>
              <path d={roundedPath(points)} />
              <Foot points={points} count={ENDS[cardinality][0]} />
              <Foot points={points.toReversed()} count={ENDS[cardinality][1]} />
              {label && (
                <text {...labelSpot(points)} dy={4}>
                  {label}
                </text>
              )}
            </g>
          ))}
      </svg>
    </ViewportPortal>
  );
}

function Foot({ points: [end, next], count }: { points: Point[]; count: string }): ReactNode {
  if (!end || !next) return null;
  const { strokes, ring } = crowsFootPath(end, next, count);
  return (
    <>
      <path d={strokes} />
      {ring && <circle cx={ring.x} cy={ring.y} r={4.5} />}
    </>
  );
}
