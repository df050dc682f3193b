import type { FunctionValue, Location, SourceValue, VariableValue } from "../../../core/index.js";
import { at, lastName, ofKind, returnedBy, within } from "../shared/index.js";
import { after, type Arguments, type Bound, libraryName, type Scope } from "./evaluator.js";
import { COLUMN, type ColumnCall, type Items } from "./items.js";
import { type Annotation, annotationOf, sqlTypeOf } from "./types.js";

/** What one attribute of a model maps. With no columns, it is a relationship or the like. */
export interface Attribute {
  columns: ColumnCall[];
  /** Its columns are those of an embedded value. */
  isComposite?: boolean;
  /** Only running the code would tell its columns. */
  isOpen?: boolean;
}

const VIRTUAL = /^(?:relation|[rR]elationship|dynamic_loader|synonym|association_proxy|query_expression)$/;
const WRAPS_COLUMN = /^(?:deferred|column_property)$/;

export const isDeclaredAttribute = ({ annotations }: FunctionValue): boolean =>
  annotations.some(({ name }) => /\bdeclared_attr\b/.test(name));

export function makesColumns(values: readonly SourceValue[]): boolean {
  return ofKind(within(values), "call").some((call) => COLUMN.test(lastName(call)));
}

/** What an assignment gives, or a `declared_attr` returns. Nothing if that depends on a condition. */
export function valueOf(member: VariableValue | FunctionValue, scope: Scope): Bound | undefined {
  const value = member.kind === "variable" ? member.value : returnedBy(member);
  const statements = member.kind === "variable" ? [] : member.body;
  return value && { value, scope: statements.reduce((now, each) => after(each, now), scope) };
}

/** Nothing for a constant or a method. Under SQLModel, every annotated name is a field. */
export async function attributeOf(
  items: Items,
  member: VariableValue | FunctionValue,
  scope: Scope,
  isSqlModel: boolean,
): Promise<Attribute | undefined> {
  const { python } = items;
  if (member.kind === "function" && !isDeclaredAttribute(member))
    return member.annotations.some((each) => /property$/.test(each.name)) ? { columns: [] } : undefined;
  const location = at(scope.file, member);
  const given = valueOf(member, scope);
  if (!given && member.kind === "function") return { columns: [], isOpen: makesColumns(member.body) };
  let bound = given && (await python.follow(given));
  if (bound && WRAPS_COLUMN.test(libraryName(bound))) {
    const [inner] = (await python.argumentsOf(bound)).args;
    bound = inner && (await python.follow(inner));
    if (!bound || !COLUMN.test(libraryName(bound))) return { columns: [] };
  }
  const kind = bound?.value.kind === "call" ? libraryName(bound) : "";
  if (VIRTUAL.test(kind)) return { columns: [] };
  const annotation = member.type && (await annotationOf(python, { value: member.type, scope }));
  const isMapped = annotation?.wrapper === "Mapped";
  const call = await python.argumentsOf(kind ? bound : undefined);
  if (kind === "composite") return compositeOf(items, call, annotation, location);
  if (kind === "Column") return { columns: [await items.column(call, location)] };
  if (kind === "mapped_column" || (isMapped && !bound))
    return { columns: [await mappedColumn(items, call, isMapped ? annotation : undefined, location)] };
  const isField =
    isSqlModel && annotation && annotation.wrapper !== "ClassVar" && !/^(?:_|model_config$)/.test(member.name);
  if (!isField)
    return isMapped || (bound && (await mayMakeColumn(items, bound))) ? { columns: [], isOpen: true } : undefined;
  // A helper that cannot be followed may give a relationship.
  if (bound && kind !== "Field" && (await isHelper(items, bound))) return { columns: [], isOpen: true };
  const options = await merged(items, annotation, "Field", kind === "Field" ? call : { args: [], named: {} });
  return { columns: [await fieldColumn(items, options, annotation, location)] };
}

async function isHelper({ python }: Items, { value, scope }: Bound): Promise<boolean> {
  return value.kind === "call" && (await python.calleeOf(value, scope)).value.kind === "function";
}

