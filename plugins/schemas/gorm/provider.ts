import { groupBy, type Schema, type SchemaProject, type Table, type TypeValue } from "../../../core/index.js";
import {
  addColumn,
  at,
  goMethods,
  newTable,
  ofKind,
  resolveText,
  returnedBy,
  schemasOf,
  withScopes,
} from "../shared/index.js";
import { modelsAmong } from "./models.js";
import { namingIn } from "./naming.js";
import { joinOf, type Model, relate } from "./relations.js";
import { isOn, keyOf, type Reading, type Struct, tagsOf } from "./structs.js";
import { usesIn } from "./uses.js";

const IS_GORM = /gorm:"|"(?:gorm\.io|github\.com\/jinzhu)\/gorm\b/;

export async function provide(given: SchemaProject): Promise<Schema[]> {
  const project = withScopes(given);
  const { code } = project;
  const marked = project.paths.filter((path) => IS_GORM.test(code.readText(path) ?? ""));
  if (marked.length === 0) return [];
  const others = [...(await code.filesHolding(["AutoMigrate", "TableName"])).values()].flat().map(({ path }) => path);
  const files = await project.read([...new Set([...marked, ...others])].filter((path) => /(?<!_test)\.go$/.test(path)));
  const reading: Reading = { project, naming: namingIn(files), methodOf: goMethods(project) };
  const uses = await usesIn(files, reading);
  const declared = files.flatMap((file) => ofKind(file.body, "type").map((value) => ({ value, file })));
  const { structs, unsure } = await modelsAmong(declared, uses, reading);

  const doubts = uses.unknown.map((each) => ({ ...each, reason: "The models that this migrates are computed." }));
  for (const { file, value } of unsure)
    doubts.push({ ...at(file, value), reason: "Nothing shows that this struct is stored." });
  const models = new Map<TypeValue, Model>();
  const views = new Set<TypeValue>();
  const tables: Table[] = [];
  for (const struct of structs) {
    const [method, name] = await nameOf(struct, reading);
    if (!name || (!method && reading.naming.isUnsure))
      doubts.push({ ...at(struct.file, struct.value), reason: "The name of this table is computed." });
    const own = tableOf(struct, name ?? reading.naming.table(struct.value.name));
    // A second struct for one table is a view of it, and may hold the columns of joins.
    const first = tables.find((each) => each.name === own.name && each.namespace === own.namespace);
    if (first) first.aliases = [...new Set([...(first.aliases ?? []), struct.value.name])];
    if (first) views.add(struct.value);
    else tables.push(own);
    models.set(struct.value, { ...struct, table: first ?? own });
  }
  for (const model of models.values())
    for (const field of views.has(model.value) ? [] : model.fields) {
      const other = field.target && models.get(field.target.value);
      if (other && !field.tags.has("many2many")) relate(model, field, other, reading.naming);
      else if (other) {
        const join = joinOf(model, field, other, reading.naming, tables);
        if (!tables.includes(join)) tables.push(join);
      }
    }
  return schemasOf(project, tables, { doubts });
}

/** Its `TableName` method, which may be an embedded struct's, and the table's name unless that is computed. */
async function nameOf(struct: Struct, { project, naming, methodOf }: Reading): Promise<[unknown, string | undefined]> {
  for (const type of [struct, ...struct.embedded]) {
    const method = await methodOf(type, "TableName");
    if (method) return [method, await resolveText(project, returnedBy(method.value), method.file)];
  }
  return [undefined, naming.table(struct.value.name)];
}

function tableOf(struct: Struct, written: string): Table {
  const [name = written, namespace] = written.replace(/["`]/g, "").split(".").reverse();
  const table = newTable(name, at(struct.file, struct.value), {
    namespace,
    aliases: [struct.value.name],
    isOpen: struct.isOpen || undefined,
    virtualFields: [
      ...struct.fields.filter(({ target }) => target),
      ...ofKind(struct.value.body, "variable").filter((each) => tagsOf(each).has("-")),
    ].map((each) => each.name),
  });
  const [key, columns] = [keyOf(struct), struct.fields.filter(({ target }) => !target)];
  for (const field of columns) {
    const { tags, type, location } = field;
    const isCounter = key.length === 1 && key[0] === field && /int/.test(type) && !tags.has("autoincrement");
    addColumn(table, {
      name: field.column,
      field: field.name,
      type,
      location,
      isPrimary: key.includes(field),
      isNullable: !isOn(tags, "notnull"),
      isUnique: isOn(tags, "unique"),
      isAutoIncrement: isCounter || isOn(tags, "autoincrement") || undefined,
      default: tags.get("default"),
      description: tags.get("comment"),
    });
  }
  const unique = columns.flatMap(({ column, tags }) => {
    const index =
      tags.get("uniqueindex") ?? (/\bunique\b/i.test(tags.get("index") ?? "") ? tags.get("index") : undefined);
    return index === undefined || /\bwhere:/i.test(index) ? [] : { column, index: index.split(",")[0] || column };
  });
  for (const [index, parts] of groupBy(unique, (each) => each.index)) {
    // One field's tag may make unique an index that others only name.
    const others = columns.filter(({ tags }) => tags.get("index")?.split(",")[0] === index);
    table.indexes.push({ columns: [...new Set([...parts, ...others].map(({ column }) => column))], isUnique: true });
  }
  return table;
}
