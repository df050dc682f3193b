import { type Node, type NodeProps, ViewportPortal } from "@xyflow/react";
import type { ReactNode } from "react";
import type { Point } from "../../../../boards/store/geometry.js";
import {
  type Attachment,
  colourOr,
  connectorPath,
  linesOf,
  outlineOf,
  TEXT_ANCHORS,
} from "../../../../boards/store/shape-geometry.js";
import { DEFAULT_STYLE, type Style } from "../../../../boards/store/vocabulary.js";

type End = "source" | "target";

/** What get_canvas_board gives, as far as the page uses it. */
export interface Element {
  id: string;
  kind: string;
  positionX: number;
  positionY: number;
  width: number;
  height: number;
  text: string | null;
  style: Style;
  props: { routing?: string; curvature?: number } & Partial<
    Record<`${End}ElementId`, string | null> &
      Record<`${End}${"Point" | "Attach"}`, Point> &
      Record<`${End}Anchor`, Attachment["anchor"]>
  >;
}

/** Text in the default colour follows the theme, unless it stands on a fill that was chosen to go with it. */
const inkOf = ({ color, fill }: Style): string =>
  color === DEFAULT_STYLE.color && [DEFAULT_STYLE.fill, "none", "transparent"].includes(fill)
    ? "currentColor"
    : colourOr(color, "currentColor");

export const NODE_TYPES = {
  shape({ data: { element } }: NodeProps<Node<{ element: Element }>>) {
    const { style, text } = element;
    return (
      <svg className="shape" width={element.width} height={element.height}>
        <path
          d={outlineOf(element, style)}
          fill={colourOr(style.fill, DEFAULT_STYLE.fill)}
          stroke={colourOr(style.stroke, DEFAULT_STYLE.stroke)}
          strokeWidth={style.strokeWidth}
        />
        {linesOf(element, text ?? "", style).map(({ x, y, text: line }, index) => (
          <text
            key={index}
            x={x}
            y={y}
            fontSize={style.fontSize}
            fill={inkOf(element.kind === "text" ? { ...style, fill: "none" } : style)}
            textAnchor={TEXT_ANCHORS[style.textAlign]}
          >
            {line}
          </text>
        ))}
      </svg>
    );
  },
};

export function Connectors({
  elements,
  moved,
}: {
  elements: readonly Element[];
  moved: ReadonlyMap<string, Point>;
}): ReactNode {
  const byId = new Map(elements.map((element) => [element.id, element]));
  const endOf = ({ props }: Element, end: End): Attachment | undefined => {
    const shape = byId.get(props[`${end}ElementId`] ?? "");
    const at = shape
      ? { ...shape, ...(moved.get(shape.id) ?? { x: shape.positionX, y: shape.positionY }) }
      : props[`${end}Point`];
    return at && { at, attach: props[`${end}Attach`], anchor: props[`${end}Anchor`] };
  };
  return (
    <ViewportPortal>
      {elements.map((element, zIndex) => {
        const [source, target] = [endOf(element, "source"), endOf(element, "target")];
        if (!source || !target) return null;
        const { id, props, style, text } = element;
        const { line, head, middle } = connectorPath(
          source,
          target,
          props.routing ?? "straight",
          props.curvature,
          style.strokeWidth,
        );
        const stroke = colourOr(style.stroke, DEFAULT_STYLE.stroke);
        return (
          <svg key={id} className="wires" style={{ zIndex }} aria-hidden>
            <path d={line} fill="none" stroke={stroke} strokeWidth={style.strokeWidth} />
            <path d={head} fill={stroke} />
            {text && (
              <text
                {...middle}
                dy={style.fontSize * 0.35}
                style={{ fontSize: style.fontSize, fill: inkOf({ ...style, fill: "none" }) }}
              >
                {text}
              </text>
            )}
          </svg>
        );
      })}
    </ViewportPortal>
  );
}
