import { posix } from "node:path";
import { type Located, memo, type ReadFile, type SchemaProject, type SourceValue } from "../../../core/index.js";
import { within } from "./values.js";

/** What a file declares at the top and in its types, by name. */
function declarationsOf(file: ReadFile): Map<string, Located[]> {
  const found = new Map<string, Located[]>();
  for (const value of within(file.body, ({ kind }) => kind === "type"))
    if (value.kind === "type" || value.kind === "function" || (value.kind === "variable" && value.value))
      found.set(value.name, [...(found.get(value.name) ?? []), { value, file }]);
  return found;
}

/**
 * For Go, Java, Kotlin and C#, where a constant or a function needs no qualifier in its own type, in its package or
 * after a static import. A name that two of those declare is not followed.
 */
export function withScopes(project: SchemaProject): SchemaProject {
  const { code } = project;
  const declared = memo(declarationsOf);
  const textOf = memo((path: string) => code.readText(path) ?? "");

  async function search(paths: readonly string[], name: string, isTop: boolean): Promise<Located[]> {
    const files = await project.read(paths.filter((path) => !path.endsWith("_test.go") && textOf(path).includes(name)));
    const isReached = (value: SourceValue, { body }: ReadFile): boolean => !isTop || body.includes(value);
    return files.flatMap((file) => declared(file).get(name) ?? []).filter(({ value, file }) => isReached(value, file));
  }

  async function candidates(name: string, from: ReadFile): Promise<Located[]> {
    const [head = "", member, ...more] = name.split(".");
    if (more.length > 0) return [];
    const own = member ? [] : (declared(from).get(name) ?? []);
    if (own.length > 0) return own;
    const folder = posix.dirname(from.path);
    const siblings = code.filesIn(folder).map((each) => posix.join(folder, each));
    const hasPackageScope = /\.(?:go|kt)$/.test(from.path) && !member;
    const isAlike = (path: string): boolean => posix.extname(path) === posix.extname(from.path);
    const found = hasPackageScope ? await search(siblings.filter(isAlike), name, true) : [];
    for (const each of found.length > 0 ? [] : (from.facts.imports ?? [])) {
      const named = each.names?.find(({ local }) => local === head);
      if (member ? named?.imported !== "*" : !named && !each.isWildcard) continue;
      const target = await code.resolveImport(each, from);
      if (target.kind !== "files") continue;
      // A package's import brings in no member of its types.
      const isOfType = target.paths.length === 1 && each.specifier.split(".").some((part) => /^\p{Lu}/u.test(part));
      found.push(...(await search(target.paths, member ?? named?.imported ?? name, !isOfType)));
    }
    return [...new Set(found)];
  }

  const answersIn = memo((from: ReadFile) =>
    memo(async (name: string) => {
      const direct = await project.lookUp(name, from);
      const [only, rival] = direct ? [direct] : await candidates(name, from);
      return rival ? undefined : only;
    }),
  );
  return { ...project, lookUp: (name, from) => answersIn(from)(name) };
}
