import type { Table } from "../store/format.js";
import { type Box, boxAt, labelSpot, type Point, roundedPath, textWidth } from "../store/geometry.js";
import { boardToDraw } from "../store/reading.js";
import { oldestFirst } from "../store/stamps.js";
import { escaped, picture, tag } from "../store/svg.js";
import { crowsFootPath, type End, keyLabel, route, TABLE, titleOf, typeLabel } from "../store/table-geometry.js";
import { AREA_COLOURS, ENDS } from "../store/vocabulary.js";
import { areaBoxOf, drawnBoxOf, type LinkEnd, linksOf } from "./lookup.js";

const INK = {
  text: "#0f172a",
  dim: "#64748b",
  line: "#64748b",
  border: "#94a3b8",
  rule: "#e2e8f0",
  head: "#1e3a5f",
  key: "#b45309",
  foreign: "#2563eb",
};

export function svgOf(text: string): string {
  const board = boardToDraw("erd", text);
  const tables = oldestFirst(board.tables).map(([id, table]) => ({ id, table, box: drawnBoxOf(board, id) }));
  const boxes = new Map(tables.map(({ id, box }) => [id, box]));
  const obstacles = [...boxes.values()];
  const endOf = ({ tableId, table, column }: LinkEnd): End => ({
    box: boxes.get(tableId) as Box,
    row: table.columns.indexOf(column),
  });
  const lines = linksOf(board).map(({ source, target, relationship: { cardinality, label, routingPoints } }) => {
    const found = route(endOf(source), endOf(target), obstacles);
    const points = routingPoints?.length ? [...found.slice(0, 1), ...routingPoints, ...found.slice(-1)] : found;
    const { x, y } = labelSpot(points);
    const width = textWidth(label ?? "", 12) + 10;
    return { points, counts: ENDS[cardinality], label, plate: { x: x - width / 2, y: y - 9, width, height: 18 } };
  });
  const areas = oldestFirst(board.areas).map(([id, area]) => ({ ...area, box: areaBoxOf(board, id) }));
  const labelled = lines.filter(({ label }) => label);
  return picture(
    board.name,
    [
      ...obstacles,
      ...areas.map(({ box }) => box),
      ...lines.flatMap(({ points }) => points.map(boxAt)),
      ...labelled.map(({ plate }) => plate),
    ],
    [
      ...areas.map(
        ({ name, color, box }) =>
          tag("rect", {
            ...box,
            rx: 12,
            fill: AREA_COLOURS[color],
            "fill-opacity": 0.09,
            stroke: AREA_COLOURS[color],
            "stroke-opacity": 0.6,
          }) +
          tag(
            "text",
            { x: box.x + 16, y: box.y + 27, "font-size": 16, "font-weight": "bold", fill: AREA_COLOURS[color] },
            escaped(name),
          ),
      ),
      ...lines.map(({ points }) =>
        tag("path", { d: roundedPath(points), fill: "none", stroke: INK.line, "stroke-width": 1.4 }),
      ),
      ...lines.map(({ points, counts }) => foot(points, counts[0]) + foot(points.toReversed(), counts[1])),
      ...tables.map(({ table, box }) => tableBox(table, box)),
      ...labelled.map(
        ({ label = "", plate }) =>
          tag("rect", { ...plate, rx: 4, fill: "#ffffff", stroke: INK.rule }) +
          tag(
            "text",
            { x: plate.x + plate.width / 2, y: plate.y + 13, "text-anchor": "middle", "font-size": 12, fill: INK.text },
            escaped(label),
          ),
      ),
    ],
  );
}

function foot([end, next]: readonly Point[], count: string): string {
  if (!end || !next) return "";
  const { strokes, ring } = crowsFootPath(end, next, count);
  const paint = { stroke: INK.line, "stroke-width": 1.4 };
  return (
    tag("path", { d: strokes, fill: "none", ...paint }) +
    (ring ? tag("circle", { cx: ring.x, cy: ring.y, r: 4.5, fill: "#ffffff", ...paint }) : "")
  );
}

function tableBox(table: Table, { x, y, width, height }: Box): string {
  const { head, row, padding, keyRoom } = TABLE;
  const rows = table.columns.flatMap((column, index) => {
    const top = head + row * index;
    const key = keyLabel(column);
    return [
      index > 0 ? tag("path", { d: `M1 ${top}H${width - 1}`, stroke: INK.rule }) : "",
      key &&
        tag(
          "text",
          {
            x: padding,
            y: top + 18,
            "font-size": 10,
            "font-weight": "bold",
            fill: column.isPrimaryKey ? INK.key : column.isForeignKey ? INK.foreign : INK.dim,
          },
          key,
        ),
      tag("text", { x: padding + keyRoom, y: top + 18.5, fill: INK.text }, escaped(column.name)),
      tag(
        "text",
        { x: width - padding, y: top + 18.5, "text-anchor": "end", "font-size": 12, fill: INK.dim },
        escaped(typeLabel(column)),
      ),
    ];
  });
  const title = { y: 25, "font-size": 15, fill: "#ffffff" };
  const parts = [
    tag("rect", {
      width,
      height,
      rx: 8,
      fill: "#ffffff",
      stroke: INK.border,
      "stroke-dasharray": table.source && "6 4",
    }),
    tag("path", {
      d: `M0 ${head}V8a8 8 0 0 1 8 -8H${width - 8}a8 8 0 0 1 8 8V${head}Z`,
      fill: table.source ? INK.dim : INK.head,
    }),
    tag("text", { ...title, x: padding, "font-weight": "bold" }, escaped(titleOf(table))),
    table.source ? tag("text", { ...title, x: width - padding, "text-anchor": "end", "font-size": 11 }, "ref") : "",
  ];
  return tag("g", { transform: `translate(${x} ${y})` }, [...parts, ...rows].join(""));
}
