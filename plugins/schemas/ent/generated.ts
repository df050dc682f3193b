import type { CallValue, ReadFile, SchemaProject, SourceValue, Table } from "../../../core/index.js";
import {
  addColumn,
  addKey,
  at,
  entriesOf,
  flagOf,
  itemsOf,
  lastName,
  numberOf,
  ofKind,
  partsOf,
  textOf,
} from "../shared/index.js";
import { sqlTypeOf } from "./entities.js";

/** Closes the tables that only running their schema would tell, by `migrate/schema.go`, for which ent has run it. */
export async function completeFromGenerated(tables: readonly Table[], project: SchemaProject): Promise<void> {
  if (!tables.some(({ isOpen }) => isOpen)) return;
  const files = await project.read(project.paths.filter((path) => /(?:^|\/)migrate\/schema\.go$/.test(path)));
  const overlap = (made: readonly Generated[]): number =>
    tables.filter((table) => made.some(({ name }) => name === table.name)).length;
  const [best = [], rival] = files.map(generatedIn).filter((made) => overlap(made) * 2 > tables.length);
  for (const { name, columns, settings, file } of rival ? [] : best) {
    const table = tables.find((each) => each.name === name && each.isOpen);
    if (!table) continue;
    const columnAt = (value: SourceValue): [Generated | undefined, string] => {
      const [list, index] = partsOf(value);
      const owner = best.find((each) => each.list === lastName(list));
      return [owner, textOf(entriesOf(owner?.columns[numberOf(index) ?? -1]).Name) ?? ""];
    };
    const namesIn = (value: SourceValue | undefined): string[] => itemsOf(value).map((each) => columnAt(each)[1]);
    for (const column of columns) {
      const { Name, Type, Nullable, Unique } = entriesOf(column);
      const type = sqlTypeOf(lastName(Type).replace(/^Type/, ""));
      addColumn(table, {
        name: textOf(Name) ?? "",
        type,
        isNullable: !!flagOf(Nullable),
        isUnique: flagOf(Unique),
        location: at(file, column),
      });
    }
    table.primaryKey = namesIn(settings.PrimaryKey);
    for (const key of itemsOf(settings.ForeignKeys)) {
      const { Columns, RefColumns } = entriesOf(key);
      const [target] = itemsOf(RefColumns).map((each) => columnAt(each)[0]);
      if (target)
        addKey(table, {
          columns: namesIn(Columns),
          table: target.name,
          references: namesIn(RefColumns),
          location: at(file, key),
        });
    }
    table.isOpen = undefined;
  }
}

interface Generated {
  name: string;
  /** The variable that holds its columns. */
  list: string;
  columns: SourceValue[];
  settings: CallValue["named"];
  file: ReadFile;
}

function generatedIn(file: ReadFile): Generated[] {
  const values = new Map(ofKind(file.body, "variable").map(({ name, value }) => [name, value]));
  return [...values.values()].flatMap((value) => {
    if (value?.kind !== "call" || value.name !== "schema.Table") return [];
    const [name, list] = [textOf(value.named.Name), lastName(value.named.Columns)];
    return name ? { name, list, columns: itemsOf(values.get(list)), settings: value.named, file } : [];
  });
}
