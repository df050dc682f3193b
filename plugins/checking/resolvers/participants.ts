import {
  callIn,
  type Codebase,
  type CodeFile,
  type CodeType,
  type Entity,
  fold,
  isTestCode,
  type ParsedFile,
  type Match,
} from "../../../core/index.js";
import { type Candidates, choose, sharedMembers } from "./choose.js";
import { asType, filesAsTypes } from "./modules.js";
import { namesOf, type Question } from "./question.js";

const NOT_CODE = new Set(["actor", "database", "queue"]);
/** Words for a role in a story. A type that happens to be called so is not meant unless it plays the part. */
const ROLES = new Set(
  `client server user caller app application system service api browser frontend backend ui web db database cache storage
  store queue worker host agent model tool provider consumer producer main config admin customer device network`.split(
    /\s+/,
  ),
);

export async function matchParticipants(question: Question): Promise<Match[]> {
  const { code, path, typeNames, places } = question;
  const isBound = (entity: Entity): boolean => typeNames.has(entity) || places.has(entity);
  const entities = question.entities.filter((entity) => !NOT_CODE.has(entity.kind) || isBound(entity));
  const chosen = await choose(code, await Promise.all(entities.map((entity) => candidatesFor(question, entity))), path);
  return Promise.all(
    chosen.map(async ({ entity, name, types: [first, ...others], drawn }): Promise<Match> => {
      if (!first) return { status: "unverified", entity };
      const isProven = isBound(entity) || (await sharedMembers(code, first, drawn)) > 0;
      const isUsed = chosen.some(
        (other) => other.entity !== entity && other.types.some(({ facts }) => facts.mentions?.includes(first.name)),
      );
      const isRecord = first.facts.members.length > 0 && first.facts.members.every(({ kind }) => kind !== "method");
      if (!isProven && ROLES.has(fold(name)) && (!isUsed || isRecord)) return { status: "unverified", entity };
      const isWeak = (!isProven && !isUsed && first.name !== name) || first.file.language.tier === "experimental";
      return { status: "declared", entity, types: [first, ...others], ...(isWeak && { atMost: "warning" }) };
    }),
  );
}

async function candidatesFor(question: Question, entity: Entity): Promise<Candidates> {
  const { code, diagram, path, places, typeNames } = question;
  const drawn = [
    ...new Set(
      diagram.messages.flatMap(
        ({ to, isReply, label }) => (to === entity.qualified && !isReply && callIn(label)) || [],
      ),
    ),
  ];
  const [file, ...files] = await withKin(code, places.get(entity) ?? [], entity);
  if (file) return { entity, name: entity.id, types: [asType(entity.id, [file, ...files], true)], drawn };
  const [own] = await code.factsOf(typeNames.has(entity) ? [] : filesNamedIn(code, entity.label));
  if (own) {
    const types = (await code.typesIn([own])).filter((type) =>
      namesOf(question, entity).some((name) => fold(name) === fold(type.name)),
    );
    const module = asType(entity.id, [own], true);
    return { entity, name: types[0]?.name ?? entity.id, types: types.length > 0 ? types : [module], drawn };
  }
  const isUsable = ({ location }: CodeType): boolean => typeNames.has(entity) || !isTestCode(location.path, path);
  // An alias such as `C` or `DB` is only an abbreviation.
  const names = namesOf(question, entity).filter(
    (name) => name !== entity.id || name === entity.label || name.length > 3 || typeNames.has(entity),
  );
  for (const name of names) {
    const types = (await code.typesNamed(name)).filter(isUsable);
    if (types.length > 0) return { entity, name, types, drawn };
  }
  // `store.ts` reads as a qualified name, so the label is tried as it is written too.
  for (const name of new Set([entity.label.replace(/^.*\/|\n.*/gs, ""), ...names])) {
    const modules = (await filesAsTypes(code, name))
      .filter(isUsable)
      .map((module) => asType(name, [module.file], true));
    const types = modules.filter(({ facts }) => facts.members.some(({ kind }) => kind === "method"));
    if (types.length > 0) return { entity, name, types, drawn };
  }
  return { entity, name: entity.id, types: [], drawn };
}

/** `Validator (app/validation.py)` says where it is. */
function filesNamedIn(code: Codebase, label: string): CodeFile[] {
  const paths = label.match(/[\w.-]+(?:\/[\w.-]+)+/g) ?? [];
  return paths.length === 1
    ? paths
        .flatMap((path) => code.fileAt(path) ?? [])
        .filter(({ language }) => !language.isSchema && language.tier !== "generic")
    : [];
}

/** A type that is bound by its file may have methods in other files, and inherit more. */
async function withKin(code: Codebase, files: readonly CodeFile[], { id, label }: Entity): Promise<ParsedFile[]> {
  const own = await code.factsOf(files);
  const names = [id, label].map((name) => fold(name.replace(/.*\./, "")));
  const types = (await code.typesIn(own)).filter(({ name }) => names.includes(fold(name)));
  const ancestors = (await Promise.all(types.map(code.ancestryOf))).flatMap((each) => each.ancestors);
  return [...new Set([...own, ...[...types, ...ancestors].flatMap(({ parts }) => parts.map(({ file }) => file))])];
}
