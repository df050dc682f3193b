import { posix } from "node:path";
import {
  type CallValue,
  type Schema,
  type SchemaProject,
  type SourceValue,
  type Table,
  tableKey,
  type TypeValue,
} from "../../../core/index.js";
import {
  declared,
  flagOf,
  lastName,
  ofKind,
  plural,
  returnedBy,
  singular,
  snakeCase,
  textOf,
  within,
} from "../shared/index.js";

/** A class or a module, with the bodies of all the places that open it. */
interface Constant extends Pick<TypeValue, "bases" | "body"> {
  path: string[];
}

/** Each gives a model a field that is no column of its table. */
const FIELD_MACRO = /^(?:belongs_to|has_(?:one|many)(?:_attached)?|has_and_belongs_to_many|has_rich_text|attribute)$/;

/** Gives each table the names of its models, and of their associations. */
export async function addModels(project: SchemaProject, { tables }: Schema, root: string): Promise<void> {
  const prefix = posix.join(root, "/").replace(/^\.\//, "");
  const paths = project.code
    .paths()
    .filter((path) => path.startsWith(prefix) && /(?:^|\/)app\/models\/.*\.rb$/.test(path));
  const constants = new Map<string, Constant>();
  function collect(body: readonly SourceValue[], outer: readonly string[]): void {
    for (const type of ofKind(body, "type")) {
      const path = [...outer, ...type.name.split(".")];
      const { bases = [], body: earlier = [] } = constants.get(path.join(".")) ?? {};
      constants.set(path.join("."), { path, bases: [...bases, ...type.bases], body: [...earlier, ...type.body] });
      collect(type.body, path);
    }
  }
  for (const { body } of await project.read(paths)) collect(body, []);

  /** Ruby looks from the innermost module outwards. */
  function constantOf(name: SourceValue | undefined, from: Constant): Constant | undefined {
    if (name?.kind !== "name") return undefined;
    const scopes = [...from.path.keys(), from.path.length].reverse().map((count) => from.path.slice(0, count));
    return scopes.map((scope) => constants.get([...scope, name.name].join("."))).find((each) => each && each !== from);
  }

  /** A model and its bases. Empty for any other class. */
  function lineOf(model: Constant): Constant[] {
    const line = new Set([model]);
    for (const each of line) {
      const [base] = each.bases;
      const parent = constantOf(base, each);
      if (parent) line.add(parent);
      else if (base?.kind === "name" && /^(?:ActiveRecord\.Base|ApplicationRecord)$/.test(base.name)) return [...line];
    }
    return [];
  }

  function tableNameOf(model: Constant, seen: readonly Constant[] = []): string | undefined {
    const line = seen.includes(model) ? [] : lineOf(model);
    const given = line.map((each) => settingOf(each, "table_name")).find(Boolean);
    if (given) return textOf(given)?.replace(/.*\./, "");
    // Under single-table inheritance, the topmost class that is not abstract names the table.
    const end = line.findIndex(isAbstract);
    const top = (end < 0 ? line : line.slice(0, end)).at(-1);
    if (!top) return undefined;
    const around = top.path.map((_, place) => constants.get(top.path.slice(0, -place - 1).join(".")));
    const affix = (name: string): string =>
      textOf([...around, ...line].map((each) => settingOf(each, name)).find(Boolean)) ?? "";
    const outer = around[0] && !isAbstract(around[0]) && tableNameOf(around[0], [...seen, model]);
    const own = plural(snakeCase(top.path.at(-1) ?? ""));
    return affix("table_name_prefix") + (outer ? `${singular(outer)}_` : "") + own + affix("table_name_suffix");
  }

  function macrosOf(model: Constant): CallValue[] {
    const owners = new Set(lineOf(model));
    const calls: CallValue[] = [];
    for (const owner of owners) {
      const own = ofKind(
        within(owner.body, (each) => each.kind !== "type" && !(each.kind === "function" && each.name)),
        "call",
      );
      calls.push(...own);
      const included = own.filter(({ name }) => name === "include").flatMap(({ args }) => args);
      for (const concern of included.flatMap((name) => constantOf(name, owner) ?? [])) owners.add(concern);
    }
    return calls;
  }

  const named = (name: string | undefined): Table | undefined =>
    name === undefined
      ? undefined
      : (tables.find((each) => each.name === name) ?? tables.find((each) => tableKey(each.name) === tableKey(name)));
  for (const model of constants.values()) {
    const table = isAbstract(model) ? undefined : named(tableNameOf(model));
    if (!table) continue;
    table.aliases = [...new Set([...(table.aliases ?? []), model.path.join("::"), ...model.path.slice(-1)])];
    for (const { name: macro, args, named: options } of macrosOf(model)) {
      const [field, original] = args.map(textOf);
      if (!field) continue;
      const column = table.columns.find(({ name }) => name === (macro === "alias_attribute" ? original : field));
      if (macro === "alias_attribute" && column) column.aliases = [...new Set([...(column.aliases ?? []), field])];
      if (FIELD_MACRO.test(macro) && !column)
        table.virtualFields = [...new Set([...(table.virtualFields ?? []), field])];
      if (macro !== "has_and_belongs_to_many") continue;
      const other = plural(snakeCase(textOf(options.class_name)?.replace(/.*::/, "") ?? field));
      const join = named(textOf(options.join_table) ?? [table.name, other].sort().join("_"));
      if (join) join.isImplicit = true;
    }
  }
}

/** What `self.name = …` sets, or `def self.name` gives. */
function settingOf(owner: Constant | undefined, name: string): SourceValue | undefined {
  const method = declared(owner, "function", name);
  const given = method?.modifiers.includes("static") ? returnedBy(method) : undefined;
  return declared(owner, "variable", `self.${name}`)?.value ?? given;
}

function isAbstract(model: Constant): boolean {
  return (
    flagOf(settingOf(model, "abstract_class")) ?? model.body.some((each) => lastName(each) === "primary_abstract_class")
  );
}
