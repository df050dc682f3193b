import { posix } from "node:path";
import { groupBy, type ReadFile, type Schema, type SchemaProject, type Table } from "../../../core/index.js";
import { columnFor, goMethods, lastName, ofKind, resolveText, schemasOf, within, withScopes } from "../shared/index.js";
import { type Edge, edgesOf, store } from "./edges.js";
import { callIn, type Entity, entityOf } from "./entities.js";
import { completeFromGenerated } from "./generated.js";
import { partsOf, type Reading } from "./parts.js";

const EMBEDS_SCHEMA = /\bent\.(?:Schema|View)\b/;

export async function provide(given: SchemaProject): Promise<Schema[]> {
  const project = withScopes(given);
  const reading: Reading = { project, methodOf: goMethods(project) };
  const paths = project.paths.filter((path) => EMBEDS_SCHEMA.test(project.code.readText(path) ?? ""));
  const schemas: Schema[] = [];
  // ent loads one package as one database.
  for (const folder of groupBy(paths, (path) => posix.dirname(path)).keys()) {
    const names = project.code.filesIn(folder).filter((name) => /(?<!_test)\.go$/.test(name));
    schemas.push(...(await schemasIn(await project.read(names.map((name) => posix.join(folder, name))), reading)));
  }
  return schemas;
}

async function schemasIn(files: readonly ReadFile[], reading: Reading): Promise<Schema[]> {
  const { project } = reading;
  const entities: Entity[] = [];
  const doubts: Schema["skipped"] = [];
  for (const file of files)
    for (const value of ofKind(file.body, "type").filter(({ name }) => /^\p{Lu}/u.test(name))) {
      const [, outside] = await partsOf({ value, file }, reading);
      const base = outside.find((name) => EMBEDS_SCHEMA.test(name));
      const entity = base && (await entityOf({ value, file }, base.endsWith("View"), reading));
      if (entity) entities.push(entity);
      if (entity && entity.isUnnamed)
        doubts.push({ ...entity.table.location, reason: "The name of this table is computed." });
    }

  const edges: Edge[] = [];
  for (const entity of entities)
    for (const builder of entity.edges) {
      const found = await edgesOf(builder, entity, entities, project);
      edges.push(...found);
      entity.table.virtualFields = [...(entity.table.virtualFields ?? []), ...found.map(({ name }) => name)];
      if (found.length > 0) continue;
      entity.hasUnreadEdges = true;
      // Its column may be at either end, or in a table of its own.
      const named = ofKind(within(builder.calls), "name").map(({ name }) => name.split(".")[0]);
      for (const each of entities) if (each === entity || named.includes(each.name)) each.table.isOpen = true;
      doubts.push({ ...entity.table.location, reason: "An edge of this schema is computed." });
    }
  const joins: Table[] = [];
  const columns = new Map<Edge | undefined, string>();
  for (const edge of edges.filter(({ ref }) => !ref)) {
    const back = edges.find(
      ({ owner, target, ref }) => ref === edge.name && owner === edge.target && target === edge.owner,
    );
    // The way back, which may name the column, could be among what was not read.
    if (!back && edge.target.hasUnreadEdges && !edge.field && !edge.columns?.length) {
      edge.owner.table.isOpen = true;
      continue;
    }
    const stored = store(edge, back);
    if (typeof stored === "string") columns.set(edge, stored).set(back, stored);
    else if (stored) joins.push(stored);
  }

  for (const entity of entities) {
    const { table, key, indexes } = entity;
    if (key) table.primaryKey = key.map((field) => columnFor(table, field));
    const columnOfEdge = (name: string): string =>
      columns.get(edges.find((edge) => edge.owner === entity && edge.name === name)) ?? name;
    for (const index of indexes) {
      const isPartial = ofKind(within(index.calls), "call").some(
        (call) => lastName(call) === "IndexWhere" || call.named.Where,
      );
      const namesIn = (method: string): Promise<string[]> =>
        Promise.all(
          (callIn(index, method)?.args ?? []).map(
            async (each) => (await resolveText(project, each, index.file)) ?? "?",
          ),
        );
      const [fields, ends] = [await namesIn("Fields"), await namesIn("Edges")];
      table.indexes.push({
        columns: [...fields.map((field) => columnFor(table, field)), ...ends.map(columnOfEdge)],
        isUnique: !!callIn(index, "Unique") && !isPartial,
      });
    }
  }
  const tables = [...entities.map(({ table }) => table), ...joins];
  await completeFromGenerated(tables, project);
  return schemasOf(project, tables, { doubts });
}
