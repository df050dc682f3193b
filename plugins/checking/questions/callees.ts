import { type CallFacts, type Codebase, type CodeType, fold, simpleName } from "../../../core/index.js";

/** Whether the sender never names the receiver, and each of its calls of that name surely goes to another type. */
export async function callsOnlyOthers(
  code: Codebase,
  senders: readonly [CodeType, ...CodeType[]],
  receivers: readonly [CodeType, ...CodeType[]],
  name: string,
): Promise<boolean> {
  const [[from], [to]] = [senders, receivers];
  if (senders.length + receivers.length > 2 || to.facts.kind === "module") return false;
  const [ours, theirs] = await Promise.all([code.ancestryOf(from), code.ancestryOf(to)]);
  const parts = [from, ...ours.ancestors].flatMap((type) => type.parts);
  const family = [to, ...theirs.ancestors];
  if (parts.some(({ facts }) => family.some((type) => facts.mentions?.includes(type.name)))) return false;
  const members = parts.flatMap(({ facts }) => facts.members);

  async function isElsewhere({ receiver: path = "", receiverType }: CallFacts): Promise<boolean> {
    const field = members.find((member) => member.kind === "field" && member.name === path.replace(/^this\./, ""));
    const written = (path.includes(".") ? undefined : receiverType) ?? field?.type ?? "";
    const resolution =
      simpleName(written) === written ? await code.resolveType(written, from.file, from.facts) : undefined;
    const isUnrelated = async (type: CodeType): Promise<boolean> =>
      (type.facts.kind === "class" || (type.facts.kind === "interface" && !type.facts.isStructural)) &&
      ![type, ...(await code.ancestryOf(type)).ancestors].some((each) => family.includes(each));
    return resolution?.kind === "declared" && (await Promise.all(resolution.types.map(isUnrelated))).every(Boolean);
  }
  const calls = members.flatMap((member) => member.calls ?? []).filter((call) => fold(call.name) === fold(name));
  return calls.length > 0 && (await Promise.all(calls.map(isElsewhere))).every(Boolean);
}
