import { posix } from "node:path";
import { memo, weakMemo } from "../collections.js";
import type { Codebase } from "../contracts/codebase.js";
import type { Located, ReadFile, SchemaProject } from "../contracts/schema-provider.js";
import type { ImportFacts } from "../model/code.js";
import type { SourceValue } from "../model/source-value.js";

/** The later of two declarations wins, as it does when the code runs. */
const declaredIn = weakMemo(
  (body: readonly SourceValue[]): Map<string, SourceValue> =>
    new Map(
      body.flatMap((each) =>
        each.kind === "type" || each.kind === "variable" || each.kind === "function" ? [[each.name, each]] : [],
      ),
    ),
);

function memberOf(value: SourceValue | undefined, [name, ...rest]: readonly string[]): SourceValue | undefined {
  if (!value || name === undefined) return value;
  const owner = value.kind === "variable" ? value.value : value;
  if (owner?.kind === "type") return memberOf(declaredIn(owner.body).get(name), rest);
  return owner?.kind === "record" && Object.hasOwn(owner.entries, name)
    ? memberOf(owner.entries[name], rest)
    : undefined;
}

/** Follows a name through a file's declarations, its imports and its namespace. */
export function lookerUp(code: Codebase, read: SchemaProject["read"]): SchemaProject["lookUp"] {
  const locatedIn = memo((file: ReadFile) => memo((value: SourceValue): Located => ({ value, file })));

  async function targetsOf(imported: ImportFacts, from: ReadFile): Promise<ReadFile[]> {
    const target = await code.resolveImport(imported, from);
    return target.kind === "files" && !target.isNamespace ? read(target.paths) : [];
  }

  async function find(name: string, file: ReadFile, seen: Set<string>): Promise<Located | undefined> {
    const visit = `${file.path} ${name}`;
    if (name === "" || seen.has(visit)) return undefined;
    seen.add(visit);
    const [head = "", ...rest] = name.split(".");
    const declared = declaredIn(file.body);
    const own =
      memberOf(declared.get(head), rest) ??
      memberOf(declared.get(`exports.${head}`), rest) ??
      memberOf(declared.get("module.exports"), head === "default" ? rest : [head, ...rest]);
    // `module.exports = { Hive }` passes on a name, which may itself be imported.
    if (own && !(own.kind === "name" && own.name === name)) return locatedIn(file)(own);
    for (const each of file.facts.imports ?? []) {
      const named = each.names?.find(({ local }) => name === local || name.startsWith(`${local}.`));
      if (!named && !each.isWildcard) continue;
      const tail = named ? name.slice(named.local.length + 1) : name;
      for (const target of await targetsOf(named ? { ...each, names: [named] } : each, file)) {
        const whole = !named || named.imported === "*" ? tail : [named.imported, tail].filter(Boolean).join(".");
        // In `from shop import cart`, `cart` may be a module.
        const isModule = named && posix.parse(target.path.replace(/\/__init__\./, ".")).name === named.imported;
        const found =
          (await find(whole, target, seen)) ??
          (isModule ? await find(tail, target, seen) : undefined) ??
          (whole === "" ? await find("default", target, seen) : undefined);
        if (found) return found;
      }
    }
    return undefined;
  }

  /** For a type that needs no import, or is nested in another. */
  async function findType(name: string, from: ReadFile): Promise<Located | undefined> {
    const parts = name.split(".");
    for (let count = parts.length; count > 0; count--) {
      const resolution = await code.resolveType(parts.slice(0, count).join("."), from);
      if (resolution.kind !== "declared" || resolution.isGuess) continue;
      const [type, rival] = resolution.types;
      const [file] = type && !rival ? await read([type.file.path]) : [];
      if (!type || !file) return undefined;
      const [head = "", ...rest] = [...(type.facts.outer?.split(".") ?? []), type.name, ...parts.slice(count)];
      const value = memberOf(declaredIn(file.body).get(head), rest);
      return value && locatedIn(file)(value);
    }
    return undefined;
  }

  const answersIn = memo((from: ReadFile) =>
    memo(async (name: string) => (await find(name, from, new Set())) ?? findType(name, from)),
  );
  return (name, from) => answersIn(from)(name);
}
