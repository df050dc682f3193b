// The stable API. Whatever is exported here keeps working in every later release.

export { Type } from "@sinclair/typebox";
export { groupBy, lazy, memo } from "./collections.js";
export { type Config, defineConfig, type PluginEntry } from "./config/schema.js";
export type { Settings } from "./config/settings.js";
export type * from "./contracts/codebase.js";
export type * from "./contracts/dialect.js";
export * from "./contracts/language.js";
export type * from "./contracts/plugin.js";
export * from "./contracts/renderer.js";
export type * from "./contracts/rule.js";
export * from "./contracts/tool.js";
export { DiagramsError, explain, isDiagramsError } from "./errors.js";
export type { FindingsEvent, Hooks, ToolEvent, WriteEvent } from "./hooks.js";
export type * from "./model/code.js";
export * from "./model/diagram.js";
export * from "./model/finding.js";
export { readMember, splitOutsideBrackets } from "./model/member-notation.js";
export * from "./model/names.js";
export * from "./model/range.js";
export type * from "./model/schema.js";
export type { Registrar, Registry } from "./registry.js";
export { oneOf } from "./validate.js";
export type { StoredDiagram } from "./workspace/diagram-file.js";
export type { Write } from "./workspace/edit.js";
export type { Workspace } from "./workspace/workspace.js";
