import type { ElkNode } from "elkjs";
import { groupBy, type Host, weakMemo } from "../../../core/index.js";
import { Kept } from "../../renderers/shared/kept.js";
import { threadEngine } from "../../renderers/shared/thread-engine.js";
import type { Whiteboard } from "../store/format.js";
import type { Box, Point } from "../store/geometry.js";
import { type Moment, oldestFirst } from "../store/stamps.js";
import { AREA, presentMembers, refit } from "./areas.js";
import { areaBoxOf, drawnBoxOf, footprintOf, linksOf } from "./lookup.js";
import { place } from "./tables.js";

const WHO = "The layout engine";
/** A thousand tables take under half of this. */
const TIMEOUT_MS = 120_000;
const ORIGIN = 40;

const engineOf = weakMemo((hooks: Host["hooks"]) => {
  const kept = new Kept<ElkNode, ElkNode>(() => threadEngine(new URL("./layout-worker.js", import.meta.url), WHO));
  hooks.beforeClose.tapPromise("layout", () => kept.stop());
  return kept;
});

/** The larger of what a table counts as and what is drawn. */
function roomOf(board: Whiteboard, id: string): Box {
  const drawn = drawnBoxOf(board, id);
  return { ...drawn, height: Math.max(drawn.height, footprintOf(board, id).height) };
}

/** A place for every table and empty area. */
export async function computeLayout(
  { hooks }: Host,
  board: Whiteboard,
  signal?: AbortSignal,
): Promise<Map<string, Point>> {
  // Areas that share a table are laid out as one.
  const groupOf = new Map<string, string>();
  for (const [id] of oldestFirst(board.areas)) {
    const joined = new Set(presentMembers(board, id).map((member) => groupOf.get(member)));
    for (const [member, group] of groupOf) if (joined.has(group)) groupOf.set(member, id);
    for (const member of presentMembers(board, id)) groupOf.set(member, id);
  }
  const sized = (id: string, { width, height }: Box): ElkNode => ({ id, width, height });
  const members = groupBy(
    oldestFirst(board.tables).map(([id]) => sized(id, roomOf(board, id))),
    ({ id }) => groupOf.get(id),
  );
  const ties = linksOf(board).map(({ source, target }) => [source.tableId, target.tableId] as const);
  const graphOf = (
    id: string,
    children: ElkNode[],
    ends: readonly (readonly [string, string])[],
    top: number,
    side: number,
  ): ElkNode => {
    const ids = new Set(children.map((child) => child.id));
    const distinct = new Map(
      ends.filter(([a, b]) => a !== b && ids.has(a) && ids.has(b)).map((pair) => [pair.toSorted().join(), pair]),
    );
    return {
      id,
      children,
      edges: Array.from(distinct, ([key, [from, to]]) => ({ id: key, sources: [from], targets: [to] })),
      layoutOptions: { "elk.padding": `[top=${top},left=${side},bottom=${side},right=${side}]` },
    };
  };
  const groups = [...members].flatMap(([id, own]) =>
    id ? [graphOf(id, own, ties, AREA.margin + AREA.title, AREA.margin)] : [],
  );
  const empty = Object.keys(board.areas)
    .filter((id) => presentMembers(board, id).length === 0)
    .map((id) => sized(id, areaBoxOf(board, id)));
  const lifted = ties.map(([a, b]) => [groupOf.get(a) ?? a, groupOf.get(b) ?? b] as const);
  const root = graphOf("root", [...groups, ...(members.get(undefined) ?? []), ...empty], lifted, ORIGIN, ORIGIN);

  const places = new Map<string, Point>();
  const collect = ({ id, x = 0, y = 0, children }: ElkNode, from: Point): void => {
    const at = { x: from.x + x, y: from.y + y };
    if (!children) places.set(id, { x: Math.round(at.x), y: Math.round(at.y) });
    for (const child of children ?? []) collect(child, at);
  };
  collect(await engineOf(hooks).ask(root, { who: WHO, timeoutMs: TIMEOUT_MS, signal }), { x: 0, y: 0 });
  return places;
}

/** Gives how many tables moved. */
export function applyLayout(board: Whiteboard, moment: Moment, places: ReadonlyMap<string, Point>): number {
  const present = [...places].filter(([id]) => board.tables[id] ?? board.areas[id]);
  const moved = present.filter(
    ([id, { x, y }]) => place(board, moment, id, { positionX: x, positionY: y }) && board.tables[id],
  );
  for (const id of Object.keys(board.areas)) refit(board, moment, id, roomOf);
  return moved.length;
}
