import {
  type CheckResult,
  type Entity,
  IDENTIFIER,
  type Member,
  nameOf,
  type Range,
  type Relation,
  type Repair,
  simpleName,
  type Span,
  type TextEdit,
} from "../../../core/index.js";
import { type Fix, isEditable, type Job, linesAround, removal, spelt } from "./fix.js";

type Edits = Pick<Fix, "reason" | "edits"> | undefined;

/** Turns a rule's repair into edits of the author's text. Nothing if that cannot be done safely. */
export async function fixFor(
  job: Job,
  { finding: { subject }, claim, repair }: CheckResult["repairs"][number],
): Promise<Fix | undefined> {
  if (!isEditable(claim.range)) return undefined;
  const found =
    "members" in claim
      ? forEntity(job, claim, repair)
      : "nameRange" in claim
        ? await forMember(job, claim, repair, subject)
        : "from" in claim && "kind" in claim
          ? forArrow(job, claim, repair)
          : undefined;
  return found && found.edits.length > 0
    ? { subject, reason: `${subject} ${found.reason}.`, edits: found.edits }
    : undefined;
}

function forEntity(job: Job, entity: Entity, repair: Repair): Edits {
  if (repair.action === "rename") return renamed(job, entity, repair.to);
  return repair.action === "remove" && job.removeEntities ? removed(job, entity) : undefined;
}

function renamed({ source: { text }, result: { diagram } }: Job, entity: Entity, actual: string): Edits {
  const old = nameOf(entity);
  const isShouted = diagram.kind === "er" && old === old.toUpperCase();
  const name = isShouted ? actual.toUpperCase() : actual;
  const isIdNamed = (simpleName(entity.id) ?? entity.id) === old;
  const isBound = diagram.comments.some(
    (comment) => /^diagrams:\s*bind\s+"?([^\s"]+)/.exec(comment.text)?.[1] === entity.id,
  );
  const ranges = [...(isIdNamed ? entity.idRanges : []), ...(entity.labelRange ? [entity.labelRange] : [])];
  if (
    isBound ||
    simpleName(name) !== name ||
    !ranges.every(isEditable) ||
    (isIdNamed && diagram.entities.some(({ id }) => id === name))
  )
    return undefined;
  // Where two types share the name, a member's type may mean the other.
  const isOnly = diagram.entities.filter((each) => nameOf(each) === old).length === 1;
  const members = diagram.entities.flatMap((owner) =>
    owner.members.map((member) => ({ ...member, isConstructor: owner === entity && member.kind === "method" })),
  );
  const uses = members
    .filter(({ range }) => isOnly && diagram.kind === "class" && isEditable(range))
    .flatMap(({ range, nameRange, isConstructor }) =>
      wordsAt(text, range, old).filter(({ start }) => isConstructor || start !== nameRange.start),
    );
  const directives = diagram.comments
    .filter((comment) => /^diagrams:\s*ignore/.test(comment.text))
    .flatMap(({ range }) => wordsAt(text, range, old));
  const spans = [...ranges.flatMap((range) => wordsAt(text, range, old).at(-1) ?? []), ...uses, ...directives];
  // A label in words, `Order Line`, holds no such name.
  if (entity.labelRange && !isIdNamed && spans.length === 0) spans.push(entity.labelRange);
  const edits = new Map(spans.map(({ start, end }) => [start, { start, end, text: name }]));
  return { reason: `is now called ${name}`, edits: [...edits.values()] };
}

function wordsAt(text: string, { start, end }: Span, word: string): Span[] {
  const words = [...text.slice(start, end).matchAll(new RegExp(IDENTIFIER, "gu"))];
  return words
    .filter(([each]) => each === word)
    .map(({ index }) => ({ start: start + index, end: start + index + word.length }));
}

