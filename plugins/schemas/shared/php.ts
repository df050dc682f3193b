import type { Located, SchemaProject, TypeValue } from "../../../core/index.js";
import type { Lineage } from "./follow.js";
import { ofKind } from "./values.js";

/** A PHP class with its traits, or those and its ancestors too, in the order in which their members win. */
export async function withTraits(
  project: SchemaProject,
  type: Located<TypeValue>,
  { hasBases = false } = {},
): Promise<Lineage> {
  const lineage: Lineage = { types: [], outside: [] };
  async function visit({ value, file }: Located<TypeValue>): Promise<void> {
    if (lineage.types.some((each) => each.value === value)) return;
    lineage.types.push({ value, file });
    const traits = ofKind(value.body, "operation").flatMap(({ operator, operands }) =>
      operator === "use" ? operands : [],
    );
    for (const name of ofKind([...traits, ...(hasBases ? value.bases : [])], "name")) {
      const found = await project.lookUp(name.name, file);
      if (found?.value.kind === "type" && found.value !== value) await visit({ value: found.value, file: found.file });
      else lineage.outside.push({ value: name, file });
    }
  }
  await visit(type);
  return lineage;
}
