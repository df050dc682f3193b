import { DiagramsError, groupBy, type Host, nameOf } from "../../../core/index.js";
import { describeDiagnostic, heuristicFields } from "../../../core/unstable.js";
import { idiomaticScaffold } from "./idiomatic.js";
import type { Input, Result } from "./wire.js";
import { isUsable, MEMBER_LIMIT, RELATION_LIMIT } from "./names.js";
import { plainScaffold } from "./plain.js";

const MAX_BYTES = 1_000_000;
const LIMITS =
  "A starting point: methods only throw, labels with no sure meaning are unknown, and ownership and cardinality are not enforced.";

export async function scaffold(host: Host, input: typeof Input.static): Promise<typeof Result.static> {
  const diagram = await host.workspace.read(input.relative_path);
  if (Buffer.byteLength(diagram.text) > MAX_BYTES) {
    throw new DiagramsError("TOO_LARGE", `${diagram.address} is over the limit of ${MAX_BYTES} bytes.`, {
      nextStep: "Split it.",
    });
  }
  const model = await host.parse(diagram);
  const error = model.diagnostics.find(({ severity }) => severity === "error");
  const { idiomatic, max_entities: limit } = input;
  const relations = idiomatic || input.include_relations;
  const types = relations || input.include_types;
  const members = types || input.include_members;
  const named = [...groupBy(model.entities, nameOf)];
  const usable = named.filter(([name]) => isUsable(name));
  const skipped = named.map(([name]) => name).filter((name) => !isUsable(name));
  const emitted = new Map(usable.slice(0, limit));
  const made = idiomatic
    ? idiomaticScaffold(model, emitted)
    : plainScaffold(model, diagram.text, emitted, { members, types, relations });
  return {
    relative_path: diagram.address,
    language: "typescript",
    source: made.declarations.join("\n"),
    entities: [...emitted.keys()],
    entities_included: emitted.size,
    entities_available: usable.length,
    entities_capped: emitted.size < usable.length,
    entity_limit: limit,
    skipped_entities: skipped,
    skipped_count: skipped.length,
    written: false,
    ...heuristicFields(
      error ? `The diagram has an ${describeDiagnostic(error)} Parts of it may be missing. ${LIMITS}` : LIMITS,
    ),
    ...(members && {
      include_members: true,
      members_included: made.members,
      members_capped: made.areMembersCapped,
      member_limit: MEMBER_LIMIT,
    }),
    ...(types && { include_types: true, typed_fields: made.typedFields, unresolved_fields: made.unresolvedFields }),
    ...(relations && {
      include_relations: true,
      relations_included: made.relations,
      relations_skipped: made.skippedRelations,
      relations_capped: made.areRelationsCapped,
      relation_limit: RELATION_LIMIT,
    }),
    ...(idiomatic && { idiomatic }),
  };
}