function removed({ source: { text }, result: { diagram } }: Job, entity: Entity): Edits {
  const arrows = diagram.relations.filter(({ from, to }) => from === entity.qualified || to === entity.qualified);
  const statements: Range[] = [
    ...(entity.isDeclared ? [entity.range] : []),
    ...entity.members.map(({ range }) => range),
    ...arrows.map(({ range }) => range),
  ];
  const isInside = (inner: Span, outer: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;
  // Its notes and styles go with it, unless they are about something else too.
  const mentions = entity.idRanges
    .filter((range) => !statements.some((each) => isInside(range, each)))
    .map((range) => linesAround(text, range));
  const isShared = diagram.entities.some(
    (other) => other !== entity && other.idRanges.some((range) => mentions.some((line) => isInside(range, line))),
  );
  if (isShared || arrows.some(({ hasNote }) => hasNote) || ![...statements, ...entity.idRanges].every(isEditable))
    return undefined;
  const edits: TextEdit[] = [];
  const all = [...statements.map((range) => removal(text, range)), ...mentions.map((line) => ({ ...line, text: "" }))];
  for (const edit of all.sort((a, b) => a.start - b.start || b.end - a.end))
    if (edit.start >= (edits.at(-1)?.end ?? 0)) edits.push(edit);
  return { reason: "is gone from the code", edits };
}

async function forMember(job: Job, member: Member, repair: Repair, subject: string): Promise<Edits> {
  const { source, result } = job;
  const owner = result.diagram.entities.find(({ members }) => members.includes(member));
  // A note or an arrow may point at it, by its owner's name and then its own.
  const pointers = (owner?.idRanges ?? []).filter(isEditable).flatMap(({ end }) => {
    const [word] = source.text.startsWith("::", end)
      ? wordsAt(source.text, { start: end, end: end + member.name.length + 3 }, member.name)
      : [];
    return word ?? [];
  });
  if (repair.action === "remove")
    return pointers.length > 0
      ? undefined
      : { reason: "is gone from the code", edits: [removal(source.text, member.range)] };
  if (!owner || (repair.action !== "rename" && repair.action !== "retype")) return undefined;
  const isRename = repair.action === "rename";
  const isSwapped = !subject.endsWith(`.${member.name}`);
  const target = isRename && !isSwapped ? member.nameRange : member.typeRange;
  // PHP's sigil is drawn, and is no part of the name in the code.
  const name = member.name.startsWith("$") ? repair.to.replace(/^\$?/, "$$") : repair.to;
  // The dialect knows how to spell it: `List~Item~`, or with escapes.
  const { entity, cut } = await spelt(job, {
    ...owner,
    members: [{ ...member, ...(isRename ? { name } : { type: repair.to }) }],
  });
  const written = entity?.members[0]?.[isRename ? "nameRange" : "typeRange"];
  if (!target || !written || !isEditable(target) || cut(written) === source.text.slice(target.start, target.end))
    return undefined;
  return {
    reason: isRename ? `is now called ${repair.to}` : `is ${repair.to} in the code`,
    edits: [target, ...(isRename ? pointers : [])].map((span) => ({ ...span, text: cut(written) })),
  };
}

function forArrow({ source: { text }, result: { diagram } }: Job, arrow: Relation, repair: Repair): Edits {
  const { ends, from, to, kind } = arrow;
  const cut = ({ start, end }: Span): string => text.slice(start, end);
  const isMovable = ends && isEditable(ends.from) && isEditable(ends.to);
  if (
    repair.action === "reverse" &&
    isMovable &&
    !diagram.relations.some((other) => other.from === to && other.to === from && other.kind === kind)
  ) {
    return {
      reason: "is the other way round",
      edits: [
        { ...ends.from, text: cut(ends.to) },
        { ...ends.to, text: cut(ends.from) },
      ],
    };
  }
  const base =
    repair.action === "redirect" ? diagram.entities.find(({ qualified }) => qualified === repair.to) : undefined;
  if (
    base &&
    isMovable &&
    simpleName(base.id) === base.id &&
    diagram.entities.filter(({ id }) => id === base.id).length === 1
  ) {
    return { reason: `is not so: its base is ${nameOf(base)}`, edits: [{ ...ends.to, text: base.id }] };
  }
  const isAlone = diagram.relations.filter(({ range }) => range.start === arrow.range.start).length === 1;
  return isAlone && !arrow.hasNote
    ? { reason: "is not so in the code", edits: [removal(text, arrow.range)] }
    : undefined;
}
