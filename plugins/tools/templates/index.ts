import {
  defineTool,
  DiagramsError,
  type Host,
  oneOf,
  type Plugin,
  READ_ONLY,
  reply,
  type Tool,
  Type,
} from "../../../core/index.js";
import { nullable } from "../../../core/unstable.js";
import { BUILT_IN, FORMATS } from "./built-in.js";
import { FOLDER, ID, listCustom, SCAN_LIMIT } from "./custom.js";
import { fillBuiltIn, fillCustom, requireNames } from "./fill.js";

const NAMES = Object.keys(BUILT_IN) as (keyof typeof BUILT_IN)[];

const Filled = Type.Object({
  template: Type.String(),
  format: Type.String(),
  title: nullable(Type.String()),
  source: Type.String(),
  entities: Type.Array(Type.String()),
  entities_included: Type.Integer(),
  deterministic: Type.Literal(true),
  written: Type.Literal(false),
  custom_template: Type.Optional(Type.String()),
});

function templateTool(host: Host): Tool {
  return defineTool({
    name: "diagrams_template",
    title: "Start a diagram from a template",
    description: `Gives the start of a diagram that holds the named entities, from a built-in template or one of the project's own in ${FOLDER}/. Nothing is saved. To draw code that exists, use diagrams_generate instead.`,
    input: Type.Object({
      template: oneOf([...NAMES, "custom"]),
      entities: Type.Array(Type.String(), {
        minItems: 1,
        maxItems: 20,
        description: "1 to 20 distinct identifiers, each at most 60 characters.",
      }),
      format: oneOf(FORMATS, { default: "puml", description: "Default puml." }),
      title: Type.Optional(
        Type.String({
          maxLength: 200,
          pattern: "\\S",
          expected: "1 to 200 characters, not all blank",
          description: "At most 200 characters.",
        }),
      ),
      custom_template: Type.Optional(
        Type.String({ pattern: `^${ID}$`, description: 'Its id. Only with the template "custom".' }),
      ),
    }),
    output: Filled,
    annotations: READ_ONLY,
    role: "VIEWER",
    async run({ template, entities, format, title: given, custom_template: id }): Promise<typeof Filled.static> {
      requireNames(entities);
      if ((template === "custom") !== (id !== undefined)) {
        throw new DiagramsError(
          "VALIDATION_ERROR",
          'custom_template goes with the template "custom", and only with it.',
          { nextStep: "Pass both or neither." },
        );
      }
      const filling = { format, entities, title: given?.trim().replace(/\s+/g, " ") };
      const source = await (template === "custom"
        ? fillCustom(host, id ?? "", filling)
        : fillBuiltIn(host, template, filling));
      return {
        ...filling,
        template,
        title: filling.title ?? null,
        source,
        entities_included: entities.length,
        deterministic: true,
        written: false,
        custom_template: id,
      };
    },
    present: (result) => reply(result.source, result),
  });
}

const Listing = Type.Object({
  built_in: Type.Array(Type.Object({ template: Type.String(), formats: Type.Array(Type.String()) })),
  custom: Type.Array(
    Type.Object({ template: Type.Literal("custom"), custom_template: Type.String(), relative_path: Type.String() }),
  ),
  custom_count: Type.Integer(),
  entries_scanned: Type.Integer(),
  scan_limit: Type.Integer(),
  truncated: Type.Boolean(),
  scan_warning: nullable(Type.String()),
  written: Type.Literal(false),
});

function listTool({ settings }: Host): Tool {
  return defineTool({
    name: "diagrams_list_templates",
    title: "List templates",
    description: `Lists the templates that diagrams_template takes: the built-in ones, and the project's own in ${FOLDER}/.`,
    input: Type.Object({}),
    output: Listing,
    annotations: READ_ONLY,
    role: "VIEWER",
    run(): typeof Listing.static {
      const { ids, scanned, isTruncated } = listCustom(settings);
      return {
        built_in: NAMES.map((template) => ({ template, formats: [...FORMATS] })),
        custom: ids.map((id) => ({ template: "custom", custom_template: id, relative_path: `${FOLDER}/${id}.json` })),
        custom_count: ids.length,
        entries_scanned: scanned,
        scan_limit: SCAN_LIMIT,
        truncated: isTruncated,
        scan_warning: isTruncated ? `Only the first ${SCAN_LIMIT} entries of ${FOLDER} were looked at.` : null,
        written: false,
      };
    },
    present(listing) {
      const custom = listing.custom.map((each) => each.custom_template).join(", ") || "none";
      const status = listing.scan_warning ?? `All ${listing.entries_scanned} entries of ${FOLDER} were looked at.`;
      return reply(`Built in: ${NAMES.join(", ")}\nCustom: ${custom}\n${status}`, listing);
    },
  });
}

export const templates: Plugin = {
  name: "templates",
  apply(host) {
    host.hooks.tools.tap("templates", (tools) => tools.add(templateTool(host), listTool(host)));
  },
};
