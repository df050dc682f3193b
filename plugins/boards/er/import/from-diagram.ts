import {
  type DiagramModel,
  type Entity,
  fold,
  type ForeignKey,
  type Member,
  type Range,
  type Schema,
  simpleName,
  type Table,
  tableKey,
} from "../../../../core/index.js";

/** A schema whose keys may say how they were drawn. */
export interface DrawnSchema extends Schema {
  drawn?: Map<ForeignKey, { label?: string; counts: [child: string | undefined, parent: string | undefined] }>;
}

const isMany = (count = ""): boolean => /[*n]/i.test(count);

/** An arrow names no columns, so it is tied to the one that its label, a name or a key mark points to. */
export function schemaFromDiagram({ entities, relations, unread }: DiagramModel): DrawnSchema {
  const at = ({ line }: Range): { path: string; line: number } => ({ path: "", line });
  const schema: DrawnSchema & Required<Pick<DrawnSchema, "drawn">> = {
    path: "",
    tables: [],
    skipped: unread.map((range) => ({ ...at(range), reason: "This line was not understood." })),
    drawn: new Map(),
  };
  const sides = new Map<string, { entity: Entity; table: Table }>();
  for (const entity of entities) {
    const fields = entity.members.filter(({ kind }) => kind === "field");
    const marked = (key: "PK" | "UK"): string[] =>
      fields.filter(({ keys }) => keys?.includes(key)).map(({ name }) => name);
    const [, namespace, name = entity.label] =
      (simpleName(entity.label) && /^(?:(.+)\.)?([^.]+)$/.exec(entity.label)) || [];
    const table: Table = {
      name,
      namespace,
      kind: entity.kind === "enum" ? "enum" : "table",
      location: at(entity.range),
      columns: fields.map((field) => ({
        name: field.name,
        type: field.type?.replace(/(?<=^(?:double|character|time\w*?|with(?:out)?).*)_/gi, " ") ?? "",
        isNullable: false,
        location: at(field.range),
      })),
      primaryKey: marked("PK"),
      foreignKeys: [],
      indexes: marked("UK").map((column) => ({ columns: [column], isUnique: true })),
    };
    sides.set(entity.qualified, { entity, table });
    schema.tables.push(table);
  }

  const used = new Set<Member>();
  for (const { from, to, label, fromMultiplicity, toMultiplicity, range } of relations) {
    const ends = [
      { side: sides.get(from), count: fromMultiplicity },
      { side: sides.get(to), count: toMultiplicity },
    ];
    const ways = [ends, ends.toReversed()].filter(([, parent]) => !isMany(parent?.count));
    const [found] = [0, 1, 2].flatMap((tier) =>
      ways.flatMap(([child, parent]) => {
        if (!child?.side || !parent?.side) return [];
        const { table, entity } = parent.side;
        const [key, more] =
          table.primaryKey.length > 0
            ? table.primaryKey
            : entity.members.filter(({ name }) => fold(name) === "id").map(({ name }) => name);
        const free = child.side.entity.members.filter(
          (member) => !used.has(member) && !(child.side === parent.side && member.name === key),
        );
        const marked = free.filter(({ keys }) => keys?.includes("FK"));
        const column = [
          free.find(({ name }) => name === label),
          free.find(
            ({ name }) =>
              tableKey(name.replace(/_?(?:id|key|code)$/i, "")).endsWith(tableKey(table.name)) ||
              (fold(name) !== "id" && name === key),
          ),
          marked.length === 1 ? marked[0] : undefined,
        ][tier];
        return column && key && !more
          ? [
              {
                child: child.side.table,
                table,
                column,
                key,
                counts: [child.count, parent.count] as [string | undefined, string | undefined],
              },
            ]
          : [];
      }),
    );
    if (!found) {
      schema.skipped.push({
        ...at(range),
        reason: `No column could be told to join ${from} and ${to}. Add it with create_relationship.`,
      });
      continue;
    }
    const { child, table, column, key, counts } = found;
    const foreignKey = {
      columns: [column.name],
      table: table.name,
      namespace: table.namespace,
      references: [key],
      location: at(range),
    };
    used.add(column);
    child.foreignKeys.push(foreignKey);
    schema.drawn.set(foreignKey, { label: label === column.name ? undefined : label, counts });
  }
  return schema;
}
