import { type ImportFacts, memo, type ReadFile, type SourceValue, weakMemo } from "../../../../core/index.js";
import { within } from "../values.js";
import type { Script } from "./script.js";
import { isDeclaration, namesBoundBy, run } from "./statements.js";
import { type Dict, dictOf, entryOf, type Scope, UNKNOWN, type Value } from "./values.js";

const declarationsIn = weakMemo(
  ({ body }: ReadFile): Map<string, SourceValue> =>
    new Map(body.filter(isDeclaration).flatMap((each) => namesBoundBy(each).map((name) => [name, each] as const))),
);

const isCommonJs = weakMemo(({ body }: ReadFile): boolean =>
  [...within(body, ({ kind }) => kind !== "function" && kind !== "type")].some(
    (each) => each.kind === "variable" && /^(?:module\.exports\b|exports\.)/.test(each.name),
  ),
);

function isRequire(statement: SourceValue): boolean {
  const value = statement.kind === "variable" && isDeclaration(statement) ? statement.value : undefined;
  const source = value?.kind === "name" ? value.on : value;
  return source?.kind === "call" && source.name === "require";
}

/** The files of a project as modules. A declaration is worked out when it is first needed, so few files are read. */
export class Modules {
  readonly #done = new Set<SourceValue>();
  readonly #loaded = new Set<ReadFile>();

  constructor(private readonly script: Script) {}

  readonly scopeOf = memo((file: ReadFile): Scope => {
    const exports = dictOf([], true);
    const variables = new Map<string, Value>([
      ["exports", exports],
      ["module", dictOf([["exports", exports]], true)],
    ]);
    return { file, variables, doubt: 0 };
  });

  /** Follows a file's statements. Unless `isWhole`, the declarations after the last of them are left for later. */
  async load(file: ReadFile, isWhole = false): Promise<Scope> {
    if (isWhole || !this.#loaded.has(file)) {
      this.#loaded.add(file);
      const end = isWhole ? undefined : file.body.findLastIndex((each) => !isDeclaration(each)) + 1;
      for (const statement of file.body.slice(0, end)) if (!isRequire(statement)) await this.#once(statement, file);
    }
    return this.scopeOf(file);
  }

  /** What a name means at the top of a file, in a list of one. Nothing for a global. */
  async read(name: string, file: ReadFile): Promise<[Value] | undefined> {
    const { variables } = this.scopeOf(file);
    const declaration = declarationsIn(file).get(name);
    if (declaration) await this.#once(declaration, file);
    if (variables.has(name)) return [variables.get(name)];
    if (declaration) return [UNKNOWN];
    for (const each of file.facts.imports ?? []) {
      const named = each.isReExport ? undefined : each.names?.find(({ local }) => local === name);
      if (named) return [await this.imported(each, named.imported, file)];
    }
    return undefined;
  }

  /** With `*`, what `require` gives. */
  async imported(from: ImportFacts, name: string, file: ReadFile): Promise<Value> {
    const at = { path: file.path, line: from.line };
    const target = await this.#targetsIn(file)(from.specifier);
    if (target && name !== "*") return (await this.exported(name, target))?.[0] ?? { ...UNKNOWN, name, at };
    if (target) return isCommonJs(target) ? this.#exportsOf(target) : { kind: "module", file: target };
    const whole = { ...UNKNOWN, name: from.specifier, at, isPackage: true };
    return name === "*" || name === "default" ? whole : { kind: "outside", name, of: whole, at };
  }

  async exported(name: string, file: ReadFile, seen = new Set<ReadFile>()): Promise<[Value] | undefined> {
    if (seen.has(file)) return undefined;
    seen.add(file);
    if (isCommonJs(file)) {
      const all = await this.#exportsOf(file);
      return [name === "default" ? (entryOf(all, name) ?? all) : await this.script.member(all, name)];
    }
    if (declarationsIn(file).has(name)) return this.read(name, (await this.load(file)).file);
    const passedOn = (file.facts.imports ?? []).filter(({ isReExport }) => isReExport);
    for (const each of passedOn) {
      const named = each.names?.find(({ local }) => local === name);
      if (!named) continue;
      if (each.specifier === "") return this.read(named.imported, (await this.load(file)).file);
      const target = named.imported === "*" ? undefined : await this.#targetsIn(file)(each.specifier);
      return target ? this.exported(named.imported, target, seen) : [await this.imported(each, named.imported, file)];
    }
    let library: ImportFacts | undefined;
    for (const each of passedOn.filter(({ isWildcard }) => isWildcard)) {
      const target = await this.#targetsIn(file)(each.specifier);
      const found = target && (await this.exported(name, target, seen));
      if (found) return found;
      if (!target) library ??= each;
    }
    return library && [await this.imported(library, name, file)];
  }

  readonly #targetsIn = memo((file: ReadFile) =>
    memo(async (specifier: string): Promise<ReadFile | undefined> => {
      const { code, read } = this.script.project;
      const target = await code.resolveImport({ specifier, line: 1 }, file);
      return target.kind === "files" ? (await read(target.paths.slice(0, 1)))[0] : undefined;
    }),
  );

  async #exportsOf(file: ReadFile): Promise<Value | Dict> {
    return entryOf((await this.load(file)).variables.get("module"), "exports");
  }

  async #once(statement: SourceValue, file: ReadFile): Promise<void> {
    if (this.#done.has(statement)) return;
    this.#done.add(statement);
    await this.script.afresh(() => run(this.script, [statement], this.scopeOf(file)));
  }
}
