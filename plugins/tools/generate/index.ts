import { defineTool, type Host, oneOf, type Plugin, READ_ONLY, reply, type Tool, Type } from "../../../core/index.js";
import { countArgument, flagArgument, formatArgument, ScopeArgument } from "../../../core/unstable.js";
import { Draft } from "./result.js";

export type { Draft };

/** What still fits on a page. */
const DEFAULT_CAPS = { entities: 30, relations: 60 };
const NO_CAPS = { entities: Number.MAX_SAFE_INTEGER, relations: Number.MAX_SAFE_INTEGER };

function generateTool(host: Host): Tool {
  return defineTool({
    name: "diagrams_generate",
    title: "Draft a diagram from code",
    description:
      "Drafts a class diagram, a component diagram of folders and their imports, or an ER diagram from SQL, migrations or ORM models. The draft is true to the code, and nothing is saved: pass its source to diagrams_create. For a picture worth keeping, narrow scope or name a focus. Over max_entities, the best-connected stay; at most 60 relations are drawn.",
    input: Type.Object({
      scope: ScopeArgument,
      format: formatArgument(host),
      kind: oneOf(["class", "component", "er"], { default: "class", description: "Default class." }),
      focus: Type.Optional(
        Type.String({ minLength: 1, description: "A type, folder or table: draw it and its neighbours." }),
      ),
      depth: countArgument(1, 10, "Steps from the focus"),
      max_entities: countArgument(DEFAULT_CAPS.entities, 60, "Boxes"),
      include_relations: flagArgument(true, "Draw arrows"),
      include_members: flagArgument(true, "Draw fields, methods and columns"),
      uncapped: flagArgument(false, "Draw every box, member and arrow, whatever max_entities says"),
    }),
    output: Draft,
    annotations: READ_ONLY,
    role: "VIEWER",
    async run(
      {
        max_entities: entities,
        include_members: includeMembers,
        include_relations: includeRelations,
        uncapped,
        ...rest
      },
      call,
    ) {
      const request = {
        ...rest,
        includeMembers,
        includeRelations,
        caps: uncapped ? NO_CAPS : { ...DEFAULT_CAPS, entities },
        isWhole: uncapped,
      };
      return (await import("./draft.js")).draft(host, request, call);
    },
    present: (result) => reply(result.source, result),
  });
}

export const generate: Plugin = {
  name: "generate",
  apply(host) {
    host.hooks.tools.tap("generate", (tools) => tools.add(generateTool(host)));
  },
};
