// What every printer, and everything that builds a model to print, would otherwise repeat.
import { groupBy } from "../collections.js";
import type { MemberFacts } from "./code.js";
import type { DiagramModel, Entity, Group, Member, Message, Remark, SequenceMark } from "./diagram.js";
import { NOWHERE } from "./range.js";

/** Gives each entity and group, by its `qualified`, an id of its own in plain letters. One that is already so stays. */
export function safeIds(
  { entities, groups }: Pick<DiagramModel, "entities" | "groups">,
  isReserved: (id: string) => boolean,
): Map<string, string> {
  const counts = new Map<string, number>();
  const ids = new Map<string, string>();
  const tidy = (id: string): string => {
    const plain = id.replace(/[^\p{L}\p{Nd}_]|[^\0-\uFFFF]/gu, "_");
    return /^[\p{L}_]/u.test(plain) && !isReserved(plain) ? plain : `_${plain}`;
  };
  const nodes = [...entities, ...groups];
  for (const { id, qualified } of [...nodes.filter((node) => tidy(node.id) === node.id), ...nodes]) {
    if (ids.has(qualified)) continue;
    const stem = tidy(id);
    let unique = stem;
    while (counts.has(unique)) unique = `${stem}_${counts.set(stem, (counts.get(stem) ?? 1) + 1).get(stem)}`;
    counts.set(unique, 1);
    ids.set(qualified, unique);
  }
  return ids;
}

/** The lines of every entity, indented inside those of the groups that hold it. */
export function nestedLines(
  { entities, groups }: Pick<DiagramModel, "entities" | "groups">,
  linesOf: (entity: Entity) => string[],
  around: (group: Group) => [opening: string, closing: string],
): string[] {
  const known = new Set(groups.map(({ qualified }) => qualified));
  const holderOf = ({ group }: Entity | Group): string | undefined =>
    group !== undefined && known.has(group) ? group : undefined;
  const [entitiesIn, groupsIn] = [groupBy(entities, holderOf), groupBy(groups, holderOf)];
  const inside = (holder: string | undefined): string[] => [
    ...(entitiesIn.get(holder) ?? []).flatMap(linesOf),
    ...(groupsIn.get(holder) ?? []).flatMap((group) => {
      const [opening, closing] = around(group);
      return [opening, ...inside(group.qualified).map((line) => `  ${line}`), closing];
    }),
  ];
  return inside(undefined);
}

/** The lines of a sequence's messages and marks, in order, indented inside their blocks. */
export function sequenceLines(
  { messages, marks }: DiagramModel,
  linesOf: (step: Message | SequenceMark) => string[],
): string[] {
  const marksBefore = groupBy(marks, ({ before }) => Math.min(before, messages.length));
  const steps = [...messages, undefined].flatMap((message, index) => [
    ...(marksBefore.get(index) ?? []),
    ...(message ? [message] : []),
  ]);
  let depth = 0;
  return steps.flatMap((step) => {
    const kind = "kind" in step ? step.kind : "message";
    if (kind === "close" || kind === "else") depth = Math.max(0, depth - 1);
    const indent = "  ".repeat(depth);
    if (kind === "open" || kind === "else") depth += 1;
    return linesOf(step).map((line) => indent + line);
  });
}

/** A member of the code, as a diagram would have it. */
export function drawnMember({
  name,
  kind,
  type,
  parameters,
  visibility = "public",
  isStatic,
  isAbstract,
}: MemberFacts): Member {
  return {
    name,
    kind: kind === "field" ? "field" : "method",
    type,
    parameters: kind === "field" ? undefined : parameters?.map((each) => ({ name: each.name, type: each.type })),
    visibility,
    isStatic,
    isAbstract,
    range: NOWHERE,
    nameRange: NOWHERE,
  };
}

/** A `diagrams:` comment. Words with spaces or commas are quoted. */
export function directive(...words: string[]): Remark {
  return {
    text: `diagrams: ${words.map((word) => (/[\s,]/.test(word) ? `"${word}"` : word)).join(" ")}`,
    range: NOWHERE,
  };
}