async function mayMakeColumn({ python }: Items, { value, scope }: Bound): Promise<boolean> {
  if (value.kind === "function" || value.kind === "type") return false;
  if (value.kind !== "call" || makesColumns([value])) return makesColumns([value]);
  const callee = (await python.calleeOf(value, scope)).value;
  const bases = callee.kind === "type" ? callee.bases : [];
  const isNamedSo = [value, ...bases].some((each) => /(?:column|_col)$/i.test(lastName(each)));
  return isNamedSo || value.named.nullable !== undefined || makesColumns([callee]);
}

/** The arguments of the calls that `Annotated` holds, under those that are given in place. */
async function merged(
  { python }: Items,
  annotation: Annotation | undefined,
  kind: string,
  own: Arguments,
): Promise<Arguments> {
  const extras = await Promise.all((annotation?.extras ?? []).map((each) => python.follow(each)));
  const calls = extras.filter((each) => libraryName(each) === kind).map((each) => python.argumentsOf(each));
  const all = [...(await Promise.all(calls)), own];
  return {
    args: all.toReversed().flatMap(({ args }) => args),
    named: Object.fromEntries(all.flatMap(({ named }) => Object.entries(named))),
    isOpen: all.some(({ isOpen }) => isOpen),
  };
}

async function mappedColumn(
  items: Items,
  call: Arguments,
  annotation: Annotation | undefined,
  location: Location,
): Promise<ColumnCall> {
  const column = await items.column(await merged(items, annotation, "mapped_column", call), location);
  column.spec.type ??= column.keys.length > 0 ? "" : annotation?.type;
  column.spec.isNullable ??= annotation?.isOptional;
  return column;
}

/** Each column takes its type from the field of the dataclass at its place, and its name too if it has none. */
async function compositeOf(
  items: Items,
  { args, isOpen }: Arguments,
  annotation: Annotation | undefined,
  location: Location,
): Promise<Attribute> {
  const { python } = items;
  const all = await Promise.all(args.map((each) => python.follow(each)));
  const holder = all[0]?.value.kind === "type" ? all.shift() : annotation?.target;
  const fields = holder?.value.kind === "type" ? ofKind(holder.value.body, "variable") : [];
  const columns: ColumnCall[] = [];
  for (const [place, each] of all.entries()) {
    if (!COLUMN.test(libraryName(each))) continue;
    const { name, type } = fields[place] ?? {};
    const own = holder && type && (await annotationOf(python, { value: type, scope: holder.scope }));
    const column = await mappedColumn(items, await python.argumentsOf(each), own, location);
    columns.push({ ...column, name: column.name ?? name });
  }
  return { columns, isComposite: true, isOpen: isOpen || args.length === 0 };
}

async function fieldColumn(
  items: Items,
  { named, isOpen }: Arguments,
  annotation: Annotation,
  location: Location,
): Promise<ColumnCall> {
  const { python } = items;
  const argumentsOf = async (given: Bound | undefined): Promise<Arguments> =>
    python.argumentsOf(given && (await python.follow(given)));
  if (named.sa_column) {
    const given = await python.follow(named.sa_column);
    if (!COLUMN.test(libraryName(given))) return { spec: { location }, keys: [], isNameless: true };
    return items.column(await python.argumentsOf(given), location);
  }
  const { primary_key, unique, nullable, sa_column_args, sa_column_kwargs } = named;
  const [args, more] = [await python.items(sa_column_args), await argumentsOf(sa_column_kwargs)];
  const column = await items.column(
    { args: args ?? [], named: { primary_key, unique, nullable, ...more.named }, isOpen: isOpen || more.isOpen },
    location,
  );
  const target = await items.targetOf(named.foreign_key);
  if (target) column.keys.push({ ...target, ...(await items.optionsOfKey({ ondelete: named.ondelete })) });
  column.isOpen ||= (named.foreign_key && !target) || (sa_column_args && !args);
  const length = annotation.type === "varchar" && (await python.number(named.max_length));
  column.spec.type = named.sa_type
    ? await sqlTypeOf(python, named.sa_type)
    : length
      ? `varchar(${length})`
      : annotation.type;
  column.spec.isNullable ??= annotation.isOptional;
  return column;
}
