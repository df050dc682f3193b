import type { Node, NodeProps } from "@xyflow/react";
import type { ReactNode } from "react";
import type { DiagramDetails } from "../wire.js";
import { Findings, Lines, linesOf } from "./findings.js";
import { Frame } from "./frame.js";
import { useLive } from "./live.js";
import { json, pictureUrl } from "./server.js";
import { Stage, StageProvider } from "./stage.js";
import { addView, type ViewProps } from "./views.js";

const MARGIN = 20;

type Sheet = Node<{ url: string; name: string }>;

const NODE_TYPES = {
  sheet: ({ data }: NodeProps<Sheet>) => <img className="sheet" src={data.url} alt={data.name} draggable={false} />,
};

async function sheetFor(address: string, name: string): Promise<Sheet> {
  const url = await pictureUrl(address, "svg");
  // Some engines give only a viewBox, and then an image has no size of its own.
  const [, , width = 600, height = 400] = (/<svg[^>]* viewBox="([^"]+)"/.exec(atob(url.replace(/.*,/, "")))?.[1] ?? "")
    .split(/[ ,]+/)
    .map(Number);
  const size = { width: width + 2 * MARGIN, height: height + 2 * MARGIN };
  return { id: "sheet", type: "sheet", position: { x: 0, y: 0 }, ...size, measured: size, data: { url, name } };
}

addView({ section: "Diagrams", accepts: () => true, Component: DiagramView });

function DiagramView({ entry }: ViewProps): ReactNode {
  const { address, name } = entry;
  const picture = useLive(() => sheetFor(address, name));
  const { value: details } = useLive(() => json<DiagramDetails>("diagram", { address }));
  const marked = new Map(
    details?.findings
      .filter(({ diagram }) => diagram.path === details.path)
      .map(({ diagram, severity }) => [diagram.line, severity]),
  );
  const panel = (
    <>
      <Findings details={details} />
      {details?.source && (
        <section>
          <h2>Source</h2>
          <Lines lines={linesOf(details)} marked={marked} />
        </section>
      )}
    </>
  );
  return (
    <Frame
      entry={entry}
      panel={panel}
      error={picture.error && `${picture.error}${picture.value ? " This is the last good picture." : ""}`}
    >
      {!picture.value && !picture.error && <p className="quiet waiting">Drawing…</p>}
      {picture.value && (
        <StageProvider>
          <Stage
            nodes={[picture.value]}
            nodeTypes={NODE_TYPES}
            nodesDraggable={false}
            nodesFocusable={false}
            elementsSelectable={false}
          />
        </StageProvider>
      )}
    </Frame>
  );
}
