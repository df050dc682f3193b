import type { FunctionValue, ReadFile, Schema, SchemaProject } from "../../../core/index.js";
import { lastName, ofKind, within } from "../shared/index.js";
import {
  type Call,
  classesIn,
  classesOf,
  Decorators,
  entryOf,
  is,
  isCall,
  pathTo,
  Script,
  scriptsHolding,
  textOf,
  UNKNOWN,
  type Value,
} from "../shared/script/index.js";
import { ASSOCIATIONS } from "./associations.js";
import { type Declaration, DecoratedModels, type Link } from "./decorated.js";
import { typeOf } from "./model.js";

const METHODS = ["define", "init", "removeAttribute", ...ASSOCIATIONS];
const CALLS_METHOD = new RegExp(String.raw`\.\s*(?:${METHODS.join("|")}|associate)\s*[(<]|@Table\b`);
/** What they define serves one migration. */
const MIGRATIONS = /(?:^|\/)(?:migrations?|seeders)\//;

/** Finds the models and associations of a project. They are often in functions that a loader calls by a computed name. */
export class Finder {
  readonly declarations: Declaration[] = [];
  readonly links: Link[] = [];
  readonly removals: Call[] = [];
  readonly doubts: Schema["skipped"] = [];
  readonly script: Script;
  readonly #decorators: Decorators;

  constructor(project: SchemaProject) {
    this.script = new Script(project, {
      call: (call) => this.#note(call),
      fork: (...sides) => this.#decorators.fork(...sides),
    });
    this.#decorators = new Decorators(this.script, "sequelize");
  }

  async find(): Promise<void> {
    const { script } = this;
    const { project } = script;
    const paths = [...new Set([...project.paths, ...(await scriptsHolding(project, "DataTypes", ...ASSOCIATIONS))])];
    const isWanted = (path: string): boolean =>
      !MIGRATIONS.test(path) && CALLS_METHOD.test(project.code.readText(path) ?? "");
    const files = await project.read(paths.filter(isWanted).sort());
    const decorated = new DecoratedModels(this.#decorators, script);
    for (const file of files) {
      await this.#follow(file, () => script.modules.load(file, true));
      for (const type of await classesIn(script, file)) {
        const declaration = await decorated.declarationOf(type);
        if (!declaration) continue;
        this.declarations.push(declaration);
        this.links.push(...(await decorated.linksOf(type)));
      }
    }
    const wanted = new Set(files);
    // The list grows as they are followed.
    for (const closure of script.closures) {
      const { node, scope, owner } = closure;
      if (script.followed.has(node) || !wanted.has(scope.file) || !mayDeclare(node)) continue;
      const args = node.parameters.map(({ name }): Value => ({ ...UNKNOWN, name }));
      const self = owner && (node.modifiers.includes("static") ? owner : script.instanceOf(owner));
      await this.#follow(scope.file, () => script.invoke(closure, args, self ?? this.#holderOf(closure)));
    }
  }

  /** The model that was given this function, as in `Hive.associate = function () { this.hasMany(…) }`. */
  #holderOf(closure: Value): Value {
    const holds = ({ value }: Declaration): boolean =>
      (isCall(value) || is(value, "class")) && [...(value.entries?.values() ?? [])].includes(closure);
    return this.declarations.find(holds)?.value;
  }

  async #follow({ path }: ReadFile, work: () => Promise<unknown>): Promise<void> {
    if (!(await this.script.finishes(work)))
      this.doubts.push({ path, line: 1, reason: "This file is too involved to follow." });
  }

  #note(call: Call): Value {
    const { name, of, args, at: location } = call;
    const [first, second, third] = args;
    this.#decorators.note(call);
    if (MIGRATIONS.test(location.path)) return call;
    if (ASSOCIATIONS.includes(name) && of)
      this.links.push({ kind: name, source: of, target: first, options: second, location });
    else if (name === "removeAttribute") this.removals.push(call);
    else if (name === "define" && isDefinition(call))
      this.declarations.push({ value: call, name: first, attributes: second, options: third, location });
    else if (
      name === "init" &&
      is(of, "class") &&
      second !== undefined &&
      pathTo(classesOf(of).at(-1)?.base).at(-1)?.name === "Model"
    ) {
      const own = { path: of.scope.file.path, line: of.node.line };
      this.declarations.push({
        value: of,
        name: entryOf(second, "modelName") ?? of.node.name,
        attributes: first,
        options: second,
        location: own,
      });
      return of;
    }
    return call;
  }
}

function mayDeclare({ body }: FunctionValue): boolean {
  return ofKind(within(body), "call").some(
    (call) => METHODS.includes(lastName(call)) && call.args.length > (lastName(call) === "init" ? 1 : 0),
  );
}

function isDefinition({ of, args: [, attributes] }: Call): boolean {
  if (pathTo(of).some(({ name }) => /sequelize/i.test(name))) return true;
  const types = is(attributes, "dict")
    ? [...attributes.entries.values()].map((each) => entryOf(each, "type") ?? each)
    : [];
  return types.some((each) => textOf(each) === undefined && typeOf(each) !== "");
}
