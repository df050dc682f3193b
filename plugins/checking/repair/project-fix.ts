import {
  applyEdits,
  type CheckOptions,
  type CheckResult,
  DiagramsError,
  explain,
  type Host,
  isDiagramsError,
  type Proposal,
  rangesIn,
  type StoredDiagram,
  type ToolCall,
} from "../../../core/index.js";
import { changeFile, confine } from "../../../core/unstable.js";
import type { Fixed } from "../tools/fix-tool.js";
import { checkProject } from "../tools/project-check.js";
import type { Selection } from "../tools/project-tool.js";
import { apart, type Fix, isSound } from "./fix.js";
import { filesDrawnIn, filesReachedBy, includedAt, isPointedAt, keyOf, sharesOf } from "./includes.js";
import { syncDiagram, type SyncOptions } from "./sync.js";

/** The rename of an included box uncovers its members, whose repairs take another round. */
const MAX_ROUNDS = 4;

type Options = SyncOptions & CheckOptions & ToolCall;
type Edit = Omit<Fixed["edits"][number], "path">;

interface Due {
  source: StoredDiagram;
  result: CheckResult;
}

/** Repairs the chosen diagrams. A rename also reaches what they include, and what includes them. */
export async function fixProject(host: Host, selection: Selection, prune: boolean, call: ToolCall): Promise<Fixed> {
  const { checked, code } = await checkProject(host, selection, call);
  const options = { ...call, code, prune };
  const isDue = ({ result }: Pick<Due, "result">): boolean =>
    result.repairs.length > 0 || (prune && Boolean(result.prunings?.length));
  const checkAll = async (sources: readonly StoredDiagram[]): Promise<Due[]> =>
    (await Promise.all(sources.map(async (source) => ({ source, result: await host.check(source, options) })))).filter(
      isDue,
    );

  // Only a diagram that was read has repairs.
  let due = checked.filter(isDue) as Due[];
  const own = new Set(checked.map(({ source }) => source.path));
  if (due.length > 0 && (selection.relative_paths ?? selection.since ?? selection.changed_files) !== undefined) {
    const files = due.flatMap(({ source, result }) => [source.path, ...result.repairs.flatMap(filesReachedBy)]);
    due.push(...(await checkAll(await includersOf(host, new Set(files), own))));
  }
  const fixed: Fixed = { edits: [], failures: [] };
  for (let round = 0; round < MAX_ROUNDS && due.length > 0; round++) {
    const { edits, failures } = await repairAll(host, due, own, options);
    fixed.edits.push(...edits);
    fixed.failures.push(...failures);
    if (edits.length === 0 || failures.length > 0) break;
    const includers = due.filter(({ result }) => filesDrawnIn(result.diagram).size > 0);
    due = await checkAll(await Promise.all(includers.map(({ source }) => host.workspace.read(source.address))));
  }
  fixed.edits.sort((a, b) => a.path.localeCompare(b.path) || a.line - b.line);
  return fixed;
}

