import {
  drawnMember,
  type Entity,
  fold,
  type Match,
  type Member,
  nameOf,
  type TextEdit,
  withLineEndingsOf,
} from "../../../core/index.js";
import { drawnColumn } from "../../notation/index.js";
import { type Fix, isEditable, type Job, linesAround, spelt } from "./fix.js";

/** Draws the public members and the columns that are left out. */
export async function additions(job: Job): Promise<Fix[]> {
  const { matches, diagram, findings } = job.result;
  const fixes: Fix[] = [];
  for (const match of matches.values()) {
    const { entity } = match;
    // A suggestion may be what a stale member became, which a person has yet to decide.
    const taken = [
      ...entity.members.map(({ name }) => name),
      ...findings.flatMap(({ subject, suggestion }) => (subject.startsWith(`${nameOf(entity)}.`) && suggestion) || []),
    ];
    const drawn = new Set(taken.map(fold));
    const lacking = membersOf(match, diagram.kind).filter(
      ({ name }) => !drawn.has(fold(name)) && drawn.add(fold(name)),
    );
    const edit = lacking.length > 0 && isEditable(entity.range) ? await insertion(job, entity, lacking) : undefined;
    if (edit)
      fixes.push({
        subject: nameOf(entity),
        reason: `${nameOf(entity)} also has ${lacking.map(({ name }) => name).join(", ")}.`,
        edits: [edit],
      });
  }
  return fixes;
}

function membersOf(match: Match, kind: string): Member[] {
  if (match.status === "table") return match.table.columns.map((column) => drawnColumn(column, match.table));
  if (match.status !== "declared" || match.types.length > 1 || kind !== "class") return [];
  const all = match.types[0].parts.flatMap(({ facts }) => facts.members);
  return all
    .filter((member) => member.kind !== "constructor" && (member.visibility ?? "public") === "public")
    .map(drawnMember);
}

async function insertion(job: Job, entity: Entity, members: Member[]): Promise<TextEdit | undefined> {
  const { text } = job.source;
  const { entity: printed, cut } = await spelt(job, {
    ...entity,
    label: entity.id,
    stereotypes: [],
    typeParameters: undefined,
    members,
  });
  // What does not read back as a member would be added again at every sync.
  const readable =
    printed?.members.filter(({ name }) => members.some((member) => fold(member.name) === fold(name))) ?? [];
  if (!printed || readable.length === 0) return undefined;
  const last = entity.members.findLast(({ range }) => isEditable(range));
  const anchor = last?.range ?? entity.range;
  const line = linesAround(text, anchor);
  const indent = /^[ \t]*/.exec(text.slice(line.start, anchor.start))?.[0] ?? "";
  // In `Cart : +total`, each new line needs that start too.
  const owner = last && entity.idRanges.find(({ start }) => start >= anchor.start && start < last.nameRange.start);
  const lead = owner
    ? text.slice(anchor.start, owner.end) + (/^["`]?\s*:\s*/.exec(text.slice(owner.end, anchor.end))?.[0] ?? "")
    : "";
  const isAlone = text.slice(line.start, line.end).trim() === text.slice(anchor.start, anchor.end);
  if (last && !isAlone) return undefined;
  if (!last && (printed.id !== entity.id || readable.length < members.length)) return undefined;
  const lines = last ? readable.map(({ range }) => lead + cut(range)) : dedented(cut(printed.range));
  const ending = /[\r\n]$/.test(text.slice(0, line.end)) ? "" : "\n";
  const added = withLineEndingsOf(text, ending + lines.map((each) => `${indent}${each}\n`).join(""));
  // A declaration that says no more than the new one is replaced by it. Any other is joined by a second.
  const isBare =
    !last &&
    isAlone &&
    text.slice(anchor.start, anchor.end).replace(/\s*\{\s*\}$/, "") === lines[0]?.replace(/\s*\{$/, "");
  return { start: isBare ? line.start : line.end, end: line.end, text: added };
}

function dedented(block: string): string[] {
  const lines = block.split("\n");
  const depth = /^ */.exec(lines.at(-1) ?? "")?.[0].length ?? 0;
  return lines.map((line, index) => (index === 0 ? line : line.slice(depth)));
}
