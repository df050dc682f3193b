// The rules of a canvas, as functions on a board.
import type { Canvas, Element, Place } from "../store/format.js";
import { type Box, centreOf, type Point } from "../store/geometry.js";
import { invalid, notFound } from "../store/refusals.js";
import { type Moment, oldestFirst, timesOf } from "../store/stamps.js";
import { DEFAULT_STYLE, type Style } from "../store/vocabulary.js";

export const MAX_Z = 1_000_000;
const ENDS = ["source", "target"] as const;

type Props = NonNullable<Element["props"]>;
type ConnectorFields = Pick<Props, "routing" | "curvature" | "sourcePoint" | "targetPoint"> & {
  sourceElementId?: string;
  targetElementId?: string;
};

export interface ElementView {
  id: string;
  boardId: string;
  kind: Element["kind"];
  positionX: number;
  positionY: number;
  width: number;
  height: number;
  rotation: 0;
  zIndex: number;
  text: string | null;
  style: Style;
  props: Props & { kind: string };
  revision: number;
  createdAt: string;
  updatedAt: string;
}

export function elementOf(board: Canvas, id: string, field = "elementId"): Element {
  const element = board.elements[id];
  if (!element) throw notFound(field, `No element of this board matches ${field}. Ids come from get_canvas_board.`);
  return element;
}

export function boxOf({ layout }: Canvas, id: string): Box {
  const { x = 0, y = 0, width = 160, height = 80 } = layout[id] ?? {};
  return { x, y, width, height };
}

export function viewOf(board: Canvas, id: string): ElementView {
  const [element, place, { x, y, ...size }] = [elementOf(board, id), board.layout[id], boxOf(board, id)];
  const { kind, text, style, props } = element;
  const ends = kind === "connector" && { sourceElementId: null, targetElementId: null };
  return {
    id,
    boardId: board.id,
    kind,
    positionX: x,
    positionY: y,
    ...size,
    rotation: 0,
    zIndex: place?.zIndex ?? 0,
    text: text ?? null,
    style: { ...DEFAULT_STYLE, ...style },
    props: { ...ends, ...props, kind },
    revision: place?.revision ?? 1,
    ...timesOf(element, place),
  };
}

/** Lowest first, then oldest. */
export function backToFront(board: Canvas): ElementView[] {
  return oldestFirst(board.elements)
    .map(([id]) => viewOf(board, id))
    .sort((a, b) => a.zIndex - b.zIndex);
}

export function addElement(
  board: Canvas,
  moment: Moment,
  element: Pick<Element, "kind" | "text" | "style" | "props">,
  box: Box,
): string {
  const highest = Object.keys(board.elements).reduce(
    (most, id) => Math.max(most, board.layout[id]?.zIndex ?? 0),
    -Infinity,
  );
  const { id, stamps } = moment.make();
  board.elements[id] = { ...element, ...stamps };
  board.layout[id] = { ...box, zIndex: highest === -Infinity ? 0 : Math.min(highest + 1, MAX_Z) };
  return id;
}

export function changeElement(
  board: Canvas,
  moment: Moment,
  id: string,
  content: Pick<Element, "text" | "style" | "props">,
  place: Partial<Place> = {},
): void {
  moment.change(elementOf(board, id), content);
  const own = (board.layout[id] ??= boxOf(board, id));
  moment.change<Place>(own, { ...place, revision: (board.layout[id].revision ?? 1) + 1 });
}

/** Gives how many connectors went with it. */
export function removeElement(board: Canvas, id: string): number {
  const attached = Object.entries(board.elements).filter(
    ([, { props }]) => props?.sourceElementId === id || props?.targetElementId === id,
  );
  for (const gone of [id, ...attached.map(([each]) => each)]) {
    Reflect.deleteProperty(board.elements, gone);
    Reflect.deleteProperty(board.layout, gone);
  }
  return attached.length;
}

/** A connector's props with the named fields applied. Whatever is not named survives. */
export function connectorProps(board: Canvas, fields: ConnectorFields, old?: Props): Props {
  const props: Props = {
    ...old,
    routing: fields.routing ?? old?.routing,
    curvature: fields.curvature ?? old?.curvature,
  };
  for (const end of ENDS) {
    const [idField, pointField] = [`${end}ElementId`, `${end}Point`] as const;
    const [id, point] = [fields[idField], fields[pointField]];
    if ((id && point) || (!id && !point && !old))
      throw invalid(idField, `The ${end} needs exactly one of ${idField} and ${pointField}.`);
    if (id && elementOf(board, id, idField).kind === "connector")
      throw invalid(idField, "A connector cannot be attached to a connector. Name a shape, or pass a point.");
    if (id ?? point) Object.assign(props, { [idField]: id ?? null, [pointField]: point });
  }
  if (props.sourceElementId && props.sourceElementId === props.targetElementId)
    throw invalid("targetElementId", "Both ends are the same element. Name two, or pass a point.");
  return props;
}

export function startOf(board: Canvas, { sourceElementId, sourcePoint }: Props): Point {
  return sourcePoint ?? centreOf(boxOf(board, sourceElementId ?? ""));
}
