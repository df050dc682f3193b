import { Type } from "../../../core/index.js";
import { TimeoutOption } from "./limits.js";

export const EmbeddedOptions = Type.Object(
  { timeoutMs: TimeoutOption, fonts: Type.Array(Type.String(), { default: [] }) },
  { additionalProperties: false },
);
export type EmbeddedOptions = typeof EmbeddedOptions.static;
