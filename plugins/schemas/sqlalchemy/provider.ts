import {
  groupBy,
  type ReadFile,
  type Schema,
  type SchemaProject,
  type SourceValue,
  type Table,
} from "../../../core/index.js";
import { at, declared, lastName, ofKind, qualified, schemasOf, within } from "../shared/index.js";
import { makesColumns } from "./attributes.js";
import { type Bound, Evaluator, ownerOf } from "./evaluator.js";
import { Mapper } from "./mapper.js";

const WORDS = ["Column", "mapped_column", "Mapped", "__tablename__", "__table__", "SQLModel", "map_imperatively"];
const DECLARES = /\b(?:Column|mapped_column|map_imperatively)\(|\bMapped\[|__table(?:name)?__\s*[=:(]|\bSQLModel\b/;
/** A migration declares its tables as they once were. */
const MIGRATION = /^down_revision\b|^def (?:up|down)grade\(/m;

export async function provide(project: SchemaProject): Promise<Schema[]> {
  const { code } = project;
  const python = new Evaluator(project);
  const mapper = new Mapper(python);
  const [seen, searched] = [new Set<string>(), new Set<string>()];
  const files: ReadFile[] = [];
  // A model may take all its columns from a base in another file, so each round looks for the subclasses of the last.
  for (let [words, pattern] = [WORDS, DECLARES]; words.length > 0;) {
    const holders = [...(await code.filesHolding(words)).values()].flat().map(({ path }) => path);
    const paths = [...new Set(holders)].sort().filter((path) => {
      const text = path.endsWith(".py") && !seen.has(path) && code.readText(path);
      return text !== false && (text === undefined || (pattern.test(text) && !MIGRATION.test(text)));
    });
    for (const file of await project.read(paths)) {
      seen.add(file.path);
      files.push(file);
      await mapFile(file, mapper);
    }
    words = [...mapper.baseNames].filter((name) => !searched.has(name) && searched.add(name));
    pattern = new RegExp(String.raw`\bclass \w+\([^)]*\b(?:${words.join("|")})\b`);
  }
  for (const file of files) await noteLaterChanges(file, mapper);
  mapper.finish();
  return withoutClashes([...groupBy(mapper.roots.keys(), (table) => mapper.roots.get(table)).values()]).flatMap(
    (tables) => schemasOf(project, tables, { doubts: mapper.doubts }),
  );
}

/** What runs when a module is imported. */
const onImport = ({ body }: ReadFile): SourceValue[] => [...within(body, ({ kind }) => kind !== "function")];

async function mapFile(file: ReadFile, mapper: Mapper): Promise<void> {
  const scope = { file };
  const values = onImport(file);
  const isTable = (value: SourceValue): boolean =>
    value.kind === "call" && /^(?:sqlalchemy|sqlmodel|.*\bdb)\.(?:.*\.)?Table$/.test(qualified(value.name, file));
  const isStar = file.facts.imports?.some(({ isWildcard }) => isWildcard);
  const atTop = new Set(file.body);
  for (const value of values) {
    const isTop = atTop.has(value);
    const maker = value.kind === "variable" ? lastName(value.value) : "";
    if (value.kind === "variable" && /^(?:declarative_base|SQLAlchemy)$/.test(maker))
      mapper.baseNames.add(maker === "SQLAlchemy" ? "Model" : value.name);
    if (value.kind === "type" || isTable(value) || (isStar && lastName(value) === "Table" && makesColumns([value])))
      await mapper.tableOf({ value, scope });
    else if (isTop && value.kind === "variable" && value.value?.kind === "call" && !value.value.name.endsWith("Table"))
      await mapper.tableOf({ value: value.value, scope });
  }
  const early = new Set(values);
  const late = [...within(file.body)].filter(
    (value) =>
      !early.has(value) &&
      (value.kind === "type" ? declared(value, "variable", "__tablename__") : isTable(value) && makesColumns([value])),
  );
  for (const value of late.filter((each) => !mapper.madeByHelpers.has(each)))
    mapper.doubts.push({ ...at(file, value), reason: "This table is declared only when a function runs." });
}

/** `Hive.paint = Column(…)`, `hives.append_column(…)` and `map_imperatively(Hive, hives)`. */
async function noteLaterChanges(file: ReadFile, mapper: Mapper): Promise<void> {
  const tableOf = (value: SourceValue | undefined): Promise<Table | undefined> | undefined => {
    const name = value?.kind === "name" && value.name.replace(/\.__table__$/, "");
    const bound: Bound | false = !!name && { value: { kind: "name", line: value.line, name }, scope: { file } };
    return bound ? mapper.tableOf(bound) : undefined;
  };
  for (const value of within(file.body)) {
    const call = ofKind([value], "call")[0];
    const method = lastName(call);
    if (call && /^(?:map_imperatively|mapper)$/.test(method))
      (await tableOf(call.named.local_table ?? call.args[1]))?.aliases?.push(lastName(call.args[0]));
    const isAssigned = value.kind === "variable" && value.name.includes(".") && makesColumns([value]);
    const changed = isAssigned
      ? ownerOf({ kind: "name", line: value.line, name: value.name })
      : /^append_(?:column|constraint)$/.test(method)
        ? ownerOf(value)
        : method === "setattr" && makesColumns([value]) && call?.args[0];
    const table = changed && (await tableOf(changed));
    if (table) table.isOpen = true;
  }
}

/** Tables under several bases are one schema, unless their names clash. */
function withoutClashes(groups: readonly Table[][]): Table[][] {
  const merged: { names: Set<string>; tables: Table[] }[] = [];
  const keyOf = ({ namespace, name }: Table): string => `${namespace} ${name}`;
  // Where one base has a name twice, each file that repeats it stands alone.
  const parts = groups.flatMap((group) =>
    new Set(group.map(keyOf)).size === group.length
      ? [group]
      : [...groupBy(group, ({ location }) => location.path).values()],
  );
  for (const part of parts.sort((a, b) => b.length - a.length)) {
    const home = merged.find(({ names }) => !part.some((table) => names.has(keyOf(table))));
    const { names, tables } = home ?? { names: new Set<string>(), tables: [] };
    for (const table of part) names.add(keyOf(table));
    tables.push(...part);
    if (!home) merged.push({ names, tables });
  }
  return merged.map(({ tables }) => tables);
}
