import type {
  CallValue,
  FunctionValue,
  Located,
  Location,
  ReadFile,
  SourceValue,
  TypeValue,
} from "../../../core/index.js";
import { at, chainOf, lastName, ofKind, returnedBy, within } from "../shared/index.js";
import { type Reading, underlying } from "./structs.js";

const MIGRATES = /^(?:AutoMigrate|CreateTable)$/;
const STORES = /^(?:Model|Create|Save|First|FirstOrCreate|Take|Last|Find|Delete)$/;
/** After one of these, rows may be loaded into any struct. */
const NAMES_SOURCE = /^(?:Model|Table|Raw|Select|Joins|Scopes)$/;
/** Variables and helpers that hand models on go no deeper, unless they go round in a circle. */
const MAX_HOPS = 6;

export interface Uses {
  migrated: Located<TypeValue>[];
  stored: Located<TypeValue>[];
  /** Those whose table a migration drops. */
  dropped: Set<TypeValue>;
  /** Calls that migrate models that cannot be told. */
  unknown: Location[];
}

/** The structs that the code hands to GORM. */
export async function usesIn(files: readonly ReadFile[], reading: Reading): Promise<Uses> {
  const uses: Uses = { migrated: [], stored: [], dropped: new Set(), unknown: [] };
  for (const file of files)
    for (const scope of file.body) {
      const calls = ofKind(within([scope]), "call");
      // Only a step of gormigrate's drops for good. Elsewhere it is a rollback or a reset.
      const inSteps = new Set(
        within(ofKind(within([scope]), "record").flatMap(({ entries }) => entries.Migrate ?? [])),
      );
      for (const each of within(calls.flatMap(({ named }) => named.Migrate ?? []))) inSteps.add(each);
      for (const call of calls) {
        const [migrates, drops] = [MIGRATES.test(lastName(call)), lastName(call) === "DropTable" && inSteps.has(call)];
        if (!migrates && !drops && !storesFirstArgument(call)) continue;
        const place = { file, scope: scope.kind === "function" ? scope : undefined, reading };
        for (const given of call.args.slice(0, migrates || drops ? undefined : 1)) {
          const found = await structsIn(given, place, 0);
          if (migrates && (found.length === 0 || found.includes(undefined))) uses.unknown.push(at(file, call));
          for (const each of found.filter((struct) => struct !== undefined)) {
            if (drops) uses.dropped.add(each.value);
            else uses[migrates ? "migrated" : "stored"].push(each);
            if (migrates) uses.dropped.delete(each.value);
          }
        }
      }
    }
  return uses;
}

function storesFirstArgument(call: CallValue): boolean {
  const chain = chainOf(call);
  const isOnDatabase = /db|tx|orm/i.test(chain[0]?.name.replace(/\.\w+$/, "") ?? "");
  return (
    STORES.test(lastName(call)) && isOnDatabase && !chain.slice(0, -1).some((each) => NAMES_SOURCE.test(lastName(each)))
  );
}

interface Place {
  file: ReadFile;
  scope?: FunctionValue;
  reading: Reading;
}

/** The struct of a value, or those of a list. One that cannot be told is `undefined`. */
async function structsIn(
  value: SourceValue | undefined,
  place: Place,
  hop: number,
): Promise<(Located<TypeValue> | undefined)[]> {
  const { file, scope, reading } = place;
  if (!value || hop > MAX_HOPS) return [undefined];
  const inAll = async (values: readonly (SourceValue | undefined)[], where = place): ReturnType<typeof structsIn> => {
    const found: (Located<TypeValue> | undefined)[] = [];
    for (const each of values) found.push(...(await structsIn(each, where, hop + 1)));
    return found;
  };
  if (value.kind === "list") return inAll(value.items);
  if (value.kind === "operation") return inAll(value.operands);
  if (value.kind === "variable") return inAll([value.value ?? value.type]);
  if (value.kind !== "name" && value.kind !== "call") return [undefined];
  if (value.kind === "call" && value.name === "new") return inAll(value.args);
  if (value.kind === "call" && value.name === "append") return inAll(value.args.slice(1));
  const locals = [...(scope?.parameters ?? []), ...within(scope?.body ?? [])].filter(
    (each) => (each.kind === "variable" || each.kind === "type") && each.name === value.name,
  );
  // A struct that a migration declares for itself is a copy from the past.
  if (locals.length > 0) return locals.some(({ kind }) => kind === "type") ? [undefined] : inAll(locals);
  const found = value.name === "[]" ? undefined : await reading.project.lookUp(value.name, file);
  if (found?.value.kind === "variable") return inAll([found.value], { file: found.file, reading });
  if (found?.value.kind === "function")
    return inAll([returnedBy(found.value)], { ...found, scope: found.value, reading });
  return [(await underlying({ ...value, kind: "name" }, file, reading)).struct];
}
