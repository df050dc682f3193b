import fc from "fast-check";
import { between, MAIN, snapshot, studio } from "../../../cli/e2e/boards.js";
import { lines, read } from "../../../cli/e2e/harness.js";

const HIVES =
  "CREATE TABLE hives (id int PRIMARY KEY, label text); CREATE TABLE bees (id int PRIMARY KEY, hive_id int REFERENCES hives);";
const columnsOf = (...names) => names.map((name) => ({ name, dataType: "int" }));

test("a batch reaches old and new things by name or id, and fills the grid", async () => {
  const { call, whiteboardId } = await studio();
  const old = await call("create_table", { whiteboardId, name: "books", positionY: 40 });
  const { created } = await call("batch_schema_update", {
    whiteboardId,
    tables: [
      {
        name: "loans",
        columns: [
          { name: "book_id", dataType: "int", isForeignKey: true },
          { name: "slip", dataType: "varchar", isUnique: true, isNullable: true },
        ],
      },
      { name: "tall", columns: columnsOf(..."abcdef") },
      { name: "d" },
      { name: "e" },
      { name: "f" },
      { name: "g" },
    ],
    addColumns: [{ tableId: old.id, name: "id", dataType: "serial", isPrimaryKey: true }],
    addRelations: [
      {
        sourceTableName: "loans",
        sourceColumnName: "book_id",
        targetTableId: old.id,
        targetColumnName: "id",
        cardinality: "MANY_TO_ONE",
        label: "lends",
      },
    ],
  });
  expect(created.tables.map(({ positionX, positionY }) => `${positionX},${positionY}`)).toEqual([
    "320,40",
    "600,40",
    "880,40",
    "40,260",
    "320,260",
    "880,260",
  ]);
  const summary = await call("get_schema_summary", { whiteboardId });
  expect(summary).toMatch(
    /^TABLE books\n {2}id serial \[PK\]\nTABLE loans\n {2}book_id int \[FK\]\n {2}slip varchar \[U,N\]\n/,
  );
  expect(summary).toMatch(/TABLE g\n\nRELATIONSHIP loans.book_id →\(MANY_TO_ONE\) books.id "lends"$/);
  expect(await call("get_table_ddl", { tableId: created.tables[0].id })).toBe(
    lines(
      'CREATE TABLE "loans" (',
      '  "book_id" INTEGER NOT NULL,',
      '  "slip" VARCHAR UNIQUE,',
      '  FOREIGN KEY ("book_id") REFERENCES "books"("id")',
      ");",
    ).trim(),
  );
});

test("a refused batch lists every failure, of form or of content", async () => {
  const { refused, whiteboardId } = await studio();
  const relation = {
    sourceTableName: "a",
    sourceColumnName: "x",
    targetTableName: "none",
    targetColumnName: "x",
    cardinality: "ONE_TO_ONE",
  };
  expect(
    await refused("batch_schema_update", {
      whiteboardId,
      tables: [{ name: "a", columns: columnsOf("x", "x") }, { name: "a" }],
      addRelations: [relation],
    }),
  ).toMatchObject({
    code: "VALIDATION_ERROR",
    field: "tables[0].columns[1].name",
    failed: [
      { kind: "column", index: 1, name: "x" },
      { kind: "table", index: 1, name: "a" },
      { kind: "relation", index: 0, code: "NOT_FOUND", field: "addRelations[0].targetTableName" },
    ],
  });
  expect(
    await refused("batch_schema_update", {
      whiteboardId,
      tables: [{ name: "a" }, { name: "b", columns: [{ name: "x", dataType: "int4" }] }],
    }),
  ).toMatchObject({
    message: expect.stringContaining("int, bigint"),
    failed: [{ kind: "column", index: 0, name: "x", field: "tables[1].columns[0].dataType", code: "VALIDATION_ERROR" }],
  });
});

test("columns keep their order, and deletions count what goes with them", async () => {
  const { call, refused, load } = await studio();
  const at = await load(HIVES);
  const tableId = at.hives.id;
  const added = await call("create_column", { tableId, name: "mid", dataType: "int", order: 1 });
  expect(added).toMatchObject({ order: 1, isNullable: false, description: null, sourceColumnId: null });
  expect(
    (await call("reorder_columns", { tableId, orderedColumnIds: [at["hives.label"].id] })).orderedColumnIds,
  ).toEqual([at["hives.label"].id, at["hives.id"].id, added.id]);
  await refused("reorder_columns", { tableId, orderedColumnIds: [at["bees.id"].id] });
  await call("update_table", { tableId, indexes: [{ columns: ["mid"] }] });
  await call("update_column", { columnId: added.id, name: "centre" });
  expect((await load()).hives.indexes).toEqual([{ columns: ["centre"], isUnique: false }]);
  expect(await call("delete_column", { columnId: added.id })).toEqual({ id: added.id, cascade: { relationships: 0 } });
  expect(await call("delete_table", { tableId })).toMatchObject({
    cascade: { columns: 2, relationships: 1 },
    warning: expect.any(String),
  });
});

