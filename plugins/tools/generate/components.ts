import { posix } from "node:path";
import {
  type Codebase,
  type CodeFile,
  directive,
  groupBy,
  importsBetween,
  isTestCode,
  matcherFor,
  newEntity,
  NOWHERE,
} from "../../../core/index.js";
import type { Request } from "./request.js";
import { type Node, nodesNamed, type Survey } from "./graph.js";

/** An overview with more boxes than this is no overview, unless the code has no coarser division. */
const ENOUGH = 14;
/** With fewer boxes than this it says nothing, so a flat folder of some size is drawn as its files. */
const TOO_FEW = 3;
const FLAT_FILES = 8;
/** They import all their neighbours only to pass them on. */
const ENTRY_FILE = /(?:^|\/)(?:index|__init__|mod)\.\w+$/;
/** Folders that only hold the real parts. */
const SHELF = /(?:^|\/)(?:src|source|lib|libs|packages|apps|modules|services|crates|internal|pkg|main|java|kotlin)$/;

interface Part {
  /** Or the path of its one file. */
  folder: string;
  files: CodeFile[];
  /** It is only the files that lie in the folder itself. */
  isLoose?: boolean;
  /** The program that it belongs to, where there are several. */
  place?: string;
}

export async function surveyComponents(code: Codebase, { scope, focus, caps }: Request): Promise<Survey> {
  const all = code.files.filter(({ language }) => !language.isSchema);
  const main = all.filter(({ path }) => !isTestCode(path, `${scope}/`));
  const whole = { folder: code.fileAt(scope) ? posix.dirname(scope) : scope, files: main.length > 0 ? main : all };
  const coarse = divide(whole, Math.min(ENOUGH, caps.entities));
  let survey = await surveyOf(code, coarse, all);
  if (survey.edges.length === 0) {
    // They are separate programs, such as a server and its page, so the design lies inside the larger ones.
    const large = coarse.filter(({ files, isLoose }) => !isLoose && files.length * 5 > whole.files.length);
    const placeOf = ({ folder }: Part): string =>
      folder.slice(whole.folder === "." ? 0 : whole.folder.length + 1).replace(/\/.*/, "");
    const inner = large.flatMap((program) =>
      divide(program, caps.entities / large.length).map((part) => ({ ...part, place: placeOf(program) })),
    );
    const finer = await surveyOf(code, inner, all);
    if (finer.edges.length > 0) survey = finer;
  }
  if (survey.nodes.length < TOO_FEW) {
    const finer = await surveyOf(code, coarse.flatMap(modulesOf), all);
    if (finer.edges.length > survey.edges.length) survey = finer;
  }
  return { ...survey, centre: focus === undefined ? undefined : nodesNamed(survey.nodes, focus) };
}

async function surveyOf(code: Codebase, folders: readonly Part[], all: readonly CodeFile[]): Promise<Survey> {
  const labels = labelsOf(folders);
  const parts = folders.map((part, index) => {
    const glob = part.isLoose ? posix.join(part.folder, "*.*") : part.folder;
    const label = labels[index] ?? "";
    const id = label.replace(/[^\p{L}\p{Nd}]+/gu, "_");
    const isInside = matcherFor([glob]);
    const node: Node = {
      name: label,
      place: part.place,
      entity: newEntity({ id, label, qualified: glob, kind: "component", range: NOWHERE }),
    };
    return { node, glob, isLoose: part.isLoose, files: all.filter(({ path }) => isInside(path)) };
  });
  const graph = await importsBetween(code, parts);
  const edges = [...graph.edges].flatMap(([from, targets]) =>
    Array.from(targets.keys(), (to) => ({ from: from.node, to: to.node, kind: "dependency" as const })),
  );
  // Scripts and config files lie about in most projects, and are no part of the design.
  const nodes = parts
    .filter(
      ({ node, isLoose }) =>
        !isLoose || parts.length === 1 || edges.some(({ from, to }) => from === node || to === node),
    )
    .map(({ node }) => node);
  return {
    nodes,
    edges,
    directivesFor(drawn) {
      const isDrawn = (node: Node): boolean => drawn.nodes.includes(node);
      const leftOut = edges.filter((edge) => isDrawn(edge.from) && isDrawn(edge.to) && !drawn.edges.includes(edge));
      return [
        ...parts.filter(({ node }) => isDrawn(node)).map(({ node, glob }) => directive("bind", node.entity.id, glob)),
        ...leftOut.map(({ from, to }) => directive("ignore", from.entity.id, "->", to.entity.id)),
      ];
    },
  };
}

/** Opens the folders that hold most of the code, or only other parts, for as long as the picture stays small. */
function divide(whole: Part, most: number): Part[] {
  let parts = whole.files.length > 0 ? [whole] : [];
  const closed = new Set<Part>();
  for (;;) {
    const isWorthOpening = (part: Part): boolean =>
      !part.isLoose && !closed.has(part) && (part.files.length * 2 > whole.files.length || SHELF.test(part.folder));
    const [next] = parts.filter(isWorthOpening).sort((a, b) => b.files.length - a.files.length);
    if (!next) return parts;
    const inside = partsOf(next);
    const isTooMany =
      parts.filter(({ isLoose }) => !isLoose).length > 2 &&
      parts.length + inside.length - 1 > most &&
      next.files.length * 10 < whole.files.length * 8;
    if (isTooMany || inside.every(({ isLoose }) => isLoose)) closed.add(next);
    else parts = parts.flatMap((part) => (part === next ? inside : [part]));
  }
}

function partsOf({ folder, files }: Part): Part[] {
  const prefix = folder === "." ? "" : `${folder}/`;
  const byChild = groupBy(files, ({ path }) => /^[^/]+(?=\/)/.exec(path.slice(prefix.length))?.[0]);
  return Array.from(byChild, ([child, own]) => ({
    folder: child ? prefix + child : folder,
    files: own,
    isLoose: !child,
  }));
}

function modulesOf(part: Part): Part[] {
  const isFlat = part.files.length >= FLAT_FILES && part.files.every(({ path }) => posix.dirname(path) === part.folder);
  return isFlat
    ? part.files.filter(({ path }) => !ENTRY_FILE.test(path)).map((file) => ({ folder: file.path, files: [file] }))
    : [part];
}

/** Each folder's name, with as much of its path as tells it apart. */
function labelsOf(parts: readonly Part[]): string[] {
  const paths = parts.map(({ folder }) => (folder === "." ? ["(root)"] : folder.split("/")));
  return paths.map((path) => {
    const tail = (each: string[], length: number): string => each.slice(-length).join("/");
    let length = 1;
    const isVague = (): boolean =>
      paths.some((other) => other !== path && tail(other, length).toLowerCase() === tail(path, length).toLowerCase());
    while (length < path.length && isVague()) length += 1;
    return tail(path, length);
  });
}
