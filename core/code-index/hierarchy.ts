import { groupBy, memo } from "../collections.js";
import type { Ancestry, Base, CodeType, Members, OutsideType } from "../contracts/codebase.js";
import { fold } from "../model/names.js";
import { libraryEntry } from "./known-bases.js";
import type { NameResolver } from "./name-resolver.js";
import type { Snapshot } from "./snapshot.js";

/** What types derive from, and the members that they get that way. */
export class Hierarchy {
  constructor(
    private readonly snapshot: Snapshot,
    private readonly names: NameResolver,
  ) {}

  readonly basesOf = memo((type: CodeType): Promise<Base[]> => {
    const bases = type.parts.flatMap(({ facts, file }) =>
      (facts.heritage ?? []).map(async (heritage) => ({
        heritage,
        resolution: await this.names.resolve(heritage.name, { file, within: facts, isBase: true }),
      })),
    );
    return Promise.all(bases);
  });

  readonly ancestryOf = memo(async (type: CodeType): Promise<Ancestry> => {
    // A set that grows while it is walked: breadth first, and safe from cycles.
    const line = new Set([type]);
    const outside: OutsideType[] = [];
    for (const each of line) {
      for (const { heritage, resolution } of await this.basesOf(each)) {
        if (resolution.kind !== "declared") outside.push(resolution);
        else for (const base of resolution.types) line.add(base);
        if (resolution.kind === "declared" && resolution.isGuess)
          outside.push({ kind: "unknown", name: heritage.name });
      }
    }
    return { ancestors: [...line].slice(1), outside };
  });

  readonly membersOf = memo(async (type: CodeType): Promise<Members> => {
    const { ancestors, outside } = await this.ancestryOf(type);
    const { universalMembers = [], knownBases, generatingBases } = await this.snapshot.moduleOf(type.file.language);
    const parts = [type, ...ancestors].flatMap((owner) => owner.parts.map((part) => ({ ...part, owner })));
    const members = parts.flatMap(({ facts, file, owner }) =>
      facts.members.map((member) => ({ ...member, path: file.path, owner })),
    );
    const libraries = outside.map(({ name }) => ({
      members: libraryEntry(name, parts, knownBases),
      maySupply: libraryEntry(name, parts, generatingBases),
    }));
    const declared = groupBy(members, ({ name }) => fold(name));
    const supplied = new Set(
      [
        ...universalMembers,
        ...libraries.flatMap((library) => library.members ?? []),
        ...parts.flatMap(({ facts }) => facts.supplied ?? []),
      ].map(fold),
    );
    const possible = new Set(parts.flatMap(({ facts }) => facts.possible ?? []).map(fold));
    const isAllRead = parts.every(({ facts, file }) => !facts.isOpen && !file.facts.hasErrors);
    return {
      declared,
      supplied,
      possible,
      isComplete: isAllRead && libraries.every((library) => library.members),
      lacksMethod: (name) =>
        isAllRead &&
        ![declared, supplied, possible].some((names) => names.has(fold(name))) &&
        libraries.every((library) => library.members || library.maySupply?.(name) === false),
    };
  });
}
