// The arguments that several tools take.
import { type TBoolean, type TInteger, type TLiteral, type TUnion, Type } from "@sinclair/typebox";
import type { DiagramSource } from "../model/diagram.js";
import { oneOf } from "../validate.js";
import { DiagramsError } from "../errors.js";
import type { Host } from "../contracts/plugin.js";
import type { ReadOptions } from "../sources/file-source.js";

/** The `relative_path` argument. */
export const AddressArgument = Type.String({
  minLength: 1,
  description:
    'From the diagrams root: "billing/model.puml". "notes.md#2" is a file\'s second diagram; "project:README.md#1" starts from the project root.',
});

/** The `scope` argument. */
export const ScopeArgument = Type.String({
  minLength: 1,
  default: ".",
  description: 'A file or folder of code, from the project root. Default ".".',
});

/** The `format` argument: a dialect that can be written. */
export function formatArgument({ dialects }: Host): TUnion<TLiteral<string>[]> {
  const formats = dialects.all.filter(({ print }) => print).map(({ format, name }) => format ?? name);
  return oneOf(formats, { default: formats[0], description: `Default ${formats[0]}.` });
}

/** A bounded count, with its bounds in words too, since some clients strip them from the schema. */
export function countArgument(byDefault: number, maximum: number, what: string): TInteger {
  return Type.Integer({
    minimum: 1,
    maximum,
    default: byDefault,
    description: `${what}: 1 to ${maximum}. Default ${byDefault}.`,
  });
}

export function flagArgument(byDefault: boolean, what: string): TBoolean {
  return Type.Boolean({ default: byDefault, description: `${what}. Default ${byDefault}.` });
}

/** For a tool that takes either a stored diagram or a draft. */
export async function storedOrDraft(
  host: Host,
  input: { relative_path?: string; content?: string },
  { at, unsaved }: ReadOptions = {},
): Promise<DiagramSource & { address?: string }> {
  const { relative_path: address, content } = input;
  if (address !== undefined && content === undefined) return host.workspace.read(address, { at, unsaved });
  if (content !== undefined && address === undefined) return { ...host.draft(content), at, unsaved };
  throw new DiagramsError("VALIDATION_ERROR", "Exactly one of relative_path and content is needed.", {
    nextStep: "Pass a stored diagram's path, or the text of a draft.",
  });
}
