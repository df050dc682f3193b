import path from "node:path";
import {
  type CheckOptions,
  DiagramsError,
  explain,
  type Host,
  isDiagramsError,
  type StoredDiagram,
  type ToolCall,
} from "../../../core/index.js";
import { changeFile, confine } from "../../../core/unstable.js";
import type { Fixed } from "../tools/fix-tool.js";
import { type Checked, checkProject } from "../tools/project-check.js";
import type { Selection } from "../tools/project-tool.js";
import { syncDiagram } from "./sync.js";

/** Repairs the chosen diagrams. A rename also reaches what they include, and what includes them. */
export async function fixProject(host: Host, selection: Selection, prune: boolean, call: ToolCall): Promise<Fixed> {
  const { workspace } = host;
  const { checked, code } = await checkProject(host, selection, call);
  const options = { ...call, code, prune };
  const fixed: Fixed = { edits: [], failures: [] };
  const attempt = async (
    file: string,
    repair: () => Promise<Omit<Fixed["edits"][number], "path">[]>,
  ): Promise<void> => {
    try {
      fixed.edits.push(...(await repair()).map(({ line, reason }) => ({ path: file, line, reason })));
    } catch (error) {
      if (!isDiagramsError(error)) throw error;
      fixed.failures.push({ path: file, reason: explain(error) });
    }
  };
  const repairDiagram = ({ address, path: file }: Checked["source"]): Promise<void> =>
    attempt(file, async () => {
      const diagram = await workspace.read(address);
      const { text, edits } = await syncDiagram(host, diagram, options);
      if (text !== diagram.text)
        await workspace.write(address, { action: "update", text, expectedRevision: diagram.revision }, call.caller);
      return edits;
    });

  const due = checked.filter(({ result }) => result.repairs.length > 0 || (prune && result.prunings?.length));
  const own = new Set(checked.map(({ source }) => source.path));
  const included = new Map(
    due.flatMap(({ source, result }) =>
      result.repairs.map(({ finding }) => [finding.diagram.path, source.dialect ?? ""] as const),
    ),
  );
  for (const [file, dialect] of included)
    if (!own.has(file)) await attempt(file, () => repairIncluded(host, file, dialect, options));
  // From the end, so that each edit is told by the line that it had before any.
  for (const { source } of due.toReversed()) await repairDiagram(source);

  const names = new Set(fixed.edits.map((edit) => path.posix.basename(edit.path)));
  const isWhole = selection.relative_paths === undefined && selection.since === undefined;
  for (const source of isWhole || names.size === 0 ? [] : await includersOf(host, names, own))
    await repairDiagram(source);
  fixed.edits.sort((a, b) => a.path.localeCompare(b.path) || a.line - b.line);
  return fixed;
}

/** A file that is only ever included need not have a diagram's extension, so it has no address. */
async function repairIncluded(
  host: Host,
  file: string,
  dialect: string,
  options: CheckOptions & ToolCall,
): Promise<Awaited<ReturnType<typeof syncDiagram>>["edits"]> {
  const { text: before } = await host.workspace.readInclude(path.posix.basename(file), file);
  const { text, edits } = await syncDiagram(host, { text: before, dialect, path: file }, options);
  if (text === before) return [];
  if (!options.caller.isAtKeyboard)
    throw new DiagramsError("READ_ONLY", `${file} is included, and is no diagram of its own.`, {
      nextStep: "Run diagrams check --fix.",
    });
  await changeFile(host.hooks, { file: confine(host.settings.projectRoot, file, "project"), path: file }, (content) => {
    if (content?.text === before && !before.includes("\uFFFD")) return text;
    throw new DiagramsError("CONFLICT", `${file} changed during the repair, or is not UTF-8.`, {
      nextStep: "Save it as UTF-8, and run the repair again.",
    });
  });
  return edits;
}

/** The other diagrams that draw something from a file of one of these names. */
async function includersOf(
  { workspace, dialects, parse }: Host,
  names: ReadonlySet<string>,
  done: ReadonlySet<string>,
): Promise<StoredDiagram[]> {
  const including = dialects.all.filter(({ inline }) => inline);
  const found: StoredDiagram[] = [];
  for (const address of workspace.find("project").files.filter((each) => !done.has(workspace.pathOf(each)))) {
    try {
      for (const diagram of (await workspace.holdsAny(address, including)) ? await workspace.readEach(address) : []) {
        const files = (await parse(diagram)).entities.flatMap(({ idRanges }) =>
          idRanges.flatMap((range) => range.path ?? []),
        );
        // What a file declared under its old name is now named only here.
        const isTied =
          [...names].some((name) => diagram.text.includes(name)) ||
          files.some((file) => names.has(path.posix.basename(file)));
        if (isTied && files.length > 0) found.push(diagram);
      }
    } catch (error) {
      // It was not asked for, and a check of it will say what is wrong.
      if (!isDiagramsError(error)) throw error;
    }
  }
  return found;
}
