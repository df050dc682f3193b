import { defineTool, type Host, reply, type Tool, Type } from "../../../core/index.js";
import { COMMAND_TOOLS, counted, flagArgument } from "../../../core/unstable.js";
import { Selection } from "./project-tool.js";

export interface Fixed {
  /** Lines are those of each file as it was. */
  edits: { path: string; line: number; reason: string }[];
  failures: { path: string; reason: string }[];
}

/** What `diagrams check --fix` runs. */
export function fixTool(host: Host): Tool {
  return defineTool({
    name: "diagrams_fix",
    title: "Repair every diagram",
    description: "Saves the repairs of the chosen diagrams, and of the files that they include or are included by.",
    sets: [COMMAND_TOOLS],
    input: Type.Object({
      ...Selection.properties,
      prune: flagArgument(false, "Also drop what history shows was removed"),
    }),
    annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false },
    role: "EDITOR",
    run: async ({ prune, ...selection }, call): Promise<Fixed> =>
      (await import("../repair/project-fix.js")).fixProject(host, selection, prune, call),
    present: (fixed) => reply(`${counted(fixed.edits.length, "edit")} saved.`, fixed),
  });
}
