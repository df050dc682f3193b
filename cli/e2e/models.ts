// Diagram models with names that are hard to print.
import fc from "fast-check";
import { emptyModel, newEntity, NOWHERE, RELATION_KINDS } from "../../core/index.js";

export const AWKWARD = [
  "end",
  "__init__",
  "Map<K, List<V>>",
  "**a** //b//",
  '"q" & <b>',
  "{ lo: 1 }",
  "a;b #1 %%",
  "Größe $x",
  "a --> b",
  "[[x]] \\n",
];
const TYPES = [
  "int",
  "Map<string, Map<number, Kiln>>",
  "(t: number) => void",
  "{ lo: number }",
  "List<A>",
  "A[] | null",
  "*pkg.T",
  "&'a str",
];

const at = { range: NOWHERE, nameRange: NOWHERE };
const ENTITY_KINDS = { class: "class", sequence: "participant", er: "entity", state: "state", flowchart: "node" };

/** Each name labels an entity and an arrow. */
export function modelWith(kind, labels, { members = [], arrow = "association" } = {}) {
  const entities = labels.map((label, index) =>
    newEntity({
      id: label,
      qualified: `${index}`,
      label,
      kind: ENTITY_KINDS[kind],
      range: NOWHERE,
      members: kind === "class" ? members : [],
    }),
  );
  const arrows = labels.map((label, index) => ({
    from: `${index}`,
    to: `${(index + 1) % labels.length}`,
    label,
    ...at,
  }));
  const relationKind = kind === "class" ? arrow : kind === "er" ? "link" : "association";
  return {
    ...emptyModel(kind),
    entities,
    relations: kind === "sequence" ? [] : arrows.map((each) => ({ ...each, kind: relationKind })),
    messages: kind === "sequence" ? arrows.map((each, index) => ({ ...each, isReply: index % 2 === 1 })) : [],
  };
}

const anyName = fc.oneof(
  fc.constantFrom(...AWKWARD, "class", "note", "o", "1st"),
  fc
    .string({ unit: fc.constantFrom(..."abZ9_é名 <>{}()[]\"'\\/*#%&;:~$!|=-.,@`+?^"), minLength: 1, maxLength: 8 })
    .map((text) => text.replace(/ +/g, " ").trim())
    .filter(Boolean),
);
const anyMember = fc
  .record({
    name: fc.constantFrom("a", "__len__", "end", "$el", "größe", "class", "_x", "static", "title"),
    kind: fc.constantFrom("field", "method"),
    type: fc.constantFrom(...TYPES),
    visibility: fc.constantFrom("public", "private", "package"),
  })
  .map((member) => ({ ...member, parameters: member.kind === "method" ? [] : undefined, ...at }));

export const anyModel = fc
  .tuple(
    fc.constantFrom("class", "sequence", "er", "state"),
    fc.array(anyName, { minLength: 1, maxLength: 3 }),
    fc.record({ members: fc.array(anyMember, { maxLength: 3 }), arrow: fc.constantFrom(...RELATION_KINDS) }),
  )
  .map((parts) => modelWith(...parts));
