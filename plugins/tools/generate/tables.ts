import { type Codebase, fold, isTestCode, newEntity, NOWHERE, type Table } from "../../../core/index.js";
import { drawnColumn } from "../../notation/index.js";
import type { Request } from "./request.js";
import { type Edge, type Node, nodesNamed, type Survey } from "./graph.js";

export async function surveyTables(code: Codebase, { focus, includeMembers }: Request): Promise<Survey> {
  const isTest = (path: string): number => Number(isTestCode(`${path}/`));
  const [schema, ...others] = (await code.schemas()).toSorted(
    (a, b) => isTest(a.path) - isTest(b.path) || b.tables.length - a.tables.length,
  );
  const tables = schema?.tables.filter(({ kind }) => kind === "table") ?? [];
  const nodes = new Map(
    tables.map((table, index): [Table, Node] => {
      const members = includeMembers ? table.columns.map((column) => drawnColumn(column, table)) : [];
      return [
        table,
        {
          name: table.name,
          entity: newEntity({ id: table.name, qualified: String(index), kind: "entity", members, range: NOWHERE }),
        },
      ];
    }),
  );
  const byName = new Map(
    [...nodes].flatMap(([{ name, namespace }, node]) =>
      [fold(name), `${namespace} ${fold(name)}`].map((key) => [key, node] as const),
    ),
  );
  const edges = [...nodes].flatMap(([table, child]) =>
    table.foreignKeys.flatMap(({ columns, table: name, namespace = table.namespace }): Edge[] => {
      const parent = byName.get(`${namespace} ${fold(name)}`) ?? byName.get(fold(name));
      const isOptional = table.columns.some((column) => columns.includes(column.name) && column.isNullable);
      const uniques = [
        table.primaryKey,
        ...table.indexes.filter(({ isUnique }) => isUnique).map((index) => index.columns),
      ];
      const isSingle = uniques.some((key) => key.length > 0 && key.every((column) => columns.includes(column)));
      const counts = { fromMultiplicity: isOptional ? "0..1" : "1", toMultiplicity: isSingle ? "0..1" : "0..*" };
      return parent ? [{ from: parent, to: child, kind: "link", label: columns.join(", "), ...counts }] : [];
    }),
  );
  const all = [...nodes.values()];
  const choice =
    others.length > 0
      ? `Drawn from ${schema?.path}. For another schema, such as ${others[0]?.path}, narrow the scope.`
      : undefined;
  return {
    nodes: all,
    edges,
    centre: focus === undefined ? undefined : nodesNamed(all, focus),
    note: schema ? choice : "The scope has no SQL, Prisma or DBML file that declares tables.",
    directivesFor: () => [],
  };
}
