import {
  absent,
  type Answer,
  type Codebase,
  type CodeType,
  type Declared,
  fold,
  found,
  given,
  isTestCode,
  type Message,
  unknown,
} from "../../../core/index.js";
import type { Case } from "../resolvers/resolve.js";
import { between, doubtAbout } from "./about.js";
import { callsOnlyOthers } from "./callees.js";

/** Calling the object itself, or an operator, calls these. */
const CALLED_BY_SYNTAX = /^(?:invoke|forward|__\w+)$/;
/** A method that so many files name is called from somewhere that the sender reaches. */
const MAX_CALLERS = 20;

export function callOf(current: Case, message: Message, operation: Answer<Declared>): Promise<Answer<undefined>> {
  const { code } = current;
  return given(operation, ({ name, members }) =>
    between(current, message, name, async (from, to) => {
      if (from.is !== "types" || to.is !== "types") return unknown(doubtAbout(from.is === "types" ? to : from));
      const [[sender], [receiver]] = [from.types, to.types];
      const names = [name, ...members.map((each) => each.name)];
      // A message to oneself often just says which method is running.
      if (!members.some(({ kind }) => kind === "method") || message.from === message.to || CALLED_BY_SYNTAX.test(name))
        return unknown("indirect");
      const doubt = absent({ location: sender.location });
      if (await mayCall(code, from.types, names))
        return (await callsOnlyOthers(code, from.types, to.types, name)) ? doubt : found(undefined);
      // A file stands for more than it holds, and another language is reached by no call.
      if (sender.facts.kind === "module" || familyOf(sender) !== familyOf(receiver)) return unknown("indirect");
      return (await isCalledFor(current, sender, receiver, names)) ? unknown("indirect") : doubt;
    }),
  );
}

function familyOf({ file: { language } }: CodeType): string {
  return language.family ?? language.name;
}

/** Whether a helper that the sender uses makes the call, or code that hands the method to the sender names it. */
async function isCalledFor(
  { code, path, answers }: Case,
  sender: CodeType,
  receiver: CodeType,
  names: readonly string[],
): Promise<boolean> {
  const holders = new Set(
    [...(await code.filesHolding(names)).values()].flat().filter((file) => !isTestCode(file.path, path)),
  );
  if (holders.size > MAX_CALLERS) return true;
  const used = new Set(sender.parts.flatMap(({ facts }) => facts.mentions ?? []));
  const drawn = new Set(
    [...answers.values()]
      .flatMap((each) => (each.is === "found" && each.value.is === "types" ? each.value.types : []))
      .map(({ name }) => name),
  );
  const holdsIt = (words: readonly string[] = []): boolean => names.some((name) => words.includes(name));
  return (await code.factsOf([...holders])).some(({ facts }) => {
    const isTied = (words: readonly string[] = []): boolean => words.includes(sender.name);
    const isLoose =
      holdsIt(facts.mentions) && (isTied(facts.mentions) || facts.members?.some(({ name }) => used.has(name)));
    return (
      isLoose ||
      facts.types.some(({ name, mentions, members }) => {
        const calls = members.flatMap((member) => member.calls ?? []);
        const isHandedOver = isTied(mentions) && !calls.some((call) => names.includes(call.name) && !call.isDeferred);
        return name !== receiver.name && holdsIt(mentions) && (isHandedOver || (used.has(name) && !drawn.has(name)));
      })
    );
  });
}

/** A method may also be passed as a value, or called by a helper beside the type. */
export function namesUsedBy({ parts }: CodeType): Set<string> {
  const words = parts.flatMap(({ facts, file }) => {
    const declarations = new Set(facts.members.map(({ name }) => name));
    const calls = facts.members.flatMap((member) => member.calls ?? []).map(({ name }) => name);
    return [
      ...calls,
      ...(facts.mentions ?? []).filter((word) => !declarations.has(word)),
      ...(file.facts.mentions ?? []),
      ...(file.facts.imports ?? []).flatMap(({ names = [] }) =>
        names.flatMap(({ imported, local }) => (imported === local ? [] : imported)),
      ),
    ];
  });
  return new Set(words.map(fold));
}

/** True also where there is no body to read. */
async function mayCall(code: Codebase, senders: readonly CodeType[], names: readonly string[]): Promise<boolean> {
  const calls = (type: CodeType): boolean => names.some((name) => namesUsedBy(type).has(fold(name)));
  const ancestries = await Promise.all(senders.map(code.ancestryOf));
  const line = [...senders, ...ancestries.flatMap(({ ancestors }) => ancestors)];
  if (line.some((type) => calls(type) || type.file.facts.hasErrors)) return true;
  const family = [...line, ...(await Promise.all(senders.map(code.descendantsOf))).flat()];
  return (
    family.some(calls) ||
    !family.some(({ parts }) =>
      parts.some(({ facts }) => facts.members.some((member) => member.kind !== "field" && member.calls)),
    )
  );
}
