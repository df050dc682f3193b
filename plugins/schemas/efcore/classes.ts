import { posix } from "node:path";
import {
  type CallValue,
  type CodeType,
  type Located,
  memo,
  type NameValue,
  type ReadFile,
  type SchemaProject,
  type SourceValue,
  type TypeValue,
  type VariableValue,
} from "../../../core/index.js";
import { lastName, ofKind, typesIn } from "../shared/index.js";

/** A type with all its partial declarations. */
export interface Class {
  name: string;
  parts: Located<TypeValue>[];
  modifiers: string[];
  annotations: CallValue[];
  parent?: Class;
  /** The library's class that it extends. */
  outside?: NameValue;
}

export interface Classes {
  named(type: SourceValue | undefined, from: ReadFile): Promise<Class | undefined>;
  /** The classes that these files declare. */
  in(paths: readonly string[]): Promise<Class[]>;
  /** The folder of the project file above a file. */
  assemblyOf(path: string): string;
  /** Whether a reference type with no `?` is never null there. */
  isStrict(path: string): boolean;
}

export function membersOf<Kind extends "variable" | "function">(
  types: readonly Class[],
  kind: Kind,
): Located<Extract<SourceValue, { kind: Kind }>>[] {
  return types.flatMap(({ parts }) =>
    parts.flatMap(({ value, file }) => ofKind(value.body, kind).map((each) => ({ value: each, file }))),
  );
}

/** Fields and properties, ancestors' first, and each once. */
export function variablesOf(types: readonly Class[]): Located<VariableValue>[] {
  const own = membersOf(types.toReversed(), "variable").filter(
    ({ value }) => !value.modifiers.some((each) => each === "static" || each === "const"),
  );
  return [...new Map(own.map((each) => [each.value.name, each])).values()];
}

export function classesOf({ code, read }: SchemaProject): Classes {
  const known = new Map<string, Class>();

  async function classOf(types: readonly CodeType[]): Promise<Class | undefined> {
    const [first] = types;
    // `Row` and `Row<T>` are read as one.
    if (!first || types.some(({ qualified }) => qualified !== first.qualified)) return undefined;
    const key = `${first.qualified} ${assemblyOf(first.file.path)}`;
    if (known.has(key)) return known.get(key);
    const declarations = types.flatMap(({ parts }) => parts.filter(({ facts }) => facts.part !== "extension"));
    const files = await read([...new Set(declarations.map(({ file }) => file.path))]);
    const parts = files.flatMap((file) =>
      typesIn(file).flatMap((value) => (value.name === first.name ? { value, file } : [])),
    );
    const [modifiers, annotations] = [
      parts.flatMap(({ value }) => value.modifiers),
      parts.flatMap(({ value }) => value.annotations),
    ];
    const type: Class = { name: first.name, parts, modifiers, annotations };
    known.set(key, type);
    for (const { value, file } of modifiers.includes("enum") ? [] : parts) {
      const [base] = ofKind(value.bases, "name");
      const found = await named(base, file);
      if (found && found !== type && !found.modifiers.includes("interface")) type.parent = found;
      else if (base && !found && !/^I\p{Lu}/u.test(lastName(base))) type.outside = base;
    }
    return type;
  }

  async function named(type: SourceValue | undefined, from: ReadFile): Promise<Class | undefined> {
    if (type?.kind !== "name" && type?.kind !== "call") return undefined;
    const found = await code.resolveType(type.name, from);
    if (found.kind !== "declared") return undefined;
    const isRivalled = found.isGuess && found.types.length > 1;
    const imported = isRivalled ? await globalUsingsOf(assemblyOf(from.path)) : [];
    return classOf(
      found.types.filter((each) => !isRivalled || imported.some((space) => each.qualified === `${space}.${each.name}`)),
    );
  }

  const globalUsingsOf = memo(async (assembly: string): Promise<string[]> => {
    const sources = ((await code.filesHolding(["global"])).get("global") ?? []).map(({ path }) => path);
    const paths = [
      posix.join(assembly, projectIn(assembly) ?? ""),
      ...sources.filter((path) => assemblyOf(path) === assembly),
    ];
    return paths.flatMap((path) => code.readText(path)?.match(/(?<=\bglobal using |<Using Include=")[\w.]+/g) ?? []);
  });

  const projectIn = (folder: string): string | undefined =>
    code.filesIn(folder).find((name) => name.endsWith(".csproj"));
  const assemblyAt = memo((folder: string): string =>
    folder === "." || projectIn(folder) ? folder : assemblyAt(posix.dirname(folder)),
  );
  const assemblyOf = (path: string): string => assemblyAt(posix.dirname(path));
  const isStrictAt = memo((folder: string): boolean => {
    const texts = [projectIn(folder) ?? [], "Directory.Build.props"]
      .flat()
      .map((name) => code.readText(posix.join(folder, name)));
    const setting = /<Nullable>\s*(\w+)/.exec(texts.join())?.[1];
    return setting ? /^(?:enable|annotations)$/i.test(setting) : folder !== "." && isStrictAt(posix.dirname(folder));
  });

  return {
    named,
    assemblyOf,
    async in(paths) {
      const found: (Class | undefined)[] = [];
      for (const type of await code.typesIn(paths.flatMap((path) => code.fileAt(path) ?? [])))
        found.push(await classOf([type]));
      return [...new Set(found.filter((each) => each !== undefined))];
    },
    isStrict: memo((path: string) => {
      const own = /^[^\S\r\n]*#nullable (enable|disable)/m.exec(code.readText(path) ?? "")?.[1];
      return own ? own === "enable" : isStrictAt(posix.dirname(path));
    }),
  };
}
