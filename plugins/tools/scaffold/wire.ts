import { Type } from "../../../core/index.js";
import { AddressArgument, countArgument, flagArgument, HeuristicFields } from "../../../core/unstable.js";

export const Input = Type.Object({
  relative_path: AddressArgument,
  max_entities: countArgument(30, 60, "Types"),
  include_members: flagArgument(false, "Write fields and method stubs"),
  include_types: flagArgument(false, "Give fields their types, where those are plain. Turns members on"),
  include_relations: flagArgument(false, "Turn `Owner --> Target : role` into a field. Turns types on"),
  idiomatic: flagArgument(false, "All of those, with interfaces, enums, inheritance, generics and parameters"),
});

const [Count, Flag, Names] = [Type.Integer(), Type.Boolean(), Type.Array(Type.String())];
const ByMode = Type.Object({
  include_members: Flag,
  members_included: Count,
  members_capped: Flag,
  member_limit: Count,
  include_types: Flag,
  typed_fields: Count,
  unresolved_fields: Count,
  include_relations: Flag,
  relations_included: Count,
  relations_skipped: Count,
  relations_capped: Flag,
  relation_limit: Count,
  idiomatic: Flag,
});
export const Result = Type.Object({
  relative_path: Type.String(),
  language: Type.Literal("typescript"),
  source: Type.String(),
  entities: Names,
  entities_included: Count,
  entities_available: Count,
  entities_capped: Flag,
  entity_limit: Count,
  skipped_entities: Names,
  skipped_count: Count,
  written: Type.Literal(false),
  ...HeuristicFields.properties,
  ...Type.Partial(ByMode).properties,
});
