import path from "node:path";
import { groupBy, memo } from "../collections.js";
import type { CodeType, ParsedFile } from "../contracts/codebase.js";
import type { Language } from "../contracts/language.js";
import type { TypeFacts } from "../model/code.js";
import { fold } from "../model/names.js";
import type { Snapshot } from "./snapshot.js";

type Part = CodeType["parts"][number];

export function familyOf(language: Language): string {
  return language.family ?? language.name;
}

export function namespaceOf({ facts, file }: Part): string | undefined {
  return facts.namespace ?? file.facts.namespace;
}

function qualifiedName(part: Part): string {
  return [namespaceOf(part), part.facts.outer, part.facts.name].filter(Boolean).join(".");
}

/** Joins declarations into types: partial declarations with each other, and extensions with what they extend. */
export class TypeTable {
  readonly #typeOf = new Map<TypeFacts, CodeType>();

  constructor(private readonly snapshot: Snapshot) {}

  /** In the whole project, by folded name. */
  named(name: string): Promise<CodeType[]> {
    return this.#withKey(fold(name));
  }

  /** The type that a declaration is the main part of, or a partial one. */
  async of(part: Part): Promise<CodeType> {
    await this.named(part.facts.name);
    // The language's guess at names missed this one, so it stands alone.
    return this.#typeOf.get(part.facts) ?? this.#join([part]);
  }

  async in(files: readonly ParsedFile[]): Promise<CodeType[]> {
    const parts = files.flatMap(partsIn).filter(({ facts }) => facts.part !== "extension");
    // One large job, where asking name by name would make many small ones.
    const related = await Promise.all(parts.map(({ facts }) => this.snapshot.filesDeclaring(facts.name)));
    await this.snapshot.factsOf([...new Set(related.flat())]);
    return [...new Set(await Promise.all(parts.map((part) => this.of(part))))];
  }

  readonly #byKey = memo((file: ParsedFile) => groupBy(partsIn(file), ({ facts }) => fold(facts.name)));

  readonly #withKey = memo(async (key: string): Promise<CodeType[]> => {
    const files = await this.snapshot.factsOf(await this.snapshot.filesDeclaring(key));
    const parts = files.flatMap((file) => this.#byKey(file).get(key) ?? []);
    const declarations = parts.filter(({ facts }) => facts.part !== "extension");
    const groups = [
      ...groupBy(declarations, (part) =>
        part.facts.part === "partial" ? `${familyOf(part.file.language)} ${qualifiedName(part)}` : part,
      ).values(),
    ];
    for (const extension of parts.filter(({ facts }) => facts.part === "extension")) {
      for (const group of targetsOf(extension, groups)) group.push(extension);
    }
    return groups.map((group) => this.#join(group as [Part, ...Part[]]));
  });

  #join(parts: [Part, ...Part[]]): CodeType {
    const [main] = parts;
    const { facts, file } = main;
    const type = {
      name: facts.name,
      qualified: qualifiedName(main),
      location: { path: file.path, line: facts.line },
      facts,
      file,
      parts,
    };
    for (const part of parts) if (part.facts.part !== "extension") this.#typeOf.set(part.facts, type);
    return type;
  }
}

function partsIn(file: ParsedFile): Part[] {
  return file.facts.types.map((facts) => ({ facts, file }));
}

/** The nearest types of the extension's name. If none is near, all of them: a member too many is never a false finding. */
function targetsOf({ facts, file }: Part, groups: readonly Part[][]): Part[][] {
  const where = (test: (main: Part) => boolean): Part[][] =>
    groups.filter(
      ([main]) =>
        main?.facts.name === facts.name && familyOf(main.file.language) === familyOf(file.language) && test(main),
    );
  const tiers = [
    where((main) => main.file === file),
    where(
      (main) =>
        path.posix.dirname(main.file.path) === path.posix.dirname(file.path) &&
        namespaceOf(main) === namespaceOf({ facts, file }),
    ),
    where(() => true),
  ];
  return tiers.find((tier) => tier.length > 0) ?? [];
}
