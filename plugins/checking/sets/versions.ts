import { posix } from "node:path";
import { type DiagramModel, fold, isDiagramsError, lazy, memo, nameOf, weakMemo } from "../../../core/index.js";
import { blocksIn, fileTypeOf } from "../../../core/unstable.js";
import type { Edit } from "../history/edits.js";
import type { Case } from "../resolvers/resolve.js";
import type { DrawnSet } from "./set.js";
import { projectAt } from "./then.js";

/** A page's versions are read this many at a time, since each reading starts a process. */
const EDITS_AT_ONCE = 32;
/** Enough for a fence's mark, after its indent. */
const CLOSING_CHARS = 8;

interface Version {
  commit: string;
  diagram?: DiagramModel;
  before?: DiagramModel;
}

/**
 * The last commit in which the author drew more of a set, and so had the rest of it in view. A new title, a rename or
 * a removal is no such edit, and neither is one that is not committed.
 */
export async function lastDrawing(
  current: Case,
  set: DrawnSet,
): Promise<{ commit: string; keys: Set<string> } | undefined> {
  for (const batch of await versionsOf(current)) {
    for (const { commit, diagram, before } of await batch()) {
      if (!diagram) return undefined;
      const [keys, old] = [new Set(set.keysIn(diagram)), new Set(before && set.keysIn(before))];
      const gained = [...keys].filter((key) => !old.has(key)).length;
      if (gained > 0 && keys.size !== old.size) return { commit, keys };
    }
  }
  return undefined;
}

const versionsOf = weakMemo(async (current: Case): Promise<(() => Promise<Version[]>)[]> => {
  const { host, project, path, history } = current;
  const edits = (await history.past?.editsOf(path)) ?? [];
  const diagramIn = memo((text: string) => memo((extension: string) => counterpartIn(current, text, extension)));
  async function read(commit: string, file: string): Promise<DiagramModel | undefined> {
    const text = await projectAt(host)(project)(commit).textOf(file);
    return text === undefined ? undefined : diagramIn(text)(posix.extname(file));
  }
  const versionOf = async ({ commit, path: file, before }: Edit): Promise<Version> => {
    const [diagram, old] = await Promise.all([read(commit, file), before && read(`${commit}^`, before)]);
    return { commit, diagram, before: old || undefined };
  };
  return Array.from({ length: Math.ceil(edits.length / EDITS_AT_ONCE) }, (_, index) =>
    lazy(() => Promise.all(edits.slice(index * EDITS_AT_ONCE, (index + 1) * EDITS_AT_ONCE).map(versionOf))),
  );
});

/** The diagram in an old text of its file: the one of its kind that has most of its boxes. */
async function counterpartIn(current: Case, text: string, extension: string): Promise<DiagramModel | undefined> {
  const { host, source, diagram } = current;
  if (`${text}\0`.includes(closed(current))) return diagram;
  const type = fileTypeOf(host, extension);
  const names = namesIn(diagram);
  let best: { model: DiagramModel; likeness: number } | undefined;
  for (const block of type ? await blocksIn(host, type, text) : []) {
    const model = block.dialect === source.dialect ? await parsed(current)(block.text) : undefined;
    if (!model) continue;
    const own = namesIn(model);
    const shared = [...own].filter((name) => names.has(name)).length;
    const likeness = shared / (own.size + names.size - shared);
    if (shared * 2 > own.size && likeness > (best?.likeness ?? 0)) best = { model, likeness };
  }
  return best?.model;
}

/** Its text with what ends it in its file, since a longer diagram may start with the same. */
const closed = weakMemo(({ project, path, source: { text } }: Case): string => {
  const file = `${project.readText(path)}\0`;
  const start = file.indexOf(text);
  return start < 0 ? `${text}\0` : file.slice(start, start + text.length + CLOSING_CHARS);
});

function namesIn({ entities }: DiagramModel): Set<string> {
  return new Set(entities.map((entity) => fold(nameOf(entity))));
}

/** A page changes far more often than its diagrams do. */
const parsed = weakMemo(({ host, source, diagram }: Case) =>
  memo(async (text: string): Promise<DiagramModel | undefined> => {
    try {
      const model = await host.parse({ ...source, text });
      // Tables that are drawn as classes are checked as an ER diagram.
      return model.kind === diagram.kind || (model.kind === "class" && diagram.kind === "er") ? model : undefined;
    } catch (error) {
      if (isDiagramsError(error)) return undefined;
      throw error;
    }
  }),
);
