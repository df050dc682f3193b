import {
  callIn,
  type Codebase,
  type CodeMember,
  type CodeType,
  fold,
  IDENTIFIER,
  type Match,
  type Message,
  nameOf,
  type Resolved,
  type Rule,
  type RuleContext,
} from "../../../core/index.js";
import { callsOnlyOthers } from "./shared/callees.js";
import { likeliest } from "./shared/members.js";

/** Written like calls, without being anyone's method. */
const NOT_A_METHOD =
  /^(?:[A-Z]{2,}[A-Z_]*|new|create|init|constructor|return|returns|throws?|raise|await|Ok|Err|Some)$/;

/** Calling the object itself, or an operator, calls these. */
const CALLED_BY_SYNTAX = /^(?:invoke|forward|__\w+)$/;

interface Operation {
  name: string;
  /** Where it is declared. Empty if it is only known to exist. */
  members?: readonly CodeMember[];
  /** The receiver surely lacks it. */
  isMissing?: boolean;
}

export const missingOperation: Rule = {
  name: "missing-operation",
  severity: "error",
  description: "A call message must go to a participant that has the method.",
  kinds: ["sequence"],
  async *check(context) {
    const { code, diagram, matches, verify } = context;
    for (const message of diagram.messages) {
      const receiver = matches.get(message.to);
      if (message.isReply || receiver?.status !== "declared") continue;
      const { name, members, isMissing } = await operationOf(context, message, receiver);
      if (members) verify(message);
      if (!isMissing) continue;
      const [type] = receiver.types;
      const methods = [...(await code.membersOf(type)).declared.values()]
        .flat()
        .filter(({ kind }) => kind === "method");
      const successor = (await context.renamedFrom(name, methods)) ?? likeliest(name, methods)?.best;
      const owner = nameOf(receiver.entity);
      yield {
        subject: `${owner}.${name}`,
        message: `${owner} has no method ${name}.`,
        at: message.range,
        claim: message,
        code: successor ?? type.location,
        suggestion: successor?.name,
        atMost: receiver.atMost,
      };
    }
  },
};

export const missingCall: Rule = {
  name: "missing-call",
  severity: "warning",
  description: "The sender of a call message must make that call.",
  kinds: ["sequence"],
  async *check(context) {
    const { code, diagram, matches } = context;
    for (const message of diagram.messages.filter(({ label, isReply }) => callIn(label) && !isReply)) {
      const [sender, receiver] = [matches.get(message.from), matches.get(message.to)];
      if (sender?.status !== "declared" || receiver?.status !== "declared") continue;
      const { name, members } = await operationOf(context, message, receiver);
      // A message to oneself often just says which method is running.
      if (
        !members?.some(({ kind }) => kind === "method") ||
        sender === receiver ||
        CALLED_BY_SYNTAX.test(name) ||
        ((await mayCall(code, sender.types, [name, ...members.map((each) => each.name)])) &&
          !(await callsOnlyOthers(code, sender, receiver, name)))
      )
        continue;
      const [from, target] = [nameOf(sender.entity), `${nameOf(receiver.entity)}.${name}`];
      yield {
        subject: `${from} -> ${target}`,
        message: `${from} never calls ${target}.`,
        at: message.range,
        claim: message,
        code: sender.types[0].location,
        atMost: sender.atMost,
      };
    }
  },
};

async function operationOf(
  { code, matches }: RuleContext,
  { label, from }: Message,
  receiver: Resolved,
): Promise<Operation> {
  const name = callIn(label);
  if (!name) {
    // Prose can verify a message, by a word that could only be a method's name, but never contradict it.
    const words =
      label.match(new RegExp(IDENTIFIER, "gu"))?.filter((word) => word === label || /.\p{Lu}|_/u.test(word)) ?? [];
    const found = (await Promise.all(words.map((word) => declared(code, receiver.types, word)))).find(Boolean);
    return { name: label, members: found && [] };
  }
  const members = await declared(code, receiver.types, name);
  if (members) return { name, members };
  if (receiver.types.some((type) => fold(type.name) === fold(name))) return { name, members: [] };
  if (
    NOT_A_METHOD.test(name) ||
    (/^\p{Lu}/u.test(name) && ((await code.typesNamed(name)).length > 0 || (await code.isBuiltIn(name))))
  )
    return { name };
  const lists = await Promise.all(receiver.types.map(code.membersOf));
  const sender = matches.get(from);
  const isDoubtful =
    lists.some(({ isComplete, possible }) => !isComplete || possible.has(fold(name))) ||
    isAimedElsewhere(label, name, receiver) ||
    // A module's function may return an object that has the method.
    receiver.types.some(({ facts }) => facts.kind === "module" && facts.mentions?.includes(name)) ||
    (await isSendersOwn(code, sender, receiver, name)) ||
    (await declared(code, (await Promise.all(receiver.types.map(code.descendantsOf))).flat(), name)) !== undefined;
  return { name, isMissing: !isDoubtful };
}

async function declared(
  code: Codebase,
  types: readonly CodeType[],
  name: string,
): Promise<readonly CodeMember[] | undefined> {
  const key = fold(name);
  for (const type of types) {
    const { declared: all, supplied } = await code.membersOf(type);
    const members = all.get(key) ?? all.get(`${key}async`) ?? all.get(key.replace(/async$/, ""));
    if (members ?? (supplied.has(key) || type.file.facts.members?.some((member) => fold(member.name) === key)))
      return members ?? [];
  }
  return undefined;
}

/** In `cache.get(key)`, the method is of something that the participant holds. */
function isAimedElsewhere(label: string, name: string, { entity, types }: Resolved): boolean {
  const holder = fold(
    new RegExp(`(${IDENTIFIER})(?:\\.|::)$`, "u").exec(label.slice(0, label.indexOf(`${name}(`)))?.[1] ?? "",
  );
  return holder !== "" && ![entity.id, "this", "self", types[0].name].some((own) => fold(own).endsWith(holder));
}

/** People also label an arrow with the method that sends it, and a loop with whatever the participant calls. */
async function isSendersOwn(
  code: Codebase,
  sender: Match | undefined,
  receiver: Resolved,
  name: string,
): Promise<boolean> {
  if (sender?.status !== "declared") return false;
  if (sender === receiver) return receiver.types.some((type) => namesUsedBy(type).has(fold(name)));
  const own = (await declared(code, sender.types, name)) ?? [];
  // One that passes the call on under its own name does mean the receiver's method.
  return own.length > 0 && !own.some(({ calls }) => calls?.some((call) => fold(call.name) === fold(name)));
}

/** A method may also be passed as a value, or called by a helper beside the type. */
function namesUsedBy({ parts }: CodeType): Set<string> {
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
