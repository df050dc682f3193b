import {
  Background,
  Controls,
  ReactFlow,
  type ReactFlowProps,
  ReactFlowProvider,
  useReactFlow,
  useViewportStore,
} from "@xyflow/react";
import type { KeyboardEvent, ReactNode } from "react";

const PAN_STEP = 80;
const WAYS: Readonly<Record<string, [x: number, y: number]>> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
export const FIT = { maxZoom: 1.25, padding: "36px" } as const;
/** Below this zoom, rows cannot be read, so tables show their names alone. */
const FAR = 0.3;

/** A surface to pan and zoom, by pointer or by keyboard. It fits its content once, and then stays where it is put. */
export function Stage(props: ReactFlowProps): ReactNode {
  const flow = useReactFlow();
  const isFar = useViewportStore(({ transform: [, , zoom] }) => zoom < FAR);
  function steer(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey) return;
    // On a node, the arrows move the node.
    const way = event.target === event.currentTarget ? WAYS[event.key] : undefined;
    const { x, y, zoom } = flow.getViewport();
    if (way) void flow.setViewport({ x: x + way[0] * PAN_STEP, y: y + way[1] * PAN_STEP, zoom });
    else if (event.key === "+" || event.key === "=") void flow.zoomIn();
    else if (event.key === "-") void flow.zoomOut();
    else if (event.key === "0") void flow.fitView(FIT);
  }
  return (
    <div
      className={isFar ? "stage far" : "stage"}
      tabIndex={0}
      role="group"
      aria-label="The picture. Arrows pan, plus and minus zoom, and 0 fits it."
      onKeyDown={steer}
    >
      <ReactFlow
        fitView
        fitViewOptions={FIT}
        minZoom={0.03}
        maxZoom={6}
        deleteKeyCode={null}
        nodesConnectable={false}
        elevateNodesOnSelect={false}
        {...props}
      >
        <Background gap={24} />
        <Controls showInteractive={false} fitViewOptions={FIT} />
        {props.children}
      </ReactFlow>
    </div>
  );
}

export { ReactFlowProvider as StageProvider };
