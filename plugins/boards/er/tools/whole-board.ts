import { emptyModel, oneOf, Type } from "../../../../core/index.js";
import type { Whiteboard } from "../../store/format.js";
import { invalid } from "../../store/refusals.js";
import type { Moment } from "../../store/stamps.js";
import { Store } from "../../store/store.js";
import { boardView, type Context, toolOn } from "../../store/tool.js";
import { dbmlOf } from "../dbml.js";
import { merge } from "../import/merge.js";
import { FORMATS, readSchema } from "../import/read.js";
import { ownTable } from "../lookup.js";
import { modelOf } from "../model.js";
import { schemaDdl, tableDdl } from "../sql/ddl.js";
import { SQL_DIALECTS } from "../sql/dialects.js";
import { contentsView, summaryOf } from "../views.js";
import { onBoard, open } from "./shared.js";

/** Above the largest schema dumps without their data. */
const MAX_CONTENT_CHARS = 20_000_000;

/** Applies the outcome of slow work to the board as it is by then. */
function save<T>({ host, caller }: Context, id: string, change: (board: Whiteboard, moment: Moment) => T): Promise<T> {
  return Store.exclusively(host, (store) => {
    const item = store.catalog.find("whiteboardId", id, "erd", caller, "EDITOR");
    return store.edit("erd", item, async (board) => change((await open(board, item, { store })).board, store.moment));
  });
}

export const WHOLE_BOARD_TOOLS = [
  onBoard("whiteboardId", {
    name: "get_board",
    description:
      "Gives a whiteboard with its tables, columns, relationships and areas, and all their ids. get_schema_summary is far shorter.",
    input: {},
    run: ({ board, item }) => ({ ...boardView(board, item), ...contentsView(board) }),
  }),
  onBoard("whiteboardId", {
    name: "get_schema_summary",
    description: "Gives a whiteboard's tables, columns and relationships as short text, without ids or positions.",
    input: {},
    run: ({ board }) => summaryOf(board),
  }),
  onBoard("tableId", {
    name: "get_table_ddl",
    description:
      "Gives one table's CREATE TABLE, with the foreign keys that it holds. dialect defaults to postgres. Lines that start with -- note: say what had to change.",
    input: { dialect: oneOf(SQL_DIALECTS, { default: "postgres" }) },
    run({ board, sources }, { tableId, dialect }) {
      const table = ownTable(board, tableId, "tableId", "Use get_table_ddl on that table.");
      if (table.columns.length === 0)
        throw invalid("tableId", `"${table.name}" has no columns. Add one with create_column.`);
      return tableDdl(board, sources, table, dialect);
    },
  }),
  toolOn("whiteboardId", {
    name: "import_schema",
    description:
      "Reads tables, columns and foreign keys into a whiteboard, from content or from path (a file or folder of SQL, migrations or ORM models, from the project root). It merges by name: ids and positions survive, and nothing is removed. format is detected if left out. dryRun saves nothing. After a large import, call auto_layout.",
    locksItself: true,
    input: {
      content: Type.Optional(Type.String({ maxLength: MAX_CONTENT_CHARS })),
      path: Type.Optional(Type.String({ minLength: 1 })),
      format: Type.Optional(oneOf(FORMATS)),
      dryRun: Type.Optional(Type.Boolean()),
    },
    async run(item, { whiteboardId, dryRun, ...origin }, context) {
      const schema = await readSchema(context.host, origin, context);
      if (dryRun) return merge(await context.store.read("erd", item), context.moment, schema);
      return save(context, whiteboardId, (board, moment) => merge(board, moment, schema));
    },
  }),
  onBoard("whiteboardId", {
    name: "export_schema",
    description: "Gives the whole whiteboard as SQL that runs on an empty database, as DBML, or as an ER diagram.",
    role: "VIEWER",
    input: { format: oneOf([...SQL_DIALECTS, "dbml", "mermaid", "puml"]) },
    run({ board, sources }, { format }, { host }) {
      if (format === "mermaid" || format === "puml")
        return host.print({ ...emptyModel("er"), ...modelOf(board, undefined, true) }, format);
      return format === "dbml" ? dbmlOf(board, sources) : schemaDdl(board, sources, format);
    },
  }),
  toolOn("whiteboardId", {
    name: "auto_layout",
    description: "Moves every table so that none overlap, related tables are near each other, and areas stay together.",
    locksItself: true,
    input: {},
    async run(item, { whiteboardId }, context) {
      const { applyLayout, computeLayout } = await import("../layout.js");
      const places = await computeLayout(context.host, await context.store.read("erd", item), context.signal);
      return save(context, whiteboardId, (board, moment) => ({ moved: applyLayout(board, moment, places) }));
    },
  }),
];
