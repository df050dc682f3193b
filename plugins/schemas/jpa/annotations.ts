import type { CallValue, ReadFile, SchemaProject, SourceValue } from "../../../core/index.js";
import { annotation, argument, COMPUTED, itemsOf, lastName, ofKind, resolveText, textOf } from "../shared/index.js";

export interface Annotated {
  annotations: CallValue[];
}

/** The annotations, with each constant that is a string written out. Hibernate's namesakes of JPA's are left out. */
export async function spelledOut(given: Annotated, file: ReadFile, project: SchemaProject): Promise<CallValue[]> {
  async function spell(value: SourceValue): Promise<SourceValue> {
    if (value.kind === "call") return spellCall(value);
    if (value.kind === "list") return { ...value, items: await Promise.all(value.items.map(spell)) };
    const text = value.kind === "literal" ? undefined : await resolveText(project, value, file);
    return text === undefined ? value : { kind: "literal", line: value.line, value: text };
  }
  async function spellCall(call: CallValue): Promise<CallValue> {
    const named = Object.entries(call.named).map(async ([key, value]) => [key, await spell(value)] as const);
    const args = await Promise.all(call.args.map(spell));
    return { ...call, args, named: Object.fromEntries(await Promise.all(named)) };
  }
  const own = given.annotations.filter(({ name }) => !/^org\.hibernate\.annotations\.(?:Table|Entity)$/.test(name));
  return Promise.all(own.map(spellCall));
}

/** The items of an array, which Kotlin may spell as a call. */
export function elementsOf(value: SourceValue | undefined): SourceValue[] {
  return value?.kind === "call" && value.name === "arrayOf" ? value.args : itemsOf(value);
}

export const callsIn = (value: SourceValue | undefined): CallValue[] => ofKind(elementsOf(value), "call");

/** Every use of an annotation, be it repeated or gathered in its plural. */
export function repeated({ annotations }: Annotated, name: string): CallValue[] {
  return annotations.flatMap((each) => {
    if (lastName(each) === name) return each;
    return lastName(each) === `${name}s` ? [each.named.value, ...each.args].flatMap(callsIn) : [];
  });
}

/** The name that an annotation gives. Nothing if it leaves the default, and `COMPUTED` if it cannot be told. */
export function nameIn(call: CallValue | undefined, key = "name"): string | undefined {
  // Kotlin lets the first argument go unnamed.
  const value = key === "name" || key === "value" ? argument(call, 0, key) : call?.named[key];
  return value && ((textOf(value) ?? COMPUTED) || undefined);
}

/** The constant that an annotation's one setting is given: `JOINED`. */
export function choiceIn(owner: Annotated, name: string, key = "value"): string {
  return lastName(argument(annotation(owner, name), 0, key));
}
