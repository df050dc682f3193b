import {
  type Codebase,
  type CodeType,
  type Entity,
  fold,
  type Match,
  type Missing,
  simpleName,
} from "../../../core/index.js";
import { explainAbsence, overlooked } from "./absence.js";
import { type Candidates, choose, sharedMembers } from "./choose.js";
import { filesAsTypes } from "./modules.js";
import { drawnPackage, fitToPackage, isFolderOf } from "./packages.js";
import { namesOf, type Question } from "./question.js";
import { strangerTest } from "./strangers.js";
import { findSuccessors } from "./successors.js";

/** A class diagram may also hold objects, actors, components and mere dots. */
const TYPE_KINDS = new Set(
  "class interface enum abstract annotation entity exception struct protocol record dataclass metaclass".split(" "),
);
/** Nobody expects these in the code. */
const OUTSIDERS =
  /^(?:external|ext|actor|library|lib|framework|third.?party|3rd.?party|future|planned|proposed|todo|concept(?:ual)?|generated)$/i;

export async function matchClasses(
  question: Question,
  spellingsOf = (name: string): string[] => [name],
): Promise<Match[]> {
  const { code, path } = question;
  const areFamilies = await Promise.all(question.entities.map((entity) => isFamily(question, entity)));
  const entities = question.entities.filter(({ kind }, index) => TYPE_KINDS.has(kind) && !areFamilies[index]);
  const named = await Promise.all(entities.map((entity) => candidatesFor(question, entity, spellingsOf)));
  const { found, holders } = await overlooked(question, named);
  const placed = await Promise.all(found.map((each) => withinDrawnPackage(question, each, found)));
  const chosen = await choose(code, placed, path);
  const judge = strangerTest(question, chosen);
  const neighbours = chosen.flatMap(({ types }) => types);

  const matches = await Promise.all(
    chosen.map(async (candidates, index): Promise<Match> => {
      const { entity } = candidates;
      const verdict = await judge(candidates);
      if (verdict === "external") return { status: "external", entity, files: [] };
      const [first, ...others] = verdict;
      if (first) return { status: "declared", entity, types: [first, ...others], ...weakness([first]) };
      const absence = await explainAbsence(question, candidates, holders, neighbours);
      if (absence) return absence;
      if (!isExpected(question, entity, chosen)) return { status: "unverified", entity };
      // A variant that holds data is often drawn as a type of its own.
      const isVariant = neighbours.some(
        ({ facts }) =>
          facts.kind === "enum" && facts.members.some(({ name }) => namesOf(question, entity).includes(name)),
      );
      if (isVariant) return { status: "unverified", entity };
      const stranger = (candidates.types[0] ?? found[index]?.types[0])?.location;
      return { status: "missing", entity, stranger, ...weakness(neighbours, question) };
    }),
  );
  const missing = matches.filter((each): each is Missing => each.status === "missing");
  await findSuccessors(question, missing, matches);
  return matches;
}

/** One box for several types, as in `Lock / Unlock`. Which of them a claim is about cannot be told. */
async function isFamily({ code, typeNames }: Question, entity: Entity): Promise<boolean> {
  const names = entity.label.split(/\s*(?:[\n/,]|(?<=\p{Ll})_(?=\p{Lu}))\s*/u);
  if (names.length < 2 || typeNames.has(entity) || (await code.typesNamed(entity.label)).length > 0) return false;
  const types = await Promise.all(
    names.map(async (name) => (await code.typesNamed(name)).filter((type) => type.name === name)),
  );
  // `Outer_Inner` is one type.
  return (
    types.every(({ length }) => length > 0) && !types.flat().some(({ facts }) => names.includes(facts.outer ?? ""))
  );
}

async function candidatesFor(
  question: Question,
  entity: Entity,
  spellingsOf: (name: string) => string[],
): Promise<Candidates> {
  const place = question.places.get(entity);
  const code = place ? question.code.within((path) => place.some((file) => file.path === path)) : question.code;
  const names = namesOf(question, entity);
  const drawn = entity.members.map(({ name }) => name).filter((name) => !names.some((own) => fold(own) === fold(name)));
  const name = names.find((each) => simpleName(each)) ?? entity.id;
  // It is drawn as a library's on purpose, and a type of ours may share its name.
  if (entity.stereotypes.includes("external") && drawn.length === 0) return { entity, name, types: [], drawn };
  for (const written of names) {
    const found = await bestSpelling(code, spellingsOf(written), drawn);
    if (found) return { entity, ...found, drawn };
  }
  // A file's name alone is no evidence: it must declare some of what is drawn.
  const types: CodeType[] = [];
  for (const file of drawn.length > 0
    ? (await Promise.all(names.map((each) => filesAsTypes(code, each)))).flat()
    : []) {
    if ((await sharedMembers(code, file, drawn)) > 0) types.push(file);
  }
  return { entity, name, types, drawn };
}

