import {
  defineTool,
  type Diagnostic,
  explain,
  type Host,
  reply,
  type StoredDiagram,
  type Tool,
  type ToolReply,
  Type,
} from "../../../core/index.js";
import { AddressArgument, describeDiagnostic, DiagnosticSchema } from "../../../core/unstable.js";

const Content = Type.String({ minLength: 1, description: "The whole source." });
const Saved = Type.Object({
  relative_path: Type.String(),
  revision: Type.String(),
  diagnostics: Type.Array(DiagnosticSchema),
});
type Saved = typeof Saved.static;

export function createTool(host: Host): Tool {
  return defineTool({
    name: "diagrams_create",
    title: "Create a diagram",
    description:
      "Stores a new diagram, making folders as needed; the extension picks the dialect (.puml, .mmd). It never overwrites. A draft with syntax errors is stored, and the errors come back as diagnostics.",
    input: Type.Object({ relative_path: AddressArgument, content: Content }),
    output: Type.Object({ ...Saved.properties, created: Type.Boolean() }),
    annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: false },
    role: "EDITOR",
    async run({ relative_path: address, content: text }, { caller }) {
      return {
        ...(await saved(host, await host.workspace.write(address, { action: "create", text }, caller))),
        created: true,
      };
    },
    present: (result) => confirm("Created", result),
  });
}

export function updateTool(host: Host): Tool {
  return defineTool({
    name: "diagrams_update",
    title: "Replace a diagram",
    description:
      "Replaces a diagram's source in one step. With #n, only that diagram of the file changes. Pass expected_revision so that nobody else's edit is lost.",
    input: Type.Object({
      relative_path: AddressArgument,
      content: Content,
      create_if_missing: Type.Boolean({
        default: false,
        description: "Make the file if there is none. Default false.",
      }),
      expected_revision: Type.Optional(
        Type.String({ description: "From diagrams_get. If it is no longer current, nothing is written." }),
      ),
    }),
    output: Type.Object({ ...Saved.properties, updated: Type.Boolean() }),
    annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false },
    role: "EDITOR",
    async run(
      {
        relative_path: address,
        content: text,
        create_if_missing: createIfMissing,
        expected_revision: expectedRevision,
      },
      { caller },
    ) {
      const diagram = await host.workspace.write(
        address,
        { action: "update", text, createIfMissing, expectedRevision },
        caller,
      );
      return { ...(await saved(host, diagram)), updated: true };
    },
    present: (result) => confirm("Updated", result),
  });
}

export function deleteTool({ workspace }: Host): Tool {
  return defineTool({
    name: "diagrams_delete",
    title: "Delete a diagram",
    description: "Deletes one diagram file or, with #n, that one diagram of a file.",
    input: Type.Object({ relative_path: AddressArgument }),
    output: Type.Object({ relative_path: Type.String(), deleted: Type.Boolean() }),
    annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: false },
    role: "EDITOR",
    run: async ({ relative_path: address }, { caller }) => ({
      relative_path: await workspace.remove(address, caller),
      deleted: true,
    }),
    present: (result) => reply(`Deleted ${result.relative_path}.`, result),
  });
}

async function saved(host: Host, diagram: StoredDiagram): Promise<Saved> {
  const diagnostics: Diagnostic[] = [];
  try {
    for (const each of await host.workspace.readEach(diagram.address))
      diagnostics.push(...(await host.parse(each)).diagnostics);
  } catch (error) {
    // The write is done, so the call must not look as if it had failed.
    diagnostics.push({
      severity: "warning",
      message: `It could not be read back: ${explain(error)}`,
      line: diagram.firstLine,
    });
  }
  return { relative_path: diagram.address, revision: diagram.revision, diagnostics };
}

function confirm(verb: string, result: Saved): ToolReply {
  return reply([`${verb} ${result.relative_path}.`, ...result.diagnostics.map(describeDiagnostic)].join("\n"), result);
}
