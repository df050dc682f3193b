import type { Static, TObject } from "@sinclair/typebox";
import type { DiagramsError } from "../errors.js";
import type { ReadOptions } from "../sources/file-source.js";

/** From least to most trusted. */
export const ROLES = ["VIEWER", "EDITOR", "ADMIN", "OWNER"] as const;
export type Role = (typeof ROLES)[number];

export interface Caller {
  id: string;
  /** What they may do with the project's diagrams. Nothing, if absent. */
  role?: Role;
  /** A person at the command line, who may edit any diagram in the project. */
  isAtKeyboard?: boolean;
  /** How they proved who they are. Absent for one who has the files anyway, and so owns every board. */
  signIn?: "oauth" | "dev";
}

export interface Progress {
  done: number;
  total: number;
  message: string;
}

/** What every long operation takes. */
export interface Task {
  signal?: AbortSignal;
  progress?(progress: Progress): void;
}

/** `at` and `unsaved` say which version of the project to read. The tools that check, repair and list heed them. */
export interface ToolCall extends Task, ReadOptions {
  caller: Caller;
}

/** An operation, defined once. MCP, the command line and the page are thin adapters over it. */
export interface Tool<Input extends TObject = TObject, Result = unknown> {
  name: string;
  title: string;
  /** Under 1,024 characters. Repeat defaults and bounds here: some clients strip them from the schema. */
  description: string;
  /** It is off until the user turns on one of these tool sets. Always on if absent. */
  sets?: readonly string[];
  /** Unknown arguments are always refused. An argument with a `default` is optional to callers. */
  input: Input;
  /** Describes the reply's `structured`. */
  output?: TObject;
  annotations: { readOnlyHint: boolean; destructiveHint: boolean; idempotentHint: boolean; openWorldHint: boolean };
  /** The lowest role that may call it. A tool with none decides for itself. */
  role?: Role;
  run(input: Static<Input>, call: ToolCall): Result | Promise<Result>;
  present(result: Result): ToolReply;
  /** The text of a failure. `Error: `, the message and the next step, if absent. */
  presentError?(error: DiagramsError): string;
}

export interface ToolReply {
  content: ({ type: "text"; text: string } | { type: "image"; mimeType: string; data: string })[];
  structured?: Record<string, unknown>;
}

/** Lets TypeScript infer `run`'s input from the schema. */
export function defineTool<Input extends TObject, Result>(tool: Tool<Input, Result>): Tool<Input, Result> {
  return tool;
}

/** The usual reply: a text for people, and the result itself for programs. */
export function reply(text: string, structured: object): ToolReply {
  return { content: [{ type: "text", text }], structured: { ...structured } };
}

/** The annotations of a tool that only reads the project. */
export const READ_ONLY: Tool["annotations"] = Object.freeze({
  readOnlyHint: true,
  destructiveHint: false,
  idempotentHint: true,
  openWorldHint: false,
});

export function hasRole(held: Role | undefined, needed: Role): boolean {
  return held !== undefined && ROLES.indexOf(held) >= ROLES.indexOf(needed);
}
