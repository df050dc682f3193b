import { posix } from "node:path";
import {
  type Answer,
  callIn,
  type Codebase,
  type CodeFile,
  type CodeType,
  type Entity,
  fold,
  found,
  type Inquiry,
  isTestCode,
  type ParsedFile,
  type Target,
  unknown,
} from "../../../core/index.js";
import { type Candidates, choose, sharedMembers } from "./choose.js";
import { type Answers, namesOf } from "./inquiry.js";
import { asType, filesAsTypes } from "./modules.js";
import { isRole } from "./outsiders.js";

const NOT_CODE = new Set(["actor", "database", "queue"]);

/** Ties participants to types or files. None is ever missing: most stand for people, machines and libraries. */
export async function resolveParticipants(all: readonly Entity[], inquiry: Inquiry): Promise<Answers> {
  const { code, path, typeNames, places } = inquiry;
  const isBound = (entity: Entity): boolean => typeNames.has(entity) || places.has(entity);
  const entities = all.filter((entity) => !NOT_CODE.has(entity.kind) || isBound(entity));
  const chosen = await choose(code, await Promise.all(entities.map((entity) => candidatesFor(inquiry, entity))), path);

  async function answerFor({ entity, name, types: [first, ...others], drawn }: Candidates): Promise<Answer<Target>> {
    if (!first) return unknown("unbound");
    const target = { is: "types", types: [first, ...others] } as const;
    const { kind, members, mentions } = first.facts;
    const isProven =
      isBound(entity) ||
      entity.label.includes(posix.basename(first.location.path)) ||
      (await sharedMembers(code, first, drawn)) > 0 ||
      (kind === "module" && drawn.some((call) => mentions?.includes(call)));
    if (isProven) return found(target);
    // A file may be named after what it talks to, and an id after what the label describes.
    const isNamedAside = kind === "module" || !fold(entity.label).includes(fold(name));
    const isUsed = chosen.some(
      (other) => other.entity !== entity && other.types.some(({ facts }) => facts.mentions?.includes(first.name)),
    );
    const isRecord = members.length > 0 && members.every((member) => member.kind !== "method");
    if ((isNamedAside && !isUsed) || (isRole(name) && (!isUsed || isRecord))) return unknown("guessed");
    return found(target, isNamedAside || isRole(name) || (!isUsed && first.name !== name) ? "weak" : "exact");
  }
  return new Map(await Promise.all(chosen.map(async (each) => [each.entity, await answerFor(each)] as const)));
}

async function candidatesFor(inquiry: Inquiry, entity: Entity): Promise<Candidates> {
  const { code, diagram, path, places, typeNames } = inquiry;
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
      namesOf(inquiry, entity).some((name) => fold(name) === fold(type.name)),
    );
    const module = asType(entity.id, [own], true);
    return { entity, name: types[0]?.name ?? entity.id, types: types.length > 0 ? types : [module], drawn };
  }
  // `jobs/handler.rs` is no other folder's `handler.rs`.
  const ending = /^[\w.-]+(?:\/[\w.-]+)+\.\w+$/.test(entity.label) ? entity.label : "";
  const isUsable = ({ location }: CodeType): boolean =>
    typeNames.has(entity) || (!isTestCode(location.path, path) && location.path.endsWith(ending));
  // An alias such as `C` or `DB` is only an abbreviation.
  const names = namesOf(inquiry, entity).filter(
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
