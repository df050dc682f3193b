import type { CallValue, Located, ReadFile, SchemaProject, SourceValue } from "../../../core/index.js";
import { argument, chainOf, lastName, numberOf, ofKind, resolve, textOf, within } from "../shared/index.js";

/** A value with what the parameters around it were given. */
export interface Bound<Value extends SourceValue = SourceValue> extends Located<Value> {
  given: ReadonlyMap<string, Bound>;
}

const SQL_TYPES: readonly [RegExp, string][] = [
  [/^(?:varchar|char|text|decimal|binary|blob|float|double|date|time|jsonb?|integer)$/, "$&"],
  [/^(?:javaUUID|uuid)$/, "uuid"],
  [/^(?:medium|large)Text$/, "text"],
  [/^(?:uinteger|enumeration)$/, "integer"],
  [/^(?:u?long|duration)$/, "bigint"],
  [/^u?short$/, "smallint"],
  [/^u?byte$/, "tinyint"],
  [/^bool$/, "boolean"],
  [/^(?:datetime|timestamp(?:WithTimeZone)?)$/, "timestamp"],
  [/^(?:enumerationByName|encryptedVarchar)$/, "varchar"],
  [/^(?:reference|optReference|entityId|registerColumn|customEnumeration|array\d?|encrypted\w+|vector)$/, ""],
];
/** Helpers and constants that lead to each other go no deeper, unless they go round in a circle. */
const MAX_DEPTH = 8;

const entryFor = (call: CallValue | undefined): [RegExp, string] | undefined =>
  SQL_TYPES.find(([pattern]) => pattern.test(lastName(call)));

export function sqlTypeOf(call: CallValue): string {
  const [pattern, type] = entryFor(call) ?? [/^.*$/, ""];
  const name = lastName(call).replace(pattern, type);
  const sizes = [argument(call, 1, "length", "precision"), argument(call, 2, "scale")].flatMap(
    (each) => numberOf(each) ?? [],
  );
  return /^(?:varchar|char|decimal)$/.test(name) && sizes.length > 0 ? `${name}(${sizes.join()})` : name;
}

/** What a call gives the parameters of a function or of a constructor. */
export function bind(parameters: readonly SourceValue[], file: ReadFile, call: Bound<CallValue>): Bound["given"] {
  const given = new Map<string, Bound>();
  ofKind(parameters, "variable").forEach(({ name, value: usual }, index) => {
    const value = argument(call.value, index, name);
    if (value) given.set(name, { ...call, value });
    else if (usual) given.set(name, { value: usual, file, given: new Map(given) });
  });
  return given;
}

/** Follows a parameter to what it was given. */
export function unbound(bound: Bound): Bound {
  const next = bound.value.kind === "name" && !bound.value.on ? bound.given.get(bound.value.name) : undefined;
  return next ? unbound(next) : bound;
}

/** A string that is written out, or is made of constants and parameters. */
export async function textIn(start: Bound, project: SchemaProject, depth = 0): Promise<string | undefined> {
  const bound = unbound(start);
  const { value, file } = await resolve(project, bound.value, bound.file);
  if (value.kind !== "operation" || value.operator !== "+" || depth > MAX_DEPTH) return textOf(value);
  const pieces = await Promise.all(
    value.operands.map((each) => textIn({ ...bound, value: each, file }, project, depth + 1)),
  );
  return pieces.includes(undefined) ? undefined : pieces.join("");
}

/**
 * The calls that make a column, from the one that names it, through the project's own helpers. Empty for a value that
 * is plainly no column, and nothing where that cannot be told.
 */
export async function callsOf(
  bound: Bound,
  project: SchemaProject,
  depth = 0,
): Promise<Bound<CallValue>[] | undefined> {
  const calls = chainOf(bound.value).map((value) => ({ ...bound, value }));
  const [first, ...rest] = calls;
  if (!first) return bound.value.kind === "branch" || bound.value.kind === "unknown" ? undefined : [];
  const name = first.value.name.replace(/^this\./, "");
  if (entryFor(first.value) && !name.includes(".")) return calls;
  const helper = await project.lookUp(name, bound.file);
  // What names a column takes the name first.
  if (helper?.value.kind !== "function")
    return /^\p{Ll}\w*$/u.test(name) && !/Of$/.test(name) && (await takesName(first, project)) ? undefined : [];
  const { body, parameters } = helper.value;
  const made = ofKind(within(body), "call").filter((call) => !call.on && entryFor(call));
  const [returned] = ofKind(body, "operation").flatMap(({ operator, operands }) =>
    operator === "return" ? operands : [],
  );
  if (made.length > 1 || depth > MAX_DEPTH) return undefined;
  const inner = { file: helper.file, given: bind(parameters, helper.file, first) };
  const found = returned ? await callsOf({ ...inner, value: returned }, project, depth + 1) : [];
  if (found?.length) return [...found, ...rest];
  return found && made.length === 0 ? [] : undefined;
}

async function takesName(call: Bound<CallValue>, project: SchemaProject): Promise<boolean> {
  const value = argument(call.value, 0, "name");
  return !!value && (await textIn({ ...call, value }, project)) !== undefined;
}
