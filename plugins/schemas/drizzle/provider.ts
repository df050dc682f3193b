import type { ReadFile, Schema, SchemaProject, Table } from "../../../core/index.js";
import { addColumn, at, lastName, newTable, ofKind, within } from "../shared/index.js";
import {
  applicationsOf,
  type Call,
  is,
  isCall,
  itemsOf,
  packageOf,
  pathTo,
  Script,
  scriptsHolding,
  settingsFor,
  settingsNamed,
  textOf,
  UNKNOWN,
  type Value,
} from "../shared/script/index.js";
import { addColumns, addKeys, type Declared } from "./tables.js";

const DIALECT = "(?:pg|mysql|sqlite|singlestore|mssql|cockroach|gel)";
const DECLARES = new RegExp(`^${DIALECT}(?:Table|(?:Materialized)?View)$|^(?:pg|cockroach)Enum$`);
/** A project may pass these on through a module of its own. */
const BUILDERS = ["pgTable", "mysqlTable", "sqliteTable"];
const IMPORTS_BUILDERS = /drizzle-orm\/\w+-core/;

export async function provide(project: SchemaProject): Promise<Schema[]> {
  const calls: Call[] = [];
  const doubts: Schema["skipped"] = [];
  const script: Script = new Script(project, {
    call(call) {
      if (!kindOf(call)) return call;
      if (script.isCertain) calls.push(call);
      else doubts.push({ ...call.at, reason: "This table is declared under a condition." });
      return call;
    },
  });
  const files = await loadAll(script, doubts);
  if (calls.length === 0) return [];

  const casings = await settingsNamed(script, "casing", /drizzle/);
  const declared = new Map<Value, Declared>();
  for (const call of calls) {
    const table = await tableOf(call, script);
    const chosen = new Set(
      settingsFor(project, casings, call.at.path).filter((each) => each !== "camel" && each !== "preserve"),
    );
    // `snakeCase.table(…)` sets it for one table.
    const own = pathTo(call).find(({ name }) => /^(?:snake|camel)Case$/.test(name))?.name;
    if (table)
      declared.set(call, {
        call,
        table,
        columns: new Map(),
        casing: own ?? (chosen.size > 1 ? UNKNOWN : [...chosen][0]),
      });
    else doubts.push({ ...call.at, reason: "The name of this table is computed." });
  }
  for (const each of declared.values()) if (each.table.kind !== "enum") await addColumns(each, script);
  for (const each of declared.values()) if (each.table.kind === "table") await addKeys(each, declared, script);
  for (const file of files) {
    for (const [name, value] of script.modules.scopeOf(file).variables) {
      const { table } =
        pathTo(value)
          .filter(isCall)
          .map((each) => declared.get(each))
          .findLast(Boolean) ?? {};
      if (table && name !== table.name && table.location.path === file.path) table.aliases ??= [name];
    }
    const idle = ofKind(within(file.body), "function").filter((each) => !script.followed.has(each));
    for (const call of ofKind(within(idle), "call").filter((each) => DECLARES.test(lastName(each))))
      doubts.push({ ...at(file, call), reason: "This table is declared in a function." });
  }
  return applicationsOf(
    project,
    [...declared.values()].map(({ table }) => table),
    doubts,
  );
}

/** Follows the files that import Drizzle's builders, and those that use what these build tables with. */
async function loadAll(script: Script, doubts: Schema["skipped"]): Promise<ReadFile[]> {
  const { project } = script;
  const files = new Map<string, ReadFile>();
  const textAt = (path: string): string => project.code.readText(path) ?? "";
  let paths = project.paths.filter((path) => IMPORTS_BUILDERS.test(textAt(path)));
  for (let names = BUILDERS; paths.length > 0; names = []) {
    for (const file of await project.read(paths)) {
      files.set(file.path, file);
      if (!(await script.finishes(() => script.modules.load(file, true))))
        doubts.push({ path: file.path, line: 1, reason: "This file is too involved to follow." });
      for (const [name, value] of script.modules.scopeOf(file).variables)
        if (makesTables(value) && name !== "default") names = [...names, name];
    }
    const used = new RegExp(String.raw`\b(?:${names.join("|").replaceAll("$", "\\$")})\s*(?:\.\s*table\s*)?[(<]`);
    const holders = names.length > 0 ? await scriptsHolding(project, ...names) : [];
    paths = holders.filter((path) => !files.has(path) && used.test(textAt(path)));
  }
  return [...files.values()];
}

function makesTables(value: Value): boolean {
  if (is(value, "closure"))
    return ofKind(within(value.node.body), "call").some((each) => DECLARES.test(lastName(each)));
  return (
    isCall(value) && /(?:TableCreator|Schema)$/.test(value.name) && /^drizzle-orm\/\w+-core/.test(packageOf(value))
  );
}

function kindOf(call: Call): Table["kind"] | undefined {
  if (!packageOf(call).startsWith("drizzle-orm")) return undefined;
  const owner = is(call.of, "outside") ? call.of.name : "";
  const isOfSchema = /Schema$|Case$/.test(owner) && /^(?:table|enum|view|materializedView)$/.test(call.name);
  if (/TableCreator$/.test(owner) || call.name === "withRLS") return "table";
  if (!isOfSchema && !DECLARES.test(call.name)) return undefined;
  return /view$/i.test(call.name) ? "view" : /enum$/i.test(call.name) ? "enum" : "table";
}

async function tableOf(call: Call, script: Script): Promise<Table | undefined> {
  const [written, values] = call.args;
  const maker = pathTo(call.of).find(isCall);
  const isCreator = maker?.name.endsWith("TableCreator");
  const name = textOf(isCreator ? await script.invoke(maker?.args[0], [written]) : written);
  if (!name) return undefined;
  const table = newTable(name, call.at, {
    kind: kindOf(call),
    namespace: isCreator ? undefined : textOf(maker?.args[0]),
  });
  if (table.kind !== "enum") return table;
  for (const each of is(values, "dict") ? values.entries.values() : itemsOf(values)) {
    const label = textOf(each);
    if (label === undefined) table.isOpen = true;
    else addColumn(table, { name: label, location: call.at, isNullable: false });
  }
  return table;
}
