import { useReactFlow } from "@xyflow/react";
import { type ReactNode, useState } from "react";
import type { BoardEntry } from "../../../boards/wire.js";
import type { DiagramDetails } from "../../../wire.js";
import { counted } from "../../badge.js";
import { useEditing } from "../editing.js";
import { Choice, Form } from "../../fields.js";
import { Findings } from "../../findings.js";
import { Frame } from "../../frame.js";
import { useLive } from "../../live.js";
import { json, messageOf, tool, toolText } from "../../server.js";
import { FIT, Stage, StageProvider } from "../../stage.js";
import type { ViewProps } from "../../views.js";
import type { Board } from "./board.js";
import { Inspector } from "./inspector.js";
import { Lines } from "./lines.js";
import { NODE_TYPES, nodesOf } from "./nodes.js";

const DIALECTS = { postgres: "PostgreSQL", mysql: "MySQL", mssql: "SQL Server", sqlite: "SQLite" };
const CHECK_REST_MS = 1000;

export function WhiteboardView(props: ViewProps): ReactNode {
  return (
    <StageProvider>
      <Whiteboard {...props} />
    </StageProvider>
  );
}

function Whiteboard({ entry, isMember }: ViewProps): ReactNode {
  const { key: whiteboardId, address } = entry;
  const isEditable = (entry as BoardEntry).board.isEditable;
  const flow = useReactFlow();
  const { value: board, error, reload } = useLive(() => tool<Board>("get_board", { whiteboardId }));
  const { value: details } = useLive(
    async () => (isMember ? json<DiagramDetails>("diagram", { address }) : undefined),
    CHECK_REST_MS,
  );
  const { edit, refusal, selected, select, moved, onNodesChange } = useEditing(reload, (call, id, to) =>
    board?.areas.some((area) => area.id === id)
      ? call("move_area", { areaId: id, ...to })
      : call("update_table", { tableId: id, ...to }),
  );
  const nodes = board ? nodesOf(board, moved, selected) : [];
  const table = board?.tables.find(({ id }) => id === selected);

  /** Once the change has been drawn. */
  const show = (id?: string): void =>
    void requestAnimationFrame(() => void flow.fitView({ ...FIT, maxZoom: 1, nodes: id ? [{ id }] : undefined }));
  const open = (id: string): void => {
    select(id);
    show(id);
  };
  async function addTable({ name }: Record<string, string>): Promise<unknown> {
    const made = await edit("create_table", { whiteboardId, name });
    if (made) open(made.id);
    return made;
  }

  const tools = (
    <>
      {isEditable && (
        <button onClick={() => void edit("auto_layout", { whiteboardId }).then(() => show())}>Auto-layout</button>
      )}
      <CopySql whiteboardId={whiteboardId} />
    </>
  );
  const panel =
    board && table ? (
      <Inspector key={table.id} board={board} table={table} edit={edit} isEditable={isEditable} />
    ) : (
      board && (
        <>
          <section>
            <h2>{counted(board.tables.length, "table")}</h2>
            {board.tables.length > 0 && (
              <div className="row">
                <Choice
                  label="Go to a table"
                  value=""
                  onChange={open}
                  options={{
                    "": "Go to a table…",
                    ...Object.fromEntries(
                      board.tables.toSorted((a, b) => a.name.localeCompare(b.name)).map(({ id, name }) => [id, name]),
                    ),
                  }}
                />
              </div>
            )}
            {isEditable && (
              <Form action="Add table" onSubmit={addTable}>
                <input name="name" aria-label="New table" placeholder="New table" required />
              </Form>
            )}
            <p className="quiet">
              {isEditable
                ? "Select a table to edit it. Drag an area by its title."
                : "You may look at this board, and not change it."}
            </p>
          </section>
          <Findings details={details} />
        </>
      )
    );
  return (
    <Frame entry={entry} tools={tools} panel={panel} error={error ?? refusal}>
      {board && (
        <Stage
          nodes={nodes}
          nodeTypes={NODE_TYPES}
          nodesDraggable={isEditable}
          onNodesChange={onNodesChange}
          fitView={nodes.length > 0}
        >
          <Lines board={board} nodes={nodes} selected={selected} />
        </Stage>
      )}
    </Frame>
  );
}

function CopySql({ whiteboardId }: { whiteboardId: string }): ReactNode {
  const [format, setFormat] = useState("postgres");
  const [outcome, setOutcome] = useState("");
  async function copy(): Promise<void> {
    // Safari lets a click write only if the write starts at once.
    const text = toolText("export_schema", { whiteboardId, format }).then(
      (sql) => new Blob([sql], { type: "text/plain" }),
    );
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
    setOutcome("Copied");
    setTimeout(setOutcome, 2000, "");
  }
  return (
    <>
      <span role="status" className="quiet">
        {outcome}
      </span>
      <Choice label="SQL dialect" options={DIALECTS} value={format} onChange={setFormat} />
      <button onClick={() => void copy().catch((error: unknown) => setOutcome(`Not copied: ${messageOf(error)}`))}>
        Copy SQL
      </button>
    </>
  );
}
