import {
  type CodeType,
  fold,
  groupBy,
  isTestCode,
  likeness,
  type Match,
  type Missing,
  nameOf,
} from "../../../core/index.js";
import { isOlder, renamedInGit } from "./history.js";
import { folderOf, moduleOf } from "./modules.js";
import type { Question } from "./question.js";

/** The search is for a hint, so it parses only so much. */
const MAX_SIMILAR_NAMES = 8;
const MAX_NEARBY_FILES = 200;
const MAX_HOLDERS = 20;
const MAX_SOUGHT = 50;
const ALIKE = 0.6;
/** So many types have these that sharing them shows nothing. */
const COMMONPLACE =
  /^(?:id|name|type|status|version|description|(?:created|updated|deleted)(?:at|on|by)?|tostring|equals|hashcode|handle|execute|run)$/;

interface Evidence {
  type: CodeType;
  score: number;
  isSure: boolean;
}

/** Gives each missing type its likely new name, from spelling, shared members, arrows and git's history. */
export async function findSuccessors(
  question: Question,
  missing: readonly Missing[],
  matches: readonly Match[],
): Promise<void> {
  const { code, diagram } = question;
  if (missing.length === 0 || missing.length > MAX_SOUGHT) return;
  const drawn = new Set(diagram.entities.map((entity) => fold(nameOf(entity))));
  const resolved = new Map(
    matches.flatMap((each) => (each.status === "declared" ? [[each.entity.qualified, each.types[0]] as const] : [])),
  );
  const folders = new Set(Array.from(resolved.values(), ({ location }) => folderOf(location)));
  const modules = new Set(Array.from(resolved.values(), ({ location }) => moduleOf(code, location.path)));
  const nearby = await code.typesIn(
    code.files.filter((file) => folders.has(folderOf(file))).slice(0, MAX_NEARBY_FILES),
  );
  const names = (await code.likelyTypeNames()).filter((name) => !drawn.has(fold(name)));
  const holding = await code.filesHolding(
    missing.flatMap(({ entity }) => entity.members.slice(0, 3).map(({ name }) => name)),
  );

  async function bestFor({ entity }: Missing): Promise<Evidence | undefined> {
    const name = nameOf(entity);
    const members = entity.members.map((member) => fold(member.name)).filter((member) => member !== fold(name));
    const similar = names
      .map((each) => ({ each, score: likeness(name, each) }))
      .filter(({ score }) => score >= ALIKE)
      .sort((a, b) => b.score - a.score);
    const rarest = entity.members
      .slice(0, 3)
      .map((member) => holding.get(member.name) ?? [])
      .filter(({ length }) => length > 0 && length <= MAX_HOLDERS);
    const formerly = resolved.size > 0 || matches.length < 3 ? await renamedInGit(question, name) : undefined;
    const named = [...(formerly ? [formerly] : []), ...similar.slice(0, MAX_SIMILAR_NAMES).map(({ each }) => each)];
    const pool = new Set([
      ...nearby,
      ...(await code.typesIn(rarest.flat())),
      ...(await Promise.all(named.map((each) => code.typesNamed(each)))).flat(),
    ]);
    const ties = diagram.relations.filter(({ from, to }) => from === entity.qualified || to === entity.qualified);

    const ranked: Evidence[] = [];
    for (const type of pool) {
      if (
        drawn.has(fold(type.name)) ||
        (isTestCode(type.location.path, question.path) && type.name !== formerly) ||
        (modules.size > 0 && !modules.has(moduleOf(code, type.location.path)) && type.name !== formerly)
      )
        continue;
      const own = new Set(
        type.parts.flatMap(({ facts }) =>
          facts.members.filter(({ kind }) => kind !== "constructor").map((member) => fold(member.name)),
        ),
      );
      const shared = members.filter((member) => own.has(member)).length;
      const telling = members.filter((member) => own.has(member) && !COMMONPLACE.test(member)).length;
      const share = shared / Math.max(members.length, 1);
      const backed = ties.filter(({ from, to }) => {
        const [user, used] = from === entity.qualified ? [type, resolved.get(to)] : [resolved.get(from), type];
        return used && user?.parts.some(({ facts }) => facts.mentions?.includes(used.name));
      }).length;
      const spelling = likeness(name, type.name);
      const isAlike = spelling >= ALIKE;
      const isTied = backed > 0 && backed === ties.length;
      const hasItsMembers =
        share >= 0.75 &&
        (telling >= 3 || (shared >= 2 && telling > 0 && (shared * 3 >= own.size * 2 || isTied)) || isAlike);
      const isSure =
        type.name === formerly || hasItsMembers || (isAlike && isTied && (members.length === 0 || share >= 0.5));
      const isLikely =
        (isAlike && (members.length === 0 || shared > 0 || spelling >= 0.7)) ||
        (share >= 0.5 && (shared >= 2 || isTied)) ||
        (isTied && backed > 1 && members.length === 0);
      if (isSure || isLikely)
        ranked.push({
          type,
          isSure,
          score: Number(type.name === formerly) * 4 + 2 * share + spelling + backed / Math.max(ties.length, 1),
        });
    }
    const [best, second] = ranked.sort((a, b) => Number(b.isSure) - Number(a.isSure) || b.score - a.score);
    const isClear = best?.isSure && !(second?.isSure && best.score - second.score < 0.3);
    return best && { ...best, isSure: Boolean(isClear) && !(await isOlder(question, best.type.name, name)) };
  }

  const found = await Promise.all(missing.map(async (match) => ({ match, best: await bestFor(match) })));
  // Two types cannot both have become one.
  for (const [type, rivals] of groupBy(found, ({ best }) => best?.type)) {
    for (const { match, best } of type ? rivals : []) {
      const isAlone = rivals.filter((rival) => rival.best?.isSure).length === 1;
      if (best)
        match.successor = { name: best.type.name, location: best.type.location, isSure: best.isSure && isAlone };
    }
  }
}
