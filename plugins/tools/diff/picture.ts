import { diffArrays } from "diff";
import { type Change, type DiagramModel, type Entity, type Message, type Relation } from "../../../core/index.js";
import type { Difference } from "./difference.js";
import type { Outline } from "./outline.js";

/** Aligning two sequences costs their length times their difference. Beyond this, all of both is shown. */
const MAX_ALIGNED_EDITS = 2000;

/** The new diagram with what it lost put back, and every change marked. */
export function pictureOf(
  a: Outline,
  b: Outline,
  changes: Difference,
  arrows: Record<"added" | "removed", Relation[]>,
): DiagramModel {
  const added = new Set(changes.added.map(({ name }) => name));
  const oldNames = new Map(changes.renamed.map(({ from, to }) => [to, from]));
  const newNames = new Map(changes.renamed.map(({ from, to }) => [from, to]));
  const edited = new Map(changes.members_changed.map((each) => [each.entity, each]));
  const oldKinds = new Map(changes.kinds_changed.map(({ entity, from }) => [entity, from]));
  const kept = Array.from(b.entities, ([name, entity]): Entity => {
    if (added.has(name)) return { ...entity, change: "added" };
    const { added: gained = [], removed = [], changed = [] } = edited.get(name) ?? {};
    const lost =
      a.entities.get(oldNames.get(name) ?? name)?.members.filter((member) => removed.includes(member.name)) ?? [];
    const changeOf = (member: string): Change | undefined =>
      gained.includes(member) ? "added" : changed.includes(member) ? "changed" : undefined;
    const was = [oldKinds.get(name), oldNames.get(name)].filter(Boolean).join(" ");
    return {
      ...entity,
      ...(was && { label: `${entity.label} (was ${was})` }),
      members: [
        ...entity.members.map((member) => ({ ...member, change: changeOf(member.name) })),
        ...lost.map((member) => ({ ...member, change: "removed" as const })),
      ],
      change: edited.has(name) || was ? "changed" : undefined,
    };
  });
  // No name of the new diagram starts with a space.
  const gone = changes.removed.flatMap(({ name }): Entity[] => {
    const entity = a.entities.get(name);
    return entity ? [{ ...entity, qualified: ` ${name}`, change: "removed" }] : [];
  });
  const entities = [...kept, ...gone];
  const known = new Set([...entities, ...b.model.groups].map(({ qualified }) => qualified));
  const endOf = (qualified: string): string => {
    const name = a.nameAt(qualified);
    return b.entities.get(newNames.get(name) ?? name)?.qualified ?? (a.entities.has(name) ? ` ${name}` : qualified);
  };
  const moved = <Arrow extends Relation | Message>(arrow: Arrow): Arrow => ({
    ...arrow,
    from: endOf(arrow.from),
    to: endOf(arrow.to),
    change: "removed",
  });
  const fresh = new Set(arrows.added);
  const isDrawable = ({ from, to }: Relation): boolean =>
    b.model.kind === "state" || (known.has(from) && known.has(to));
  return {
    ...b.model,
    comments: [],
    entities,
    relations: [
      ...b.model.relations.map((each): Relation => (fresh.has(each) ? { ...each, change: "added" } : each)),
      ...arrows.removed.map(moved).filter(isDrawable),
    ],
    ...aligned(a.model.messages.map(moved), b.model),
  };
}

function aligned(
  before: Message[],
  { messages: after, marks }: DiagramModel,
): Pick<DiagramModel, "messages" | "marks"> {
  const comparator = (x: Message, y: Message): boolean => x.from === y.from && x.to === y.to && x.label === y.label;
  const parts = diffArrays(before, after, { comparator, maxEditLength: MAX_ALIGNED_EDITS }) ?? [
    { value: before, added: false },
    { value: after, added: true },
  ];
  const messages = parts.flatMap(({ value, added }) =>
    value.map((message): Message => (added ? { ...message, change: "added" } : message)),
  );
  const places = messages.flatMap(({ change }, index) => (change === "removed" ? [] : [index]));
  return { messages, marks: marks.map((mark) => ({ ...mark, before: places[mark.before] ?? messages.length })) };
}
