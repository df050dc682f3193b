// What the page asks that no client's tool answers. Being operations, they pass the same hooks and roles.
import {
  defineTool,
  DiagramsError,
  hasRole,
  type Host,
  oneOf,
  READ_ONLY,
  reply,
  type Tool,
  Type,
} from "../../core/index.js";
import { COMMAND_TOOLS } from "../../core/unstable.js";
import type { Shelf } from "./shelf.js";

const COMMON = { sets: [COMMAND_TOOLS], annotations: READ_ONLY, present: (result: object) => reply("", result) };

export function pageOperations(host: Host, shelf: () => Promise<Shelf>): Tool[] {
  return [
    defineTool({
      ...COMMON,
      name: "diagrams_page_overview",
      title: "List what the page shows",
      description: "Gives all that the caller may see, by folder.",
      input: Type.Object({}),
      run: async (_input, call) => (await import("./overview.js")).overviewOf(host, await shelf(), call),
    }),
    defineTool({
      ...COMMON,
      name: "diagrams_page_details",
      title: "Show a diagram's findings",
      description: "Gives a diagram's source and findings, with the lines of code that they cite.",
      input: Type.Object({ relative_path: Type.String() }),
      role: "VIEWER",
      run: async (input, call) => (await import("./details.js")).detailsOf(host, input.relative_path, call),
    }),
    defineTool({
      ...COMMON,
      name: "diagrams_page_picture",
      title: "Draw a diagram for the page",
      description: "Draws at full size. Unlike diagrams_render, it needs no role for what has access of its own.",
      input: Type.Object({ relative_path: Type.String(), format: oneOf(["svg", "png"]) }),
      annotations: { ...READ_ONLY, openWorldHint: true },
      async run({ relative_path: address, format }, { caller, signal }) {
        if (!hasRole(caller.role, "VIEWER") && !(await shelf()).guards(address)) {
          throw new DiagramsError("FORBIDDEN", "Diagrams need the role VIEWER.", {
            nextStep: "Ask the server's owner for it.",
          });
        }
        return host.render(await host.workspace.read(address), { format, signal });
      },
    }),
  ];
}
