import { Type } from "../../../core/index.js";
import { TimeoutOption } from "../shared/limits.js";

export const Options = Type.Object(
  {
    command: Type.String({ default: "mmdc" }),
    puppeteerConfig: Type.Optional(Type.String()),
    timeoutMs: TimeoutOption,
  },
  { additionalProperties: false },
);
export type Options = typeof Options.static;
