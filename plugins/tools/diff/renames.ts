import { fold, groupBy, likeness } from "../../../core/index.js";
import type { Outline } from "./outline.js";

/** Every pair is compared. Beyond this the two diagrams are simply different. */
const MAX_PAIRS = 250_000;

/** Pairs names that left with names that came: by spelling, and then by members and neighbours. Old name to new. */
export function findRenames(a: Outline, b: Outline): Map<string, string> {
  const renames = new Map<string, string>();
  const came = new Set([...b.names].filter((name) => !a.names.has(name)));
  const byFold = groupBy(came, fold);
  const left = [...a.names].filter((name) => {
    const twin = b.names.has(name) || !fold(name) ? undefined : byFold.get(fold(name))?.shift();
    if (twin && came.delete(twin)) renames.set(name, twin);
    return !twin && !b.names.has(name) && a.entities.has(name);
  });
  if (left.length * came.size > MAX_PAIRS) return renames;

  const [before, after] = [traitsOf(a, (name) => renames.get(name) ?? name), traitsOf(b, (name) => name)];
  const pairs = left.flatMap((from) =>
    [...came].flatMap((to) => {
      const [old, next] = [before.get(from), after.get(to)];
      if (!old || !next) return [];
      const [members, neighbours, spelling] = [
        overlap(old.members, next.members),
        overlap(old.neighbours, next.neighbours),
        likeness(from, to),
      ];
      const hasMembers = old.members.size + next.members.size > 0;
      const isSame = hasMembers
        ? members >= 0.6 && (old.members.size > 1 || neighbours >= 0.5 || spelling >= 0.6)
        : neighbours === 1 &&
          (spelling >= 0.6 || old.neighbours.size > 1 || a.entities.get(from)?.id === b.entities.get(to)?.id);
      return isSame ? [{ from, to, score: 2 * members + neighbours + spelling }] : [];
    }),
  );
  for (const { from, to } of pairs.sort((x, y) => y.score - x.score))
    if (!renames.has(from) && came.delete(to)) renames.set(from, to);
  return renames;
}

function traitsOf(
  { entities, model, nameAt }: Outline,
  renamed: (name: string) => string,
): Map<string, { members: Set<string>; neighbours: Set<string> }> {
  const traits = new Map(
    Array.from(entities, ([name, { members }]) => [
      name,
      {
        members: new Set(members.map((member) => member.name).filter((each) => each !== name)),
        neighbours: new Set<string>(),
      },
    ]),
  );
  for (const arrow of [...model.relations, ...model.messages]) {
    const [from, to, kind] = [nameAt(arrow.from), nameAt(arrow.to), "kind" in arrow ? arrow.kind : arrow.label];
    traits.get(from)?.neighbours.add(`${kind} to ${renamed(to)}`);
    traits.get(to)?.neighbours.add(`${kind} from ${renamed(from)}`);
  }
  return traits;
}

function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const shared = [...a].filter((each) => b.has(each)).length;
  return shared / Math.max(a.size + b.size - shared, 1);
}