/** `own`: the files that were checked as diagrams, and so speak for themselves. */
async function repairAll(host: Host, due: readonly Due[], own: ReadonlySet<string>, given: Options): Promise<Fixed> {
  const fixed: Fixed = { edits: [], failures: [] };
  async function attempt(file: string, repair: () => Promise<Edit[]>): Promise<void> {
    try {
      fixed.edits.push(...(await repair()).map(({ line, reason }) => ({ path: file, line, reason })));
    } catch (error) {
      if (!isDiagramsError(error)) throw error;
      fixed.failures.push({ path: file, reason: explain(error) });
    }
  }
  const [asked, spared] = [new Set<string>(), new Set<string>()];
  const [included, shares] = [new Map<string, string>(), new Map<Due, Fix[]>()];
  for (const each of due) {
    const { source, result } = each;
    const job = { host, source, diagram: result.diagram };
    shares.set(each, await sharesOf(job, result.repairs));
    for (const proposal of result.repairs) {
      for (const file of filesReachedBy(proposal)) {
        ((await isPointedAt(job, proposal)) ? spared : asked).add(file + keyOf(proposal));
        if (!own.has(file)) included.set(file, source.dialect);
      }
    }
  }
  const optionsFor = (file: string, isOnRequest: boolean): Options => ({
    ...given,
    mayRepair: (proposal: Proposal) =>
      !spared.has(file + keyOf(proposal)) && (!isOnRequest || asked.has(file + keyOf(proposal))),
  });
  for (const [file, dialect] of included)
    await attempt(file, () => repairIncluded(host, file, dialect, optionsFor(file, true)));
  // What is included goes before its includers, and a page is repaired from its end, so that its lines hold.
  const depthOf = ({ result }: Due): number => filesDrawnIn(result.diagram).size;
  for (const each of due.toSorted((a, b) => depthOf(a) - depthOf(b) || b.source.firstLine - a.source.firstLine)) {
    const { path: file } = each.source;
    await attempt(file, () => repairDiagram(host, each, apart(shares.get(each) ?? []), optionsFor(file, false)));
  }
  return fixed;
}

async function repairDiagram(host: Host, { source, result }: Due, shares: Fix[], options: Options): Promise<Edit[]> {
  // Read again, since another diagram of the same file may have been repaired.
  const diagram = await host.workspace.read(source.address);
  const shared = shares.flatMap((fix) => fix.edits);
  const followed = { ...diagram, text: applyEdits(source.text, shared) };
  const isFollowed =
    shared.length > 0 && diagram.text === source.text && isSound(result.diagram, await host.parse(followed), shares);
  const { text, edits } = await syncDiagram(host, isFollowed ? followed : diagram, options);
  if (text !== diagram.text) {
    const update = { action: "update", text, expectedRevision: diagram.revision } as const;
    await host.workspace.write(source.address, update, options.caller);
  }
  const rangeOf = rangesIn(diagram);
  const linesOf = (fix: Fix): number[] => [...new Set(fix.edits.map((edit) => rangeOf(edit).line))];
  const renames = shares.flatMap((fix) => linesOf(fix).map((line) => ({ line, reason: fix.reason })));
  return [...(isFollowed ? renames : []), ...edits];
}

async function repairIncluded(host: Host, file: string, dialect: string, options: Options): Promise<Edit[]> {
  const source = await includedAt(host, file, { dialect });
  const { text, edits } = await syncDiagram(host, source, options);
  if (text === source.text) return [];
  if (!options.caller.isAtKeyboard)
    throw new DiagramsError("READ_ONLY", `${file} is included, and is no diagram of its own.`, {
      nextStep: "Run diagrams check --fix.",
    });
  await changeFile(host.hooks, { file: confine(host.settings.projectRoot, file, "project"), path: file }, (content) => {
    if (content?.text === source.text && !source.text.includes("\uFFFD")) return text;
    throw new DiagramsError("CONFLICT", `${file} changed during the repair, or is not UTF-8.`, {
      nextStep: "Save it as UTF-8, and run the repair again.",
    });
  });
  return edits;
}

/** The other diagrams that draw something from one of these files. */
async function includersOf(
  { workspace, dialects, parse }: Host,
  files: ReadonlySet<string>,
  done: ReadonlySet<string>,
): Promise<StoredDiagram[]> {
  const including = dialects.all.filter(({ inline }) => inline);
  const found: StoredDiagram[] = [];
  for (const address of workspace.find("project").files.filter((each) => !done.has(workspace.pathOf(each)))) {
    try {
      for (const diagram of (await workspace.holdsAny(address, including)) ? await workspace.readEach(address) : [])
        if ([...filesDrawnIn(await parse(diagram))].some((file) => files.has(file))) found.push(diagram);
    } catch (error) {
      // It was not asked for, and a check of it will say what is wrong.
      if (!isDiagramsError(error)) throw error;
    }
  }
  return found;
}
