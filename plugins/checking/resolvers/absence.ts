import { type CodeFile, type CodeType, type Match, type ParsedFile, sharedFolders } from "../../../core/index.js";
import type { Candidates } from "./choose.js";
import type { Question } from "./question.js";

/** A name that this many files use and none declares is a library's, and the nearest of them will show it. */
const MAX_WITNESSES = 60;

/**
 * Declarations are found by a quick guess at what each file declares. Before a name is called missing, the files that
 * hold it at all are parsed.
 */
export async function overlooked(
  { code, path }: Question,
  all: readonly Candidates[],
): Promise<{ found: Candidates[]; holders: Map<string, ParsedFile[]> }> {
  const lacking = all.filter(({ types }) => types.length === 0);
  const holding = await code.filesHolding(lacking.map(({ name }) => name));
  const nearest = (files: CodeFile[]): CodeFile[] =>
    files
      .filter(({ language }) => !language.isSchema)
      .sort((a, b) => sharedFolders(b.path, path) - sharedFolders(a.path, path))
      .slice(0, MAX_WITNESSES);
  const holders = new Map(
    await Promise.all(
      Array.from(holding, async ([name, files]) => [name, await code.factsOf(nearest(files))] as const),
    ),
  );
  const found = all.map(async (candidates) => {
    const { name, types, entity } = candidates;
    if (types.length > 0 || entity.stereotypes.includes("external")) return candidates;
    const declaring = (holders.get(name) ?? []).filter(({ facts }) => facts.types.some((type) => type.name === name));
    return { ...candidates, types: (await code.typesIn(declaring)).filter((type) => type.name === name) };
  });
  return { found: await Promise.all(found), holders };
}

/** Why a name that no type has may be no drift. Nothing if there is no such reason. */
export async function explainAbsence(
  { code }: Question,
  { entity, name }: Candidates,
  holders: ReadonlyMap<string, ParsedFile[]>,
  neighbours: readonly CodeType[],
): Promise<Match | undefined> {
  const files = holders.get(name) ?? [];
  // A component, a singleton or a table of constants is often drawn as a class.
  const values = files.filter(({ facts, language }) =>
    language.tier === "generic"
      ? facts.mentions?.includes(name)
      : facts.members?.some((member) => member.name === name),
  );
  if (values.length > 0) return { status: "mentioned", entity, files: values };
  if (await code.isBuiltIn(name)) return { status: "external", entity, files: [] };

  let isDoubtful = code.scan().isTruncated || neighbours.some(({ facts }) => facts.typeParameters?.includes(name));
  // A diagram speaks of the code around its other types, and a far module may well import a stranger of this name.
  const nearness = (file: CodeFile): number =>
    Math.max(0, ...neighbours.map(({ location }) => sharedFolders(location.path, file.path)));
  for (const file of files.toSorted((a, b) => nearness(b) - nearness(a))) {
    const use = await useIn({ code }, file, name);
    if (use === "external") return { status: "external", entity, files: [file] };
    isDoubtful ||= use === "untraced" || file.facts.hasErrors === true;
  }
  return isDoubtful ? { status: "unverified", entity } : undefined;
}

/** Whether a file gets the name from a library, or from somewhere that we cannot read. */
async function useIn(
  { code }: Pick<Question, "code">,
  file: ParsedFile,
  name: string,
): Promise<"external" | "untraced" | undefined> {
  const { imports = [], types, mentions = [] } = file.facts;
  const binding = imports.find(({ names }) =>
    names?.some(({ imported, local }) => imported === name || local === name),
  );
  if (binding) {
    const { kind } = await code.resolveImport(binding, file);
    if (kind !== "files") return kind === "external" ? "external" : kind === "unknown" ? "untraced" : undefined;
    const renamed = binding.names?.some(({ imported, local }) => local === name && imported !== name);
    const resolution = await code.resolveType(name, file);
    return resolution.kind === "external"
      ? "external"
      : renamed && resolution.kind === "declared"
        ? "untraced"
        : undefined;
  }
  const users = types.filter((type) => type.mentions?.includes(name));
  if (users.length === 0 && !mentions.includes(name)) return undefined;
  // `events.EventEmitter`, where `events` is a library.
  const text = code.readText(file.path) ?? "";
  const prefix =
    new RegExp(String.raw`((?:\w+(?:\.|::|\\))+)${name.replace(/[^\p{L}\p{N}_]/gu, "")}(?![\p{L}\p{N}_])`, "u").exec(
      text,
    )?.[1] ?? "";
  const written = prefix.replace(/::|\\/g, ".") + name;
  const isValue = /^(?:this|self)\./.test(written);
  return !isValue && (await code.resolveType(written, file, users[0])).kind === "external" ? "external" : undefined;
}
