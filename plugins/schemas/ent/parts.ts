import type { Located, SchemaProject, SourceValue, TypeValue } from "../../../core/index.js";
import { type MethodFinder, ofKind, qualified } from "../shared/index.js";

/** A schema, or a mixin with the literal that lists it. */
export interface Part extends Located<TypeValue> {
  literal?: Located;
}

export interface Reading {
  project: SchemaProject;
  methodOf: MethodFinder;
}

const embeddedIn = ({ body }: TypeValue): SourceValue[] =>
  ofKind(body, "variable").flatMap(({ modifiers, type }) => (modifiers.includes("embedded") && type ? type : []));

/** The type and those that it embeds or is another name for, and then what they embed from libraries. */
export async function partsOf(
  type: Located<TypeValue>,
  { project }: Reading,
): Promise<[Located<TypeValue>[], string[]]> {
  const [types, outside]: [Located<TypeValue>[], string[]] = [[type], []];
  for (const { value, file } of types)
    for (const { name } of ofKind([...value.bases, ...embeddedIn(value)], "name")) {
      const found = await project.lookUp(name, file);
      if (found?.value.kind !== "type") outside.push(qualified(name, file));
      else if (!types.some((each) => each.value === found.value)) types.push({ value: found.value, file: found.file });
    }
  return [types, outside];
}
