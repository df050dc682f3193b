import { type Answer, type Entity, fold, type Inquiry, isTestCode, type Target } from "../../../core/index.js";

/** So many types have these that sharing them shows nothing. */
const COMMONPLACE =
  /^(?:id|name|type|status|version|description|(?:created|updated|deleted)(?:at|on|by)?|tostring|equals|hashcode|handle|execute|run)$/;
/** With fewer disagreements than this, a diagram is only a little out of date. */
const MANY = 3;
/** Two projects share this many names by chance. */
const CHANCE_AGREEMENTS = 2;

export function isTelling(member: string): boolean {
  return !COMMONPLACE.test(fold(member));
}

/** How far a diagram is about this code at all. */
export interface Relevance {
  /** So little of it is in the code that it is probably an illustration. */
  unrelated?: { found: number; of: number };
  /** It shares a name or two with the code, and disagrees about the rest. */
  isByChance: boolean;
  /** At least half of its boxes are, or were, in the code, and not by chance. */
  isPlain: boolean;
}

/** `isAimed`: a directive or the caller has said that it is about this code. */
export async function relevanceOf(
  inquiry: Inquiry,
  answers: ReadonlyMap<Entity, Answer<Target>>,
  isAimed: boolean,
): Promise<Relevance> {
  if (isAimed || !["class", "er"].includes(inquiry.diagram.kind)) return { isByChance: false, isPlain: true };
  let [known, expected, agreements, disagreements] = [0, 0, 0, 0];
  for (const [entity, answer] of answers) {
    if (answer.is === "unknown" || (answer.is === "found" && answer.value.is === "library")) continue;
    expected += 1;
    if (answer.is === "absent") {
      const wasOurs = answer.removedIn !== undefined || answer.successor?.isSure === true;
      known += Number(wasOurs);
      if (wasOurs) agreements += 2;
      else disagreements += 2;
    } else if (answer.value.is !== "types" || !isTestCode(answer.value.types[0].location.path, inquiry.path)) {
      const { shared, lacking } = await compare(inquiry, entity, answer.value);
      known += 1;
      agreements += 1 + shared + backedArrows(inquiry, entity, answers);
      disagreements += lacking;
    }
  }
  const isByChance = disagreements >= MANY && agreements <= Math.max(CHANCE_AGREEMENTS, disagreements / 4);
  const isUnrelated = known * 3 < expected || (isByChance && known * 2 < expected);
  return {
    isByChance,
    isPlain: !isByChance && known * 2 >= expected,
    ...(isUnrelated && { unrelated: { found: known, of: expected } }),
  };
}

async function compare(
  { code }: Inquiry,
  { members }: Entity,
  target: Target,
): Promise<{ shared: number; lacking: number }> {
  if (members.length === 0 || (target.is !== "types" && target.is !== "table")) return { shared: 0, lacking: 0 };
  const { declared, isComplete } =
    target.is === "types"
      ? await code.membersOf(target.types[0])
      : { declared: new Set(target.table.columns.map(({ name }) => fold(name))), isComplete: !target.table.isOpen };
  const shared = members.filter(({ name, type = "" }) => declared.has(fold(name)) || declared.has(fold(type)));
  return {
    shared: shared.filter(({ name }) => isTelling(name)).length,
    lacking: isComplete ? members.length - shared.length : 0,
  };
}

function backedArrows({ diagram }: Inquiry, entity: Entity, answers: ReadonlyMap<Entity, Answer<Target>>): number {
  const answer = answers.get(entity);
  const target = answer?.is === "found" ? answer.value : undefined;
  const used =
    target?.is === "table"
      ? target.table.foreignKeys.map(({ table }) => table)
      : target?.is === "types"
        ? (target.types[0].facts.mentions ?? [])
        : [];
  const ends = diagram.relations.flatMap(({ from, to }) =>
    from === entity.qualified ? to : to === entity.qualified ? from : [],
  );
  return ends.filter((end) => end !== entity.qualified && used.includes(end.replace(/.*\./, ""))).length;
}
