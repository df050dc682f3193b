import type { Cursor } from "./cursor.js";
import { COLUMN_CLAUSES, defaultOf, readDefinition } from "./definitions.js";
import type { Change } from "./operations.js";

/** Actions that change nothing that a diagram could show. */
const HARMLESS =
  `OWNER SET RESET ENABLE DISABLE FORCE NO CLUSTER VALIDATE REPLICA ATTACH DETACH CHECK NOCHECK ENGINE AUTO_INCREMENT COMMENT CONVERT DEFAULT
  CHARACTER CHARSET COLLATE ROW_FORMAT ALGORITHM LOCK ORDER PARTITION REBUILD SWITCH`.split(/\s+/);

/** The changes that the actions of one `ALTER TABLE` make. */
export function readAlter(statement: Cursor, path: string): Change[] {
  let verb: string | undefined;
  return statement.items().flatMap((item) => {
    item.takeAll("WITH CHECK", "WITH NOCHECK");
    if (item.sees(...HARMLESS) && !item.sees("CHECK (")) return [];
    // SQL Server lists several columns after one verb.
    verb = item.take("ADD", "DROP", "RENAME", "ALTER", "MODIFY", "CHANGE", "INHERIT") ?? verb;
    return changesBy(verb, item, path) ?? [{ action: "unknown", reason: "This ALTER TABLE was not understood." }];
  });
}

function changesBy(verb: string | undefined, item: Cursor, path: string): Change[] | undefined {
  if (item.sees("PARTITION", "ALTER CONSTRAINT")) return [];
  if (verb === "DROP") return dropped(item);
  if (verb === "RENAME") return renamed(item);
  if (verb === "ALTER" && item.sees("CONSTRAINT", "INDEX")) return [];
  item.takeAll("COLUMN", "IF NOT EXISTS", "IF EXISTS");
  if (verb === "ADD") return [{ action: "add", definition: readDefinition(item.list() ?? [item], path) }];
  if (verb !== "ALTER" && verb !== "MODIFY" && verb !== "CHANGE") return undefined;
  const isInPlace = verb === "ALTER" && /^(?:SET|DROP|TYPE|ADD|RESTART|RESET)$/.test(item.peek(1)?.keyword ?? "");
  const old = verb === "CHANGE" || isInPlace ? item.name() : undefined;
  if (old !== undefined && isInPlace) return altered(old, item);
  const definition = readDefinition(item.list() ?? [item], path);
  const changes = definition.columns.map((column): Change => ({
    action: "alter-column",
    column: old ?? column.name,
    changes: { ...(verb !== "ALTER" && { default: "" }), ...column },
  }));
  return [...changes, { action: "add", definition: { ...definition, columns: [] } }];
}

function dropped(item: Cursor): Change[] {
  if (item.take("PRIMARY KEY")) return [{ action: "drop-constraint", constraint: "" }];
  const isConstraint =
    item.take("CONSTRAINT", "FOREIGN KEY", "CHECK") ?? (item.tokens.length > 2 && item.take("INDEX", "KEY"));
  item.takeAll("COLUMN", "IF EXISTS");
  const names = (item.list() ?? [item]).flatMap((each) => each.name() ?? []);
  return names.map((name) =>
    isConstraint ? { action: "drop-constraint", constraint: name } : { action: "drop-column", column: name },
  );
}

function renamed(item: Cursor): Change[] | undefined {
  if (item.take("CONSTRAINT", "INDEX", "KEY")) {
    const [constraint, , to] = [item.name(), item.take("TO"), item.name()];
    return constraint && to ? [{ action: "rename-constraint", constraint, to }] : [];
  }
  item.take("COLUMN", "VALUE");
  if (item.take("TO", "AS") ?? item.peek(1)?.keyword !== "TO") return [{ action: "rename", to: item.table().name }];
  const [column, , name] = [item.name(), item.take("TO"), item.name()];
  return column && name ? [{ action: "alter-column", column, changes: { name } }] : undefined;
}

function altered(column: string, item: Cursor): Change[] {
  const change = (changes: Extract<Change, { action: "alter-column" }>["changes"]): Change[] => [
    { action: "alter-column", column, changes },
  ];
  if (item.take("TYPE", "SET DATA TYPE")) return change({ type: item.textUntil(...COLUMN_CLAUSES) });
  if (item.take("SET DEFAULT")) return change(defaultOf(item));
  if (item.take("DROP DEFAULT")) return change({ default: "" });
  if (item.take("SET NOT NULL")) return change({ isNullable: false });
  if (item.take("DROP NOT NULL")) return change({ isNullable: true });
  return item.take("ADD GENERATED") ? change({ isAutoIncrement: true }) : [];
}
