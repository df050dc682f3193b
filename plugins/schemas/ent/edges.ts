import { singularize } from "inflected";
import type { CallValue, Location, SchemaProject, SourceValue, Table } from "../../../core/index.js";
import { addColumn, at, columnFor, lastName, newTable, ofKind, resolveText, within } from "../shared/index.js";
import { type Builder, callIn, type Entity, snake } from "./entities.js";

export interface Edge {
  name: string;
  owner: Entity;
  target: Entity;
  /** The edge that this one is the way back of. */
  ref?: string;
  isUnique: boolean;
  isRequired: boolean;
  isThrough: boolean;
  field?: string;
  table?: string;
  columns?: string[];
  onDelete?: string;
  location: Location;
}

/** One edge, or the two of `edge.To("children", Bee.Type).From("parent")`. None if a part of it is computed. */
export async function edgesOf(
  { calls, file }: Builder,
  owner: Entity,
  entities: readonly Entity[],
  project: SchemaProject,
): Promise<Edge[]> {
  const type = calls[0]?.args[1];
  const targetName = type?.kind === "name" ? (type.on ? lastName(type.on) : type.name.split(".").at(-2)) : undefined;
  const target = entities.find(({ name }) => name === targetName);
  const turn = calls.findIndex((call, index) => index > 0 && lastName(call) === "From");
  const edges: Edge[] = [];
  let isKnown = true;
  async function text(value: SourceValue | undefined): Promise<string | undefined> {
    const found = await resolveText(project, value, file);
    isKnown &&= !value || found !== undefined;
    return found;
  }
  for (const part of turn < 0 ? [calls] : [calls.slice(0, turn), calls.slice(turn)]) {
    const call = (name: string): CallValue | undefined => callIn({ calls: part, file }, name);
    const stored = (pattern: RegExp): CallValue | undefined =>
      ofKind(call("StorageKey")?.args ?? [], "call").find((each) => pattern.test(each.name));
    const name = await text(part[0]?.args[0]);
    const columns = await Promise.all(stored(/\.Columns?$/)?.args.map(text) ?? []);
    const action = ofKind(within(call("Annotations")?.args ?? []), "name").find((each) =>
      /^entsql\.(?:Cascade|Restrict|SetNull|NoAction|SetDefault)$/.test(each.name),
    );
    if (!target || !name || !part[0]) return [];
    edges.push({
      name,
      owner,
      target,
      ref: edges[0]?.name ?? (await text(call("Ref")?.args[0])),
      isUnique: !!call("Unique"),
      isRequired: !!call("Required"),
      isThrough: !!call("Through"),
      field: await text(call("Field")?.args[0]),
      table: await text(stored(/\.Table$/)?.args[0]),
      columns: columns.filter((each) => each !== undefined),
      onDelete: action && snake(lastName(action)).replace("_", " "),
      location: at(file, part[0]),
    });
  }
  return isKnown ? edges : [];
}

/** Adds the column of an edge to the table that holds it, and gives its name. Many-to-many gives a join table. */
export function store(edge: Edge, back: Edge | undefined): string | Table | undefined {
  const { owner, target, location } = edge;
  const isCircular = owner === target;
  // With no way back, an edge to its own type is its own way back.
  const isBackUnique = back ? back.isUnique : isCircular ? edge.isUnique : !edge.isUnique;
  const given = edge.columns?.length ? edge.columns : back?.columns;
  if (!edge.isUnique && !isBackUnique) return edge.isThrough || back?.isThrough ? undefined : joinOf(edge, back, given);
  const [holder, other, own] = isBackUnique ? [target, owner, back] : [owner, target, edge];
  const field = edge.field ?? back?.field;
  const name = given?.[0] ?? (field ? columnFor(holder.table, field) : `${snake(owner.name)}_${snake(edge.name)}`);
  const isNullable = isCircular || !own?.isRequired;
  const column = addColumn(holder.table, {
    name,
    location: own?.location ?? location,
    isUnique: edge.isUnique && isBackUnique,
    references: {
      table: other.table.name,
      namespace: other.table.namespace,
      onDelete: edge.onDelete ?? (isNullable ? "set null" : "no action"),
    },
  });
  column.isNullable = isNullable && !holder.table.primaryKey.includes(name);
  return name;
}

function joinOf(edge: Edge, back: Edge | undefined, given: readonly string[] = []): Table {
  const { owner, target, location } = edge;
  const name = edge.table ?? back?.table ?? `${snake(owner.name)}_${edge.name}`;
  const table = newTable(name, location, { namespace: owner.table.namespace, isImplicit: true });
  const labels = [snake(owner.name), owner === target ? singularize((back ?? edge).name) : snake(target.name)];
  [owner, target].forEach(({ table: end }, index) =>
    addColumn(table, {
      name: given[index] ?? `${labels[index]}_id`,
      location,
      isPrimary: true,
      references: { table: end.name, namespace: end.namespace, onDelete: "cascade" },
    }),
  );
  return table;
}
