import { type DiagramModel, type Member, newEntity, NOWHERE, type Range } from "../../../core/index.js";
import type { Whiteboard } from "../store/format.js";
import { oldestFirst } from "../store/stamps.js";
import { titleOf } from "../store/table-geometry.js";
import { ENDS } from "../store/vocabulary.js";
import { linksOf } from "./lookup.js";

/** A whiteboard as an ER diagram. An arrow without a label is given its source column, if `namesColumns`. */
export function modelOf(
  board: Whiteboard,
  rangeOf: (id: string) => Range = () => NOWHERE,
  namesColumns = false,
): Pick<DiagramModel, "entities" | "relations"> {
  const keys = new Map<string, string>();
  const taken = new Set<string>();
  const entities = oldestFirst(board.tables).map(([id, table]) => {
    // A merge can leave two tables of one name.
    const qualified = taken.has(titleOf(table)) ? id : titleOf(table);
    taken.add(qualified);
    keys.set(id, qualified);
    const members = table.columns.map((column): Member => ({
      name: column.name,
      kind: "field",
      type: column.sqlType ?? column.dataType,
      keys: (["PK", "FK", "UK"] as const).filter(
        (_, index) => [column.isPrimaryKey, column.isForeignKey, column.isUnique][index],
      ),
      range: rangeOf(column.id),
      nameRange: rangeOf(column.id),
    }));
    return newEntity({
      id: table.name,
      qualified,
      label: table.source?.name ?? titleOf(table),
      kind: "entity",
      members,
      range: rangeOf(id),
    });
  });
  const relations = linksOf(board).map(({ id, source, target, relationship: { cardinality, label } }) => {
    const [fromMultiplicity, toMultiplicity] = ENDS[cardinality];
    const holder = source.column.isPrimaryKey && !target.column.isPrimaryKey ? target : source;
    const ends = { from: keys.get(source.tableId) ?? "", to: keys.get(target.tableId) ?? "" };
    return {
      ...ends,
      kind: "link" as const,
      label: label ?? (namesColumns ? holder.column.name : undefined),
      fromMultiplicity,
      toMultiplicity,
      range: rangeOf(id),
    };
  });
  return { entities, relations };
}
