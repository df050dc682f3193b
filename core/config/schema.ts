import { type Static, Type } from "@sinclair/typebox";
import { ROLES } from "../contracts/tool.js";
import { SEVERITIES } from "../model/finding.js";
import { oneOf } from "../validate.js";

/** Above the largest monorepos' source trees, and low enough that a scan of a whole disk ends. */
const DEFAULT_MAX_FILES = 200_000;

const closed = { additionalProperties: false };
const Name = Type.String({ minLength: 1 });
const Names = Type.Array(Name, { default: [] });
const Rules = Type.Record(Type.String(), oneOf(["off", ...SEVERITIES]), { default: {} });

// It has no default, since TypeBox would merge a record into an empty list.
const Members = Type.Union(
  [Type.Array(Type.Object({ userId: Name, role: oneOf(ROLES) }, closed)), Type.Record(Type.String(), oneOf(ROLES))],
  {
    expected: 'a list of { userId, role }, with the role "VIEWER" or "EDITOR"',
  },
);

export const ConfigSchema = Type.Object(
  {
    diagramsDir: Type.String({ minLength: 1, default: "diagrams" }),
    preset: Type.Boolean({ default: true }),
    // Entries are checked as they are loaded, where the message can name the plugin.
    plugins: Type.Array(Type.Unknown(), { default: [] }),
    tools: Names,
    exclude: Names,
    editable: Names,
    scan: Type.Object(
      { maxFiles: Type.Integer({ minimum: 1, default: DEFAULT_MAX_FILES }) },
      { ...closed, default: {} },
    ),
    rules: Rules,
    overrides: Type.Array(
      Type.Object(
        {
          files: Type.Union([Name, Type.Array(Name, { minItems: 1 })], { expected: "a glob or a list of globs" }),
          directives: Names,
          rules: Rules,
        },
        closed,
      ),
      { default: [] },
    ),
    renderers: Type.Optional(Type.Array(Name)),
    http: Type.Object({ members: Type.Optional(Members) }, { ...closed, default: {} }),
  },
  closed,
);

/** A config with its defaults filled in. */
export type ResolvedConfig = Static<typeof ConfigSchema>;
