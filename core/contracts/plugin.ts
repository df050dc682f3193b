import type { TSchema } from "@sinclair/typebox";
import type { Settings } from "../config/settings.js";
import type { Hooks } from "../hooks.js";
import type { Diagnostic, DiagramModel, DiagramSource } from "../model/diagram.js";
import type { Registry } from "../registry.js";
import type { ReadOptions } from "../sources/file-source.js";
import type { Workspace } from "../workspace/workspace.js";
import type { Codebase } from "./codebase.js";
import type { Dialect, DocumentFormat } from "./dialect.js";
import type { Directive } from "./directive.js";
import type { Language } from "./language.js";
import type { Picture, Renderer, RenderOptions } from "./renderer.js";
import type { Extractor, Resolver } from "./resolver.js";
import type { Route } from "./route.js";
import type { CheckOptions, CheckResult, Rule } from "./rule.js";
import type { SchemaProvider } from "./schema-provider.js";
import type { Task, Tool, ToolCall } from "./tool.js";

export interface Plugin<Options = unknown> {
  name: string;
  /** Validates the options of a `[name, options]` entry in the config, and gives their defaults. */
  options?: TSchema;
  /** Runs at every start, before the first tool is listed: tap hooks here, and load engines on first use. */
  apply(host: Host, options: Options): void | Promise<void>;
}

/** All that a plugin is given. Its methods dispatch to whatever is registered, so plugins never import each other. */
export interface Host {
  readonly hooks: Hooks;
  readonly settings: Settings;
  readonly workspace: Workspace;

  /** These fill after every plugin is applied, in this order. */
  readonly dialects: Registry<Dialect>;
  readonly documents: Registry<DocumentFormat>;
  readonly languages: Registry<Language>;
  readonly schemaProviders: Registry<SchemaProvider>;
  readonly renderers: Registry<Renderer>;
  readonly directives: Registry<Directive>;
  readonly extractors: Registry<Extractor>;
  readonly resolvers: Registry<Resolver>;
  readonly rules: Registry<Rule>;
  readonly tools: Registry<Tool>;
  readonly routes: Registry<Route>;

  /** Gives a text that has no file its dialect. Throws if it has the shape of none. */
  draft(text: string): DiagramSource;
  parse(source: DiagramSource): Promise<DiagramModel>;
  /** `dialect` is a dialect's name or its format. */
  print(model: DiagramModel, dialect: string): Promise<string>;
  render(source: DiagramSource, options: RenderOptions): Promise<Picture>;
  /**
   * Asks a real engine about the source. An error is a refusal, and an `info` says why the engine could not judge.
   * Empty if it draws, or no renderer validates the dialect. Throws `SYNTAX` where an include cannot be read.
   */
  validate(source: DiagramSource, task?: Task): Promise<Diagnostic[]>;
  check(source: DiagramSource, options?: CheckOptions): Promise<CheckResult>;
  /** The code as it stands now, or as git has it `at` a commit or in its index. `scope` is a file or folder under the project root. */
  code(options?: Task & ReadOptions & { scope?: string }): Promise<Codebase>;
  /** Validates the input, checks the caller's role, runs the tool and gives its result. */
  callTool(name: string, input: unknown, call: ToolCall): Promise<unknown>;
}
