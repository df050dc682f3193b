import {
  DIAGRAM_KINDS,
  type DiagramModel,
  groupBy,
  type Member,
  oneOf,
  type Range,
  RELATION_KINDS,
  Type,
} from "../../../core/index.js";
import { DiagnosticSchema, nullable } from "../../../core/unstable.js";

const Text = Type.String();
const Place = { line: Type.Integer(), path: Type.Optional(Text) };
const InspectedMember = Type.Object({
  name: Text,
  kind: oneOf(["field", "method"]),
  type: Type.Optional(Text),
  parameters: Type.Optional(Type.Array(Text)),
  ...Place,
});

export const Inspection = Type.Object({
  type: Text,
  title: nullable(Text),
  valid: Type.Boolean(),
  kind: oneOf(DIAGRAM_KINDS),
  diagnostics: Type.Array(DiagnosticSchema),
  entities: Type.Array(
    Type.Object({
      id: Text,
      qualified: Text,
      label: Text,
      kind: Text,
      group: Type.Optional(Text),
      members: Type.Array(InspectedMember),
      ...Place,
    }),
  ),
  relations: Type.Array(
    Type.Object({ from: Text, to: Text, kind: oneOf(RELATION_KINDS), label: Type.Optional(Text), ...Place }),
  ),
  messages: Type.Array(Type.Object({ from: Text, to: Text, label: Text, reply: Type.Boolean(), ...Place })),
  unread_lines: Type.Array(Type.Integer()),
});
export type Inspection = typeof Inspection.static;

/** The model in its wire names. */
export function inspectionOf(dialect: string, model: DiagramModel): Inspection {
  const end = endNamer(model);
  const unreadElsewhere = model.unread.filter(({ path }) => path !== undefined);
  return {
    type: dialect,
    title: model.title ?? null,
    valid: model.diagnostics.every(({ severity }) => severity !== "error"),
    kind: model.kind,
    diagnostics: [
      ...model.diagnostics,
      // A bare line number could not say which file it is in.
      ...unreadElsewhere.map((range) => ({
        severity: "info" as const,
        message: "This included line was not understood.",
        ...placeOf(range),
      })),
    ],
    entities: model.entities.map(({ id, qualified, label, kind, group, members, range }) => ({
      id,
      qualified,
      label,
      kind,
      ...placeOf(range),
      group,
      members: members.map(inspectedMember),
    })),
    relations: model.relations.map(({ from, to, kind, label, range }) => ({
      from: end(from),
      to: end(to),
      kind,
      label,
      ...placeOf(range),
    })),
    messages: model.messages.map(({ from, to, label, isReply, range }) => ({
      from: end(from),
      to: end(to),
      label,
      reply: isReply,
      ...placeOf(range),
    })),
    unread_lines: [...new Set(model.unread.filter(({ path }) => path === undefined).map(({ line }) => line))],
  };
}

function inspectedMember({ name, kind, type, parameters, range }: Member): typeof InspectedMember.static {
  const written = parameters?.map((parameter) => [parameter.name, parameter.type].filter(Boolean).join(": "));
  return { name, kind, type, parameters: written, ...placeOf(range) };
}

function placeOf({ line, path }: Range): { line: number; path?: string } {
  return { line, path };
}

/** An end goes by its id, unless that id repeats across packages. */
function endNamer({ entities, groups }: DiagramModel): (qualified: string) => string {
  const unique = [groups, entities]
    .flatMap((nodes) => [...groupBy<{ id: string; qualified: string }, string>(nodes, ({ id }) => id).values()])
    .filter((same) => same.length === 1)
    .flat();
  const ids = new Map(unique.map(({ qualified, id }) => [qualified, id]));
  return (qualified) => ids.get(qualified) ?? qualified;
}
