import type { CodeType, ParsedFile, TypeResolution } from "../contracts/codebase.js";
import type { ImportTarget } from "../contracts/language.js";
import type { ImportFacts, TypeFacts } from "../model/code.js";
import { sharedFolders } from "../files/paths.js";
import type { Snapshot } from "./snapshot.js";
import { familyOf, namespaceOf, type TypeTable } from "./type-table.js";

/** Where a type name is written. */
interface Site {
  file: ParsedFile;
  within?: TypeFacts;
  /** It names a base, which a type never is of itself. */
  isBase?: boolean;
}

/** Finds what a type name means, by the scoping rules that languages share. Imports are each language's own affair. */
export class NameResolver {
  constructor(
    private readonly snapshot: Snapshot,
    private readonly types: TypeTable,
    private readonly resolveImport: (imported: ImportFacts, from: ParsedFile) => Promise<ImportTarget>,
  ) {}

  /** `visited` holds the exports already followed, since re-exports can form a cycle. */
  async resolve(written: string, site: Site, visited = new Set<string>()): Promise<TypeResolution> {
    const path = written.split(".");
    const name = path.at(-1) ?? written;
    const { file, within } = site;
    const imports = file.facts.imports ?? [];
    const named = (await this.types.named(name)).filter(
      (type) =>
        type.name === name &&
        familyOf(type.file.language) === familyOf(file.language) &&
        !(site.isBase && type.parts.some(({ facts }) => facts === within)),
    );
    const fitting = named.filter(({ qualified }) => `.${qualified}`.endsWith(`.${written}`));
    const local = innermost(
      fitting.filter(({ parts }) => parts.some((part) => part.file === file)),
      within,
    );
    if (local.length > 0) return declared(local);

    for (const imported of imports.filter(({ specifier }) => specifier !== "")) {
      const binding = imported.names?.find((each) => each.local === path[0]);
      if (!binding) continue;
      const inside = binding.imported === "*" ? path.slice(1) : [binding.imported, ...path.slice(1)];
      const found = await this.#through(imported, file, inside.length > 0 ? inside : ["default"], visited);
      return found.kind !== "declared" && found.name === "default" ? { ...found, name } : found;
    }

    const namespace = within ? namespaceOf({ facts: within, file }) : file.facts.namespace;
    const inNamespace = (prefix: string): CodeType[] =>
      nearest(
        fitting.filter(({ qualified }) => qualified === (prefix ? `${prefix}.${written}` : written)),
        file,
      );
    const scopes = namespace === undefined ? [] : enclosing([namespace, within?.outer].filter(Boolean).join("."));
    const own = scopes
      .filter((scope) => scope.length >= (namespace ?? "").length)
      .map(inNamespace)
      .find(isFilled);
    if (own) return declared(own);

    if (named.length > 0) {
      for (const imported of imports.filter(({ isWildcard }) => isWildcard)) {
        const found = await this.#through(imported, file, path, visited);
        if (found.kind === "declared") return found;
      }
    }
    if (path.length === 1 && (await this.snapshot.moduleOf(file.language)).isBuiltIn?.(name))
      return { kind: "external", name };
    const outer = scopes.map(inNamespace).find(isFilled);
    if (outer) return declared(outer);
    if (fitting.length > 0) return { kind: "declared", types: nearest(fitting, file), isGuess: true };
    // Nothing in the project has the name, so a wildcard import or a full name can only lead to a library.
    const isLibrary =
      name !== "?" && named.length === 0 && (path.length > 1 || imports.some(({ isWildcard }) => isWildcard));
    return { kind: isLibrary ? "external" : "unknown", name };
  }

  /** Follows an import to the type at `path` inside what it imports. */
  async #through(
    imported: ImportFacts,
    from: ParsedFile,
    path: readonly string[],
    visited: Set<string>,
  ): Promise<TypeResolution> {
    const name = path.at(-1) ?? "";
    const target = await this.resolveImport(imported, from);
    if (target.kind !== "files") return { kind: target.kind === "external" ? "external" : "unknown", name };
    const paths = new Set(target.paths);
    const direct = (await this.types.named(name)).filter(
      (type) =>
        type.name === name && type.parts.some(({ facts, file }) => facts.part !== "extension" && paths.has(file.path)),
    );
    const exact = direct.filter(({ facts }) => (facts.outer ?? "") === path.slice(0, -1).join("."));
    if (direct.length > 0) return declared(nearest(exact.length > 0 ? exact : direct, from));
    if (target.isNamespace) return { kind: "unknown", name };

    for (const file of await this.snapshot.factsOf(target.paths.flatMap((each) => this.snapshot.fileAt(each) ?? []))) {
      const found = await this.#reExported(file, path, visited);
      if (found) return found;
    }
    return { kind: "unknown", name };
  }

  async #reExported(
    file: ParsedFile,
    path: readonly string[],
    visited: Set<string>,
  ): Promise<TypeResolution | undefined> {
    const key = `${file.path} ${path.join(".")}`;
    if (visited.has(key)) return undefined;
    visited.add(key);
    const exports = file.facts.imports?.filter(({ isReExport }) => isReExport) ?? [];
    for (const exported of exports) {
      const binding = exported.names?.find(({ local }) => local === path[0]);
      if (!binding) continue;
      const inside = binding.imported === "*" ? path.slice(1) : [binding.imported, ...path.slice(1)];
      return exported.specifier === ""
        ? this.resolve(inside.join("."), { file }, visited)
        : this.#through(exported, file, inside, visited);
    }
    for (const exported of exports.filter(({ isWildcard }) => isWildcard)) {
      const found = await this.#through(exported, file, path, visited);
      if (found.kind === "declared") return found;
    }
    return undefined;
  }
}

function declared(types: readonly CodeType[]): TypeResolution {
  return { kind: "declared", types };
}

function isFilled(types: readonly CodeType[]): boolean {
  return types.length > 0;
}

/** `a.b` gives `a.b`, `a` and the root. */
function enclosing(scope: string): string[] {
  const parts = scope.split(".").filter(Boolean);
  return [...parts.map((_, index) => parts.slice(0, parts.length - index).join(".")), ""];
}

/** Of one file's types of a name, those that are visible from `within`, nearest first; failing that, all of them. */
function innermost(types: readonly CodeType[], within: TypeFacts | undefined): readonly CodeType[] {
  const scopes = enclosing([within?.outer, within?.name].filter(Boolean).join("."));
  const sameNamespace = types.filter(({ facts }) => facts.namespace === within?.namespace);
  const pool = sameNamespace.length > 0 ? sameNamespace : types;
  return scopes.map((scope) => pool.filter(({ facts }) => (facts.outer ?? "") === scope)).find(isFilled) ?? pool;
}

/** Modules of one repository often repeat a full name, and each means its own. */
function nearest(types: readonly CodeType[], from: ParsedFile): CodeType[] {
  const nearness = types.map(({ file }) => sharedFolders(file.path, from.path));
  const best = nearness.reduce((a, b) => Math.max(a, b), 0);
  return types.filter((_, index) => nearness[index] === best);
}