/** Of the spellings that some type has, the one with most of the drawn members, and then the first. */
async function bestSpelling(
  code: Codebase,
  spellings: readonly string[],
  drawn: readonly string[],
): Promise<Pick<Candidates, "name" | "types"> | undefined> {
  const all = await Promise.all(spellings.map(async (name) => ({ name, types: await code.typesNamed(name) })));
  const found = all.filter(({ types }) => types.length > 0);
  if (found.length < 2) return found[0];
  const shares = await Promise.all(
    found.map(async ({ types }) =>
      Math.max(...(await Promise.all(types.map((type) => sharedMembers(code, type, drawn))))),
    ),
  );
  return found[shares.indexOf(Math.max(...shares))];
}

/** A drawn package that exists in the code is a filter. */
async function withinDrawnPackage(
  { diagram, code, typeNames }: Question,
  candidates: Candidates,
  all: readonly Candidates[],
): Promise<Candidates> {
  const { entity, types, drawn } = candidates;
  const wanted = drawnPackage(diagram, entity, typeNames.get(entity));
  const inside = [2, 1]
    .map((fit) => types.filter((type) => fitToPackage(type, wanted) === fit))
    .find((some) => some.length > 0);
  if (inside || types.length === 0 || !wanted) return { ...candidates, types: inside ?? types };
  const siblings = all.filter((other) => other !== candidates && other.entity.group === entity.group);
  const isLivedIn =
    entity.group !== undefined && siblings.some((other) => other.types.some((type) => fitToPackage(type, wanted) > 0));
  if (!isLivedIn && !isFolderOf(code, wanted)) return candidates;
  // People also group by layer or by topic, under a heading such as "Domain" that happens to be a folder too.
  const heading = diagram.groups.find(({ qualified }) => qualified === entity.group);
  const isHeading = heading !== undefined && !heading.group && !/^[a-z][\w.]*$/.test(heading.label);
  const shares = await Promise.all(types.map((type) => sharedMembers(code, type, drawn)));
  return {
    ...candidates,
    types: types.filter((_, index) => (drawn.length > 0 ? (shares[index] ?? 0) * 2 >= drawn.length : isHeading)),
  };
}

/** Whether the diagram says that this type is in the code. */
function isExpected({ diagram, code, typeNames }: Question, entity: Entity, all: readonly Candidates[]): boolean {
  if (typeNames.has(entity)) return true;
  if (entity.stereotypes.some((each) => OUTSIDERS.test(each))) return false;
  const isName = simpleName(entity.label) !== undefined || /^(?:\p{Lu}[\p{L}\p{N}]* ?){1,4}$/u.test(entity.label);
  if (!isName && entity.members.length === 0) return false;
  // `java.util.List`, in a diagram whose own types are elsewhere.
  const root = /^\/[^/]+\//.exec(drawnPackage(diagram, entity))?.[0];
  const found = all.filter(({ types }) => types.length > 0);
  const isOurs = (): boolean =>
    !root || isFolderOf(code, root) || found.some((other) => drawnPackage(diagram, other.entity).startsWith(root));
  const isWrittenIn =
    !entity.isDeclared || entity.group === undefined || /^\/(?:std|java|javax|system)\//.test(root ?? "");
  return found.length === 0 || !isWrittenIn || isOurs();
}

/** Where the parser is known to miss forms, or there is none, a miss is only a warning. */
function weakness(types: readonly CodeType[], question?: Question): { atMost?: "warning" } {
  const files =
    types.length > 0
      ? types.map(({ file }) => file)
      : (question?.code.files.filter(({ language }) => !language.isSchema) ?? []);
  const weak = files.filter(({ language }) => (language.tier ?? "reliable") !== "reliable");
  return weak.length * 2 >= files.length ? { atMost: "warning" } : {};
}
