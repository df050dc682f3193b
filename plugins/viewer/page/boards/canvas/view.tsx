import { type Node, useReactFlow } from "@xyflow/react";
import type { ReactNode } from "react";
import type { BoardEntry } from "../../../boards/wire.js";
import { DEFAULT_STYLE, ROUTINGS, SHAPES } from "../../../../boards/store/vocabulary.js";
import { type Edit, useEditing } from "../editing.js";
import { Choice, Form, Text } from "../../fields.js";
import { Frame } from "../../frame.js";
import { useLive } from "../../live.js";
import { tool } from "../../server.js";
import { Stage, StageProvider } from "../../stage.js";
import type { ViewProps } from "../../views.js";
import { Connectors, type Element, NODE_TYPES } from "./elements.js";

const NEW_SHAPE = {
  width: 180,
  height: 100,
  style: { ...DEFAULT_STYLE, textAlign: "center", verticalAlign: "middle" },
};

const labelOf = ({ text, kind }: Element): string => text || kind;

export function CanvasView(props: ViewProps): ReactNode {
  return (
    <StageProvider>
      <Canvas {...props} />
    </StageProvider>
  );
}

function Canvas({ entry }: ViewProps): ReactNode {
  const canvasBoardId = entry.key;
  const isEditable = (entry as BoardEntry).board.isEditable;
  const flow = useReactFlow();
  const {
    value: board,
    error,
    reload,
  } = useLive(() => tool<{ elements: Element[]; totalElements: number }>("get_canvas_board", { canvasBoardId }));
  const editing = useEditing(reload, (call, elementId, to) =>
    call("update_canvas_element", { canvasBoardId, elementId, ...to }),
  );
  const { selected, moved } = editing;
  const edit: Edit = (name, input) => editing.edit(name, { canvasBoardId, ...input });
  const elements = board?.elements ?? [];
  const shapes = elements.filter(({ kind }) => kind !== "connector");
  const nodes = shapes.map((element): Node => {
    const { id, positionX: x, positionY: y, width, height } = element;
    const size = { width, height };
    return {
      id,
      type: "shape",
      position: moved.get(id) ?? { x, y },
      ...size,
      measured: size,
      data: { element },
      selected: id === selected,
      zIndex: elements.indexOf(element),
      ariaLabel: labelOf(element),
    };
  });
  const shape = shapes.find(({ id }) => id === selected);

  async function add(fields: Record<string, string>): Promise<unknown> {
    const { x, y } = flow.screenToFlowPosition({ x: innerWidth / 2 - NEW_SHAPE.width, y: innerHeight / 2 });
    const made = await edit("create_canvas_element", {
      ...NEW_SHAPE,
      ...fields,
      positionX: Math.round(x),
      positionY: Math.round(y),
    });
    editing.select(made?.id);
    return made;
  }

  const cut =
    board && board.totalElements > elements.length
      ? `Only the lowest ${elements.length} of ${board.totalElements} elements are shown. The downloads have them all.`
      : undefined;
  const panel = isEditable && (
    <>
      <section>
        <h2>New shape</h2>
        <Form action="Add shape" onSubmit={add}>
          <input name="text" aria-label="New shape's text" placeholder="Text" />
          <Choice name="kind" label="Kind" options={SHAPES} />
        </Form>
      </section>
      {shape && <Inspector key={shape.id} shape={shape} elements={elements} edit={edit} />}
    </>
  );
  return (
    <Frame entry={entry} panel={panel} error={error ?? editing.refusal ?? cut}>
      {board && (
        <Stage
          nodes={nodes}
          nodeTypes={NODE_TYPES}
          nodesDraggable={isEditable}
          onNodesChange={editing.onNodesChange}
          fitView={nodes.length > 0}
        >
          <Connectors elements={elements} moved={moved} />
        </Stage>
      )}
    </Frame>
  );
}

function Inspector({ shape, elements, edit }: { shape: Element; elements: readonly Element[]; edit: Edit }): ReactNode {
  const others = elements.filter((each) => each !== shape && each.kind !== "connector");
  const leaving = elements.filter(({ props }) => props.sourceElementId === shape.id);
  const row = (element: Element, label: string): ReactNode => (
    <div key={element.id} className="row">
      <Text
        label={label}
        value={element.text}
        onSave={(text) => edit("update_canvas_element", { elementId: element.id, text })}
      />
      <button
        className="danger"
        onClick={() =>
          confirm(`Delete ${labelOf(element)}?`) && void edit("delete_canvas_element", { elementId: element.id })
        }
      >
        Delete
      </button>
    </div>
  );
  return (
    <section>
      <h2>Selected {shape.kind}</h2>
      {row(shape, "Text")}
      <h2>Its arrows</h2>
      {leaving.map((arrow) =>
        row(
          arrow,
          `Label of the arrow to ${others.filter(({ id }) => id === arrow.props.targetElementId).map(labelOf)[0] ?? "a point"}`,
        ),
      )}
      {others.length > 0 && (
        <Form
          action="Connect"
          onSubmit={(fields) => edit("create_canvas_connector", { sourceElementId: shape.id, ...fields })}
        >
          <Choice
            name="targetElementId"
            label="To"
            options={Object.fromEntries(others.map((each) => [each.id, labelOf(each)]))}
          />
          <Choice name="routing" label="Routing" options={ROUTINGS} />
        </Form>
      )}
    </section>
  );
}
