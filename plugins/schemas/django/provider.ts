import type { Schema, SchemaProject, SourceValue, Table } from "../../../core/index.js";
import {
  addColumn,
  flagOf,
  itemsOf,
  lastName,
  newTable,
  ofKind,
  resolveText,
  schemasOf,
  textOf,
  textsOf,
  within,
} from "../shared/index.js";
import { type Field, sqlTypeOf } from "./fields.js";
import type { Model } from "./models.js";
import { Registry } from "./registry.js";

const MODELS_FILE = /(?:^|\/)models(?:\.py$|\/)/;
const DECLARES_MODEL = /^[ \t]*class \w+\([^)]*Model\b|^[ \t]+\w+ = models\.\w+\(/m;
const ON_DELETE = new Map(
  Object.entries({ CASCADE: "cascade", SET_NULL: "set null", PROTECT: "restrict", RESTRICT: "restrict" }),
);

export async function provide(project: SchemaProject): Promise<Schema[]> {
  const { code } = project;
  const paths = new Set([
    ...code.files.map(({ path }) => path).filter((path) => path.endsWith(".py") && MODELS_FILE.test(path)),
    ...project.paths.filter((path) => DECLARES_MODEL.test(code.readText(path) ?? "")),
  ]);
  const files = await project.read([...paths].filter((path) => !/(?:^|\/)migrations\//.test(path)));
  const registry = new Registry(project);
  const atTop = (body: SourceValue[]): Iterable<SourceValue> =>
    within(body, ({ kind }) => kind === "branch" || kind === "unknown");
  await registry.addAll(files.flatMap((file) => ofKind(atTop(file.body), "type").map((value) => ({ value, file }))));
  registry.addInstalled();

  const tables = new Map<Model, Table[]>();
  for (const model of registry.models) if (!model.isProxy) tables.set(model, await tablesOf(model, registry, project));
  const patched = new Set(
    files.flatMap(({ body }) =>
      ofKind(within(body), "call")
        .filter((call) => lastName(call) === "add_to_class")
        .map(({ name }) => name.split(".").at(-2)),
    ),
  );
  for (const model of registry.models) {
    const owner = await registry.concrete(model);
    const [table] = (owner && tables.get(owner)) ?? [];
    if (table && model.isProxy) table.aliases?.push(model.name);
    if (table && patched.has(model.name)) table.isOpen = true;
  }
  const doubts = [...tables.keys()].flatMap(({ table, location }) =>
    table ? [] : [{ ...location, reason: "The name of this table is computed." }],
  );
  return schemasOf(project, [...tables.values()].flat(), { roots: ["manage.py"], doubts });
}

const nameOf = ({ table, name }: Model): string => table?.replaceAll('"', "").replace(/.*\./, "") ?? name;

function autoTypeOf({ autoField, location }: Model, registry: Registry): string {
  return sqlTypeOf(
    autoField ?? registry.setting("DEFAULT_AUTO_FIELD", location.path)?.replace(/.*\./, "") ?? "AutoField",
  );
}

/** A model's own table, and then those of its many-to-many fields. */
async function tablesOf(model: Model, registry: Registry, project: SchemaProject): Promise<Table[]> {
  const { location, fields } = model;
  const table = newTable(nameOf(model), location, { aliases: [model.name], isOpen: model.isOpen || undefined });
  const joins: Table[] = [];
  const virtual: string[] = [];
  const columnOf = new Map<string, string>();
  const linked = new Set<Model | undefined>();
  for (const field of fields) {
    const { name, kind, call } = field;
    const named = call?.value.named ?? {};
    const isRelation = kind === "ForeignKey" || kind === "OneToOneField";
    const target = isRelation || kind === "ManyToManyField" ? await registry.targetOf(field, model) : undefined;
    const given = call && named.db_column && (await resolveText(project, named.db_column, call.file));
    const isSpread = call?.value.args.some((each) => each.kind === "operation" && each.operator === "...");
    if (kind === "?" || field.isOpen || isSpread || (named.db_column && !given)) table.isOpen = true;
    if (kind === "ManyToManyField" && target && !named.through) joins.push(joinOf(model, field, target, registry));
    if (["?", "virtual", "ManyToManyField", "CompositePrimaryKey"].includes(kind) || (named.db_column && !given)) {
      virtual.push(name);
      continue;
    }
    const column = given || (isRelation ? `${name}_id` : name);
    const isLink = flagOf(named.parent_link);
    if (isLink) linked.add(target);
    if (isRelation && !target) table.isOpen = true;
    columnOf.set(name, column).set(column, column);
    addColumn(table, {
      name: column,
      field: name,
      location: field.location,
      type: field.type,
      isNullable:
        field.isNullable ?? (kind === "NullBooleanField" || (named.null !== undefined && flagOf(named.null) !== false)),
      isPrimary: field.isPrimary ?? flagOf(named.primary_key) ?? (isLink && table.primaryKey.length === 0),
      isUnique: kind === "OneToOneField" || flagOf(named.unique),
      isAutoIncrement: kind.endsWith("AutoField") || undefined,
      references: target && {
        table: nameOf(target),
        column: textOf(named.to_field),
        onDelete: ON_DELETE.get(lastName(named.on_delete ?? call?.value.args[1])),
      },
    });
  }
  const columnsFor = (names: readonly string[] = []): string[] => names.map((name) => columnOf.get(name) ?? name);
  const composite = fields.find(({ kind }) => kind === "CompositePrimaryKey")?.call?.value.args;
  if (composite) table.primaryKey = columnsFor(composite.flatMap((each) => textOf(each) ?? []));
  for (const parent of await registry.parentsOf(model)) {
    if (!parent) table.isOpen = true;
    // They are in the parent's table, but they are the model's too.
    virtual.push(...(parent?.fields.map(({ name }) => name) ?? []), "id");
    if (!parent || linked.has(parent)) continue;
    const field = `${parent.name.toLowerCase()}_ptr`;
    const isPrimary = table.primaryKey.length === 0;
    addColumn(table, {
      name: `${field}_id`,
      field,
      location,
      isNullable: false,
      isPrimary,
      isUnique: !isPrimary,
      references: { table: nameOf(parent), onDelete: "cascade" },
    });
  }
  // A base that we cannot see may bring a key of its own.
  if (table.primaryKey.length === 0 && !model.isKeyUnknown) {
    addColumn(table, {
      name: "id",
      location,
      type: autoTypeOf(model, registry),
      isPrimary: true,
      isAutoIncrement: true,
    });
    table.columns.unshift(...table.columns.splice(-1));
  }
  const ordering = textOf(model.option("order_with_respect_to")?.value);
  if (ordering) addColumn(table, { name: "_order", location, type: "integer", isNullable: false });
  for (const names of uniqueSetsOf(model)) table.indexes.push({ columns: columnsFor(names), isUnique: true });
  if (virtual.length > 0) table.virtualFields = virtual;
  return [table, ...joins];
}

function uniqueSetsOf({ option }: Model): string[][] {
  const together = option("unique_together")?.value;
  const constraints = ofKind(itemsOf(option("constraints")?.value), "call").filter(
    (call) => lastName(call) === "UniqueConstraint" && !call.named.condition,
  );
  return [...(textsOf(together) ? [together] : itemsOf(together)), ...constraints.map(({ named }) => named.fields)]
    .map((each) => textsOf(each) ?? [])
    .filter(({ length }) => length > 0);
}

function joinOf(model: Model, { name, call, location }: Field, target: Model, registry: Registry): Table {
  const table = newTable(textOf(call?.value.named.db_table) ?? `${nameOf(model)}_${name}`, location, {
    isImplicit: true,
  });
  const [from, to] = [model.name.toLowerCase(), target.name.toLowerCase()];
  const columns = from === to ? [`from_${from}_id`, `to_${to}_id`] : [`${from}_id`, `${to}_id`];
  addColumn(table, { name: "id", location, type: autoTypeOf(model, registry), isPrimary: true, isAutoIncrement: true });
  columns.forEach((column, index) =>
    addColumn(table, {
      name: column,
      location,
      isNullable: false,
      references: { table: nameOf(index === 0 ? model : target), onDelete: "cascade" },
    }),
  );
  table.indexes.push({ columns, isUnique: true });
  return table;
}