test("areas are fitted around their members, and move with them", async () => {
  const { call, load, whiteboardId } = await studio();
  const { hives, bees } = await load(HIVES);
  const { id: areaId } = await call("create_area", {
    whiteboardId,
    name: "Yard",
    color: "teal",
    positionX: 0,
    positionY: 0,
    width: 9,
    height: 9,
    memberTableIds: [hives.id, hives.id],
  });
  expect(await call("add_table_to_area", { areaId, tableId: bees.id })).toMatchObject({
    positionX: 16,
    positionY: -16,
    width: 578,
    height: 216,
    memberTableIds: [hives.id, bees.id],
  });
  await call("move_area", { areaId, positionX: 116, positionY: 0 });
  expect((await load()).bees).toMatchObject({ positionX: 420, positionY: 56 });
  expect(await call("remove_table_from_area", { areaId, tableId: hives.id })).toMatchObject({
    positionX: 396,
    width: 298,
  });
});

test("a reference follows its source, and outlives it", async () => {
  const { call, refused, load, projectId, whiteboardId } = await studio();
  const { id: sourceWhiteboardId } = await call("create_whiteboard", { projectId, name: "Far" });
  const [far, near] = [await load(HIVES, sourceWhiteboardId), await load("CREATE TABLE hives (far_id int);")];
  const source = {
    sourceWhiteboardId,
    sourceTableId: far.hives.id,
    sourceColumnIds: [far["hives.id"].id, far["hives.label"].id],
  };
  const { table, columns } = await call("create_table_reference", { whiteboardId, ...source });
  expect(table.name).toBe("hives (Far)");
  await call("create_relationship", {
    whiteboardId,
    ...between(near["hives.far_id"], columns[0]),
    cardinality: "MANY_TO_ONE",
  });
  await refused("create_table_reference", { whiteboardId: sourceWhiteboardId, ...source });
  for (const [tool, input] of [
    ["delete_table", {}],
    ["update_table", { name: "x" }],
    ["get_table_ddl", {}],
    ["create_column", columnsOf("x")[0]],
  ])
    expect((await refused(tool, { tableId: table.id, ...input })).code).toBe("VALIDATION_ERROR");

  await call("update_table", { tableId: far.hives.id, name: "homes" });
  await call("delete_column", { columnId: far["hives.label"].id });
  expect(await call("get_table_ddl", { tableId: near.hives.id })).toContain('REFERENCES "homes"("id")');
  expect((await call("diagrams_inspect", { relative_path: "boards/apiary/main.erd.json" })).entities[1].id).toBe(
    "homes",
  );
  const listed = async () => (await call("list_table_references", { whiteboardId })).references[0];
  expect(await listed()).toMatchObject({
    sourceTableName: "homes",
    missing: false,
    columns: [{ missing: false }, { missing: true }],
  });
  expect(
    await call("update_table_reference", { tableId: table.id, sourceColumnIds: [far["hives.id"].id] }),
  ).toMatchObject({ deletedRelationships: 0, reference: { columns: [{ id: columns[0].id }] } });

  await call("delete_whiteboard", { whiteboardId: sourceWhiteboardId, confirmName: "Far" });
  expect(await listed()).toMatchObject({ sourceTableName: "homes", sourceWhiteboardName: null, missing: true });
  expect(await call("get_table_ddl", { tableId: near.hives.id })).toMatch(/^-- note: .*left out/);
  await call("delete_table_reference", { tableId: table.id, confirmName: "homes" });
  expect((await load()).hives.outgoingRelationships).toEqual([]);
});

