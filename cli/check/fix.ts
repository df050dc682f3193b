import { explain, isDiagramsError } from "../../core/index.js";
import type { ProjectCheck } from "../../plugins/checking/tools/project-check.js";
import { syncDiagram } from "../../plugins/checking/repair/sync.js";
import type { Session } from "../session.js";

/** Saves the repairs for every diagram that has some. Gives whether any file changed. */
export async function fix({ kernel, call, note }: Session, { checked }: ProjectCheck): Promise<boolean> {
  const code = await kernel.code(call);
  let isChanged = false;
  for (const { source } of checked.filter(({ result }) => result.repairs.length > 0)) {
    try {
      // Read again, since repairing an earlier diagram of the same file moved its lines.
      const diagram = await kernel.workspace.read(source.address);
      const { text, edits } = await syncDiagram(kernel, diagram, { ...call, code });
      if (text === diagram.text) continue;
      await kernel.workspace.write(
        source.address,
        { action: "update", text, expectedRevision: diagram.revision },
        call.caller,
      );
      isChanged = true;
      for (const { line, reason } of edits) note(`Fixed ${source.path}:${line}: ${reason}`);
    } catch (error) {
      if (!isDiagramsError(error)) throw error;
      note(`Could not fix ${source.path}: ${explain(error)}`);
    }
  }
  return isChanged;
}
