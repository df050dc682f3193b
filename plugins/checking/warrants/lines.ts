// An edited line looks as if it had been checked, so all that a member's line says must hold.

import { type CodeMember, fold, IDENTIFIER, type Member, type MemberFacts } from "../../../core/index.js";
import { type Reading, readingsOf } from "../questions/drawn-members.js";
import { differenceOf } from "../questions/signatures.js";
import { areOtherNames } from "../questions/type-shapes.js";
import type { Case } from "../resolvers/resolve.js";
import { answerForWord } from "../resolvers/labels/symbols.js";
import { stemOf } from "./names.js";

const VISIBILITY_WORD = /^[^\S\r\n]*(?:private|protected|public|internal|pub)\b/m;

export function lineOf({ source }: Case, { range }: Member): string {
  return range.path === undefined ? source.text.slice(range.start, range.end) : "";
}

/** Whether it is as visible, static and abstract as it is drawn. `before`: its forms under an earlier name. */
export function hasMarks(current: Case, own: CodeMember, drawn: Member, before: readonly MemberFacts[] = []): boolean {
  if (drawn.isStatic && !own.isStatic && !own.isConstant && own.kind !== "constructor") {
    if (own.owner.facts.kind !== "module") return false;
  }
  if (drawn.isAbstract && !own.isAbstract && own.calls && own.owner.facts.kind !== "interface") return false;
  return hasVisibility(current, own, drawn, before);
}

function hasVisibility({ code }: Case, own: CodeMember, drawn: Member, before: readonly MemberFacts[]): boolean {
  const { visibility = "public", owner, name } = own;
  if (!drawn.visibility || drawn.visibility === visibility) return true;
  // People draw a field as public by its accessors.
  const accessors = [
    ...owner.facts.members.flatMap((each) => ((each.visibility ?? "public") === "public" ? each.name : [])),
    ...(owner.facts.possible ?? []),
    ...(owner.facts.supplied ?? []),
  ];
  if (own.kind === "field" && drawn.visibility === "public")
    return accessors.some((each) => stemOf(each) === stemOf(name));
  if (before.some((old) => (old.visibility ?? "public") === drawn.visibility) || drawn.visibility === "public")
    return false;
  // Where the code has no word for it, the sign is its author's own reading.
  return !VISIBILITY_WORD.test(code.readText(own.path) ?? "");
}

/** Whether the code states another type or other parameters than are drawn. */
export async function isGainsaid({ code }: Case, own: MemberFacts, drawn: Member, reading: Reading): Promise<boolean> {
  if (await differenceOf(code, drawn, { ...reading, members: [] }, own, new Set())) return true;
  const given = drawn.parameters?.length === own.parameters?.length ? (drawn.parameters ?? []) : [];
  const isOther = given.some(({ name = "", type }, at) =>
    readingsOf({ name, type, kind: "field" }).every((each) => areOtherNames(each.type, own.parameters?.[at]?.type)),
  );
  return isOther || (own.kind !== "constructor" && areOtherNames(reading.type, own.type));
}

/** Whether these drawn types name one that the code has lost, as they can where the code says only `array`. */
export async function namesLostType(current: Case, own: MemberFacts, types: (string | undefined)[]): Promise<boolean> {
  const wordsIn = (texts: (string | undefined)[]): string[] =>
    texts.join(" ").match(new RegExp(IDENTIFIER, "gu")) ?? [];
  const stated = new Set(wordsIn([own.type, ...(own.parameters ?? []).map(({ type }) => type)]).map(fold));
  for (const word of wordsIn(types).filter((each) => /^\p{Lu}/u.test(each) && !stated.has(fold(each)))) {
    const box = current.diagram.entities.find(({ id }) => id === word);
    const answer = box ? current.answers.get(box.qualified) : await answerForWord(current, "word", word);
    if (answer?.is === "absent" && answer.removedIn) return true;
  }
  return false;
}