/** Each step makes its arguments from the board as it is. `any` picks one of a list, so many calls are refused. */
const STEPS = {
  create_table: ({ whiteboardId, name }) => ({ whiteboardId, name }),
  update_table: ({ table, name }) => ({ tableId: table().id, name }),
  delete_table: ({ table }) => ({ tableId: table().id }),
  create_column: ({ table, name, any }) => ({ tableId: table().id, name, dataType: "int", order: any([0, 1, 9]) }),
  update_column: ({ column, name }) => ({ columnId: column().id, name, isPrimaryKey: true }),
  delete_column: ({ column }) => ({ columnId: column().id }),
  reorder_columns: ({ column }) => ({ tableId: column().tableId, orderedColumnIds: [column().id] }),
  create_relationship: ({ whiteboardId, column }) => ({
    whiteboardId,
    ...between(column(), column()),
    cardinality: "ONE_TO_MANY",
  }),
  update_relationship: ({ relationship, column }) => ({
    relationshipId: relationship().id,
    targetColumnId: column().id,
  }),
  create_area: ({ whiteboardId, name, table }) => ({
    whiteboardId,
    name,
    color: "red",
    positionX: 0,
    positionY: 0,
    width: 1,
    height: 1,
    memberTableIds: [table().id, table().id],
  }),
  add_table_to_area: ({ area, table }) => ({ areaId: area().id, tableId: table().id }),
  create_table_reference: ({ whiteboardId, far, any }) => ({
    whiteboardId,
    sourceWhiteboardId: far.whiteboardId,
    sourceTableId: far.id,
    sourceColumnIds: [any(far.columns).id],
  }),
  update_table_reference: ({ table, far, any }) => ({ tableId: table().id, sourceColumnIds: [any(far.columns).id] }),
  import_schema: ({ whiteboardId }) => ({
    whiteboardId,
    content: "CREATE TABLE a (a int PRIMARY KEY, b int REFERENCES a); CREATE TABLE b (c int REFERENCES a);",
  }),
};

test("any sequence of calls keeps the rules of the data model, and a refused one changes no file", async () => {
  const anyStep = fc.tuple(
    fc.constantFrom(...Object.keys(STEPS), "create_column", "create_relationship"),
    fc.constantFrom(..."abcd"),
    fc.infiniteStream(fc.nat()),
  );
  const distinct = (list) => expect(list).toEqual([...new Set(list)]);
  const property = fc.asyncProperty(fc.array(anyStep, { minLength: 60, maxLength: 60 }), async (steps) => {
    const { dir, call, raw, load, projectId, whiteboardId } = await studio();
    const { a: far } = await load(
      "CREATE TABLE a (x int, y int);",
      (await call("create_whiteboard", { projectId, name: "Far" })).id,
    );
    let board = await call("get_board", { whiteboardId });
    for (const [tool, name, numbers] of steps) {
      const any = (list) => list[numbers.next().value % list.length] ?? { id: projectId, tableId: projectId };
      const [columns, relationships] = ["columns", "outgoingRelationships"].map((key) =>
        board.tables.flatMap((table) => table[key]),
      );
      const pickers = {
        table: () => any(board.tables),
        column: () => any(columns),
        relationship: () => any(relationships),
        area: () => any(board.areas),
      };
      const before = snapshot(dir);
      const { isError, content } = await raw(tool, STEPS[tool]({ whiteboardId, name, any, far, ...pickers }));
      if (isError)
        expect([snapshot(dir), content[0].text]).toEqual([before, expect.stringMatching(/VALIDATION_ERROR|NOT_FOUND/)]);

      board = await call("get_board", { whiteboardId });
      const stored = JSON.parse(read(dir, MAIN));
      const has = (tableId, columnId) => stored.tables[tableId]?.columns.some(({ id }) => id === columnId);
      distinct(board.tables.map((table) => table.name));
      for (const table of board.tables) distinct(table.columns.map((column) => column.name));
      for (const each of Object.values(stored.relationships))
        expect([
          has(each.sourceTableId, each.sourceColumnId),
          has(each.targetTableId, each.targetColumnId),
          each.sourceColumnId !== each.targetColumnId || "constraint" in each,
        ]).toEqual([true, true, true]);
      distinct(
        Object.values(stored.relationships).map((each) => each.sourceColumnId + each.targetColumnId + each.constraint),
      );
      for (const { memberTableIds } of Object.values(stored.areas))
        expect(memberTableIds).toEqual([...new Set(memberTableIds)].filter((id) => stored.tables[id]));
      expect(Object.keys(stored.layout)).toEqual([...Object.keys(stored.tables), ...Object.keys(stored.areas)].sort());
    }
  });
  await fc.assert(property, { seed: 8, numRuns: 15, endOnFailure: true });
});
