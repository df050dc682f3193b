import { studio } from "../../../cli/e2e/boards.js";
import { connect, read, write } from "../../../cli/e2e/harness.js";

const FILE = "diagrams/boards/apiary/flow.canvas.json";

async function sketch() {
  const place = await studio();
  const { id: canvasBoardId } = await place.call("create_canvas_board", { projectId: place.projectId, name: "Flow" });
  const [call, refused] = [place.call, place.refused].map(
    (way) => (name, input) => way(name, { canvasBoardId, ...input }),
  );
  const box = { kind: "rectangle", positionX: 0, positionY: 0, width: 160, height: 80 };
  const a = await call("create_canvas_element", { ...box, text: " Big\n basket ", style: { strokeWidth: 5 } });
  const b = await call("create_canvas_element", { ...box, positionX: 300, positionY: 12.5 });
  const arrow = await call("create_canvas_connector", {
    routing: "curved",
    sourceElementId: a.id,
    targetElementId: b.id,
    curvature: 0.5,
  });
  return { dir: place.dir, call, refused, box, a, b, arrow };
}

test("the summary comes back to front, and says when it is cut", async () => {
  const { call, refused, box } = await sketch();
  await call("create_canvas_element", box);
  expect(await call("get_canvas_summary", { maxElements: 3 })).toBe(
    'CANVAS Flow\nELEMENTS 3 of 4 (connector=1, rectangle=2)\n\nrectangle @(0,0) 160x80 "Big basket"\nrectangle @(300,12.5) 160x80\nconnector @(80,40) 1x1\n\nTRUNCATED 3 of 4',
  );
  expect(await refused("get_canvas_board", { maxElements: 501 })).toMatchObject({ field: "maxElements" });
  expect((await refused("create_canvas_element", { ...box, kind: "connector" })).message).toContain(
    "create_canvas_connector",
  );
});

test("style is replaced whole, text is erased only by an empty one, and revisions count", async () => {
  const { call, refused, a } = await sketch();
  const update = (input) => call("update_canvas_element", { elementId: a.id, ...input });
  expect(await update({ zIndex: 1_000_000 })).toMatchObject({ revision: 2, text: a.text, style: { strokeWidth: 5 } });
  expect(await update({ style: { fill: "red" }, text: "" })).toMatchObject({
    revision: 3,
    text: "",
    style: { fill: "red", strokeWidth: 2 },
  });
  expect(
    (
      await call("create_canvas_connector", {
        routing: "elbow",
        sourcePoint: { x: 1, y: 2 },
        targetPoint: { x: 3, y: 4 },
      })
    ).zIndex,
  ).toBe(1_000_000);
  for (const input of [{}, { text: null }, { style: { glow: 1 } }])
    await refused("update_canvas_element", { elementId: a.id, ...input });
});

test("a connector update touches only what it names, and connectors go with their shapes", async () => {
  const { dir, call, refused, a, b, arrow } = await sketch();
  write(dir, { [FILE]: read(dir, FILE).replace('"routing"', '"sourceAnchor": "top", "dash": [1], "routing"') });
  const elementId = arrow.id;
  expect((await call("update_canvas_connector", { elementId, targetPoint: { x: 9, y: 9 } })).props).toEqual({
    kind: "connector",
    routing: "curved",
    curvature: 0.5,
    sourceAnchor: "top",
    dash: [1],
    sourceElementId: a.id,
    targetElementId: null,
    targetPoint: { x: 9, y: 9 },
  });
  const cases = [
    [{ targetElementId: a.id }, "targetElementId"],
    [{ sourceElementId: elementId }, "sourceElementId"],
    [{ sourceElementId: b.id, sourcePoint: { x: 0, y: 0 } }, "sourceElementId"],
    [{ elementId: b.id, routing: "elbow" }, "elementId"],
  ];
  for (const [input, field] of cases)
    expect(await refused("update_canvas_connector", { elementId, ...input })).toMatchObject({
      code: "VALIDATION_ERROR",
      field,
    });
  expect((await call("delete_canvas_element", { elementId: a.id })).cascade).toEqual({ connectors: 1 });
});

test("it is read as a flowchart and drawn, with colours and text as data", async () => {
  const { dir, call, b } = await sketch();
  await call("update_canvas_element", {
    elementId: b.id,
    text: "<script>",
    style: { fill: '"/><script>', stroke: "url(http://localhost/x)" },
  });
  const server = await connect(dir);
  const relative_path = FILE.replace("diagrams/", "");
  expect(await server.call("diagrams_inspect", { relative_path })).toMatchObject({
    kind: "flowchart",
    valid: true,
    relations: [{ to: "<script>" }],
  });
  const svg = Buffer.from(
    (await server.raw("diagrams_render", { relative_path, format: "svg" })).content[0].data,
    "base64",
  ).toString();
  expect(svg).toContain("&#60;script&#62;");
  expect(svg).not.toMatch(/<script|url\(/);
});
