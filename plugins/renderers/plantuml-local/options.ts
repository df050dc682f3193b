import { Type } from "../../../core/index.js";
import { TimeoutOption } from "../shared/limits.js";

export const Options = Type.Object(
  { command: Type.String({ default: "plantuml" }), timeoutMs: TimeoutOption },
  { additionalProperties: false },
);
export type Options = typeof Options.static;
