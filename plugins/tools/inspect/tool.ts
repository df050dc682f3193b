import { defineTool, type Host, READ_ONLY, reply, type Tool, Type } from "../../../core/index.js";
import { AddressArgument, counted, describeDiagnostic, storedOrDraft } from "../../../core/unstable.js";
import { Inspection, inspectionOf } from "./inspection.js";

export function inspectTool(host: Host): Tool {
  return defineTool({
    name: "diagrams_inspect",
    title: "Inspect a diagram",
    description:
      "Parses a stored diagram or a draft, and gives its kind, entities, members, arrows, messages and syntax errors, each with its line. Pass exactly one of relative_path and content.",
    input: Type.Object({
      relative_path: Type.Optional(AddressArgument),
      content: Type.Optional(Type.String({ description: "The source of a draft." })),
      validate: Type.Boolean({ default: true, description: "Also ask the dialect's real engine. Default true." }),
    }),
    output: Inspection,
    annotations: READ_ONLY,
    role: "VIEWER",
    async run(input, call) {
      const source = await storedOrDraft(host, input);
      const model = await host.parse(source);
      const isAsked = input.validate && model.diagnostics.every(({ severity }) => severity !== "error");
      const diagnostics = [...model.diagnostics, ...(isAsked ? await host.validate(source, call) : [])];
      return inspectionOf(source.dialect, { ...model, diagnostics });
    },
    present: (inspection) => reply(describe(inspection), inspection),
  });
}

function describe({
  type,
  kind,
  valid,
  entities,
  relations,
  messages,
  diagnostics,
  unread_lines: unread,
}: Inspection): string {
  const arrows = kind === "sequence" ? counted(messages.length, "message") : counted(relations.length, "relation");
  return [
    `${valid ? "A valid" : "An invalid"} ${type} diagram (${kind}): ${counted(entities.length, "entity", "entities")}, ${arrows}.`,
    ...diagnostics.map(describeDiagnostic),
    ...(unread.length > 0 ? [`Lines that were not understood: ${unread.join(", ")}.`] : []),
  ].join("\n");
}
