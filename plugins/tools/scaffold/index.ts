import { defineTool, type Host, type Plugin, READ_ONLY, reply, type Tool } from "../../../core/index.js";
import { Input, Result } from "./wire.js";

function scaffoldTool(host: Host): Tool {
  return defineTool({
    name: "diagrams_scaffold",
    title: "Draft code from a diagram",
    description:
      "Drafts TypeScript from a stored diagram: by default an empty class for each name. For code to build on, pass idiomatic. The output compiles under strict, and nothing is saved or run. At most 30 members a type.",
    input: Input,
    output: Result,
    annotations: READ_ONLY,
    role: "VIEWER",
    run: async (input) => (await import("./scaffold.js")).scaffold(host, input),
    present: (result) => reply(result.source, result),
  });
}

export const scaffold: Plugin = {
  name: "scaffold",
  apply(host) {
    host.hooks.tools.tap("scaffold", (tools) => tools.add(scaffoldTool(host)));
  },
};
