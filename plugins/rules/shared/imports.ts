import {
  type CodeFile,
  type Codebase,
  isTestCode,
  type Location,
  type Match,
  type ParsedFile,
  type RuleContext,
  weakMemo,
} from "../../../core/index.js";

export type Bound = Extract<Match, { status: "bound" }>;

export interface ImportGraph {
  components: Bound[];
  /** The first import from one component's code into another's. */
  edges: Map<Bound, Map<Bound, Location>>;
  /** The parsed files of each. A file that two components hold belongs to the smaller. */
  files: Map<Bound, ParsedFile[]>;
}

/** Which of a diagram's bound components import which. */
export const importGraph = weakMemo(build);

async function build({ matches, code, source }: RuleContext): Promise<ImportGraph> {
  const components = [...matches.values()].filter((match) => match.status === "bound");
  const graph: ImportGraph = { components, edges: new Map(), files: new Map() };
  const owners = new Map(
    components
      .toSorted((a, b) => b.files.length - a.files.length)
      .flatMap((owner) => owner.files.map(({ path }) => [path, owner])),
  );
  for (const component of components.length > 1 ? components : []) {
    const own = component.files.filter(({ path }) => owners.get(path) === component);
    // Tests may import anything, unless they are what is drawn.
    const main = own.filter(({ path }) => !isTestCode(path, source.path));
    const files = await code.factsOf(main.length > 0 ? main : own);
    const edges = new Map<Bound, Location>();
    for (const file of files) {
      for (const imported of file.facts.imports ?? []) {
        const target = await code.resolveImport(imported, file);
        const paths = target.kind === "files" ? target.paths : [];
        const reached = new Set(paths.map((path) => owners.get(path)));
        const fresh = paths.filter((path) => ![component, undefined, ...edges.keys()].includes(owners.get(path)));
        // A namespace may span several components, and importing it uses only those whose names are written.
        for (const path of reached.size > 1 && fresh.length > 0 ? await usedBy(code, file, fresh) : fresh) {
          const owner = owners.get(path);
          if (owner && !edges.has(owner)) edges.set(owner, { path: file.path, line: imported.line });
        }
      }
    }
    graph.edges.set(component, edges);
    graph.files.set(component, files);
  }
  return graph;
}

async function usedBy(code: Codebase, user: ParsedFile, paths: readonly string[]): Promise<string[]> {
  const words = wordsIn([user]);
  const files = await code.factsOf(paths.flatMap((path): CodeFile | [] => code.fileAt(path) ?? []));
  return files
    .filter(({ facts }) => [...facts.types, ...(facts.members ?? [])].some(({ name }) => words.has(name)))
    .map(({ path }) => path);
}

export function wordsIn(files: readonly ParsedFile[]): Set<string> {
  return new Set(files.flatMap(({ facts }) => [facts, ...facts.types].flatMap(({ mentions }) => mentions ?? [])));
}
