import {
  type CallFacts,
  type Codebase,
  type CodeType,
  DiagramsError,
  isTestCode,
  type MemberFacts,
  memo,
  type ParsedFile,
  type Task,
} from "../../../core/index.js";
import { didYouMean } from "../../../core/unstable.js";
import { Callees, functionIn, type Routine } from "./callees.js";
import { type Frame, nameOf, type Party, Trace } from "./trace.js";

/** Calls fan out with depth. Nobody reads a flow this long, so the search ends there. */
const MAX_STEPS = 5000;

/** Follows the calls from one function or method, depth first, in evaluation order. One that leaves the scope is not followed further. */
export async function traceFrom(code: Codebase, entry: string, depth: number, { signal }: Task): Promise<Trace> {
  const holders = memo(async (name: string): Promise<ParsedFile[]> => {
    const files = (await code.filesHolding([name])).get(name) ?? [];
    return code.factsOf(files.filter(({ language }) => !language.isSchema));
  });
  const mainCode = async (name: string): Promise<ParsedFile[]> =>
    (await holders(name)).filter(({ path }) => !isTestCode(path));
  const callees = new Callees(code, mainCode);
  const trace = new Trace();
  const inScope = new Set(code.files.map(({ path }) => path));
  const partyOf = ({ self, file }: Routine): Party => self ?? file.path;

  /** A method with no body, and one implementation of it in the main code, is that implementation. */
  async function implemented(routine: Routine | undefined): Promise<Routine | undefined> {
    const { self, members: [first] = [] } = routine ?? {};
    if (!self || !first || routine?.members.some(({ calls, isAbstract }) => calls && !isAbstract)) return routine;
    const family = self.facts.isStructural ? await lookalikesOf(self, first.name) : [];
    const heirs = [...new Set([...(await code.descendantsOf(self)), ...family])];
    const concrete = heirs.filter(
      ({ facts, location }) => facts.kind !== "interface" && !facts.isAbstract && !isTestCode(location.path),
    );
    const [only, other] = concrete;
    return (only && !other && (await callees.method(only, first.name))) || routine;
  }

  async function lookalikesOf(face: CodeType, name: string): Promise<CodeType[]> {
    if ((await code.descendantsOf(face)).some(({ facts }) => facts.kind === "class")) return [];
    const asked = [...(await code.membersOf(face)).declared].filter(([, [member]]) => !member?.isOptional);
    const parts = (await mainCode(name)).flatMap(({ facts }) =>
      facts.types.filter(({ members }) => members.some((each) => each.name === name)),
    );
    const types = (await Promise.all(parts.map((part) => code.typesNamed(part.name)))).flat();
    const offers = await Promise.all(types.map(code.membersOf));
    return types.filter((_, index) => asked.every(([key]) => offers[index]?.declared.has(key)));
  }

  async function walk(routine: Routine, running: readonly MemberFacts[], outer: readonly Frame[]): Promise<void> {
    // Recursion is drawn once. Of overloads that fit alike, one that calls its own name means another.
    const body = routine.members.find((member) => member.calls && !running.includes(member));
    const key = String(trace.steps.length);
    for (const call of body?.calls ?? []) {
      signal?.throwIfAborted();
      if (!body || (trace.isCut ||= trace.steps.length === MAX_STEPS)) return;
      const callee = await trace.follow(call, async () => implemented(await callees.exactly(call, routine)));
      if (!callee) continue;
      const blocks = (call.within ?? []).map(({ id, ...block }): Frame => ({ ...block, key: `${key}.${id}` }));
      const frames = [...outer, { key, active: partyOf(routine) }, ...blocks];
      trace.steps.push({
        from: partyOf(routine),
        to: partyOf(callee),
        name: nameOf(callee, call),
        line: call.line,
        frames,
      });
      if (running.length + 1 < depth && inScope.has(callee.file.path))
        await walk(fitting(callee, call), [...running, body], frames);
    }
  }

  const [, typeName, name = entry] = /^(?:(.+)(?:\.|::|#))?([^.:#]+?)(?:\(\))?$/.exec(entry.trim()) ?? [];
  const types = typeName ? await code.typesNamed(typeName.replace(/.*[.:]/, "")) : [];
  const files = (await holders(name)).filter(
    ({ path }) =>
      !typeName ||
      path
        .replace(/\.\w+$/, "")
        .replaceAll("/", ".")
        .endsWith(typeName.replaceAll("/", ".")),
  );
  const found = [
    ...(await Promise.all(
      types
        .toSorted((a, b) => Number(b.qualified.endsWith(typeName ?? "")) - Number(a.qualified.endsWith(typeName ?? "")))
        .map((type) => callees.method(type, name)),
    )),
    ...files.map((file) => functionIn([file], name)),
  ].filter((routine) => routine !== undefined);
  const start = await implemented(found.find(({ file }) => !isTestCode(file.path)) ?? found[0]);
  if (!start) throw await noEntry(code, entry, name, types[0]);
  trace.start = partyOf(start);
  await walk(start, [], []);
  return trace;
}

/** Narrows overloads to those that take as many arguments as the call gives. */
function fitting(routine: Routine, { argumentCount }: CallFacts): Routine {
  const members = routine.members.filter(({ parameters, calls }) => calls && parameters?.length === argumentCount);
  return members.length > 0 ? { ...routine, members } : routine;
}

async function noEntry(
  code: Codebase,
  entry: string,
  name: string,
  type: CodeType | undefined,
): Promise<DiagramsError> {
  const members = type ? [...(await code.membersOf(type)).declared.values()].flat() : [];
  const methods = [...new Set(members.filter(({ kind }) => kind === "method").map((member) => member.name))];
  return new DiagramsError("NOT_FOUND", `The scope declares no function or method "${entry}".`, {
    nextStep: didYouMean(name, methods) || 'Write "Type.method" or the name of a function, or widen the scope.',
  });
}
