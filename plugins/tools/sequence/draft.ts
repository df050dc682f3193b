import {
  type DiagramModel,
  directive,
  emptyModel,
  type Host,
  newEntity,
  NOWHERE,
  type Task,
} from "../../../core/index.js";
import { heuristicFields, normaliseScope, scanFields } from "../../../core/unstable.js";
import { traceFiles } from "./by-file.js";
import { traceFrom } from "./from-entry.js";
import type { Draft } from "./result.js";
import { marksFor } from "./marks.js";
import type { Party } from "./trace.js";

const LIMITS =
  "Calls are followed through imports and declared types, without running the code. Callbacks, events and calls on values of unknown type are counted or listed, not drawn.";

interface Request {
  scope: string;
  format: string;
  entry?: string;
  depth: number;
  caps: { participants: number; messages: number };
  hasParentheses: boolean;
}

export async function draft(
  host: Host,
  { entry, depth, format, caps, hasParentheses, ...request }: Request,
  task: Task,
): Promise<Draft> {
  const scope = normaliseScope(host.settings.projectRoot, request.scope);
  const code = await host.code({ ...task, scope });
  const trace = entry === undefined ? await traceFiles(code) : await traceFrom(code, entry, depth, task);
  const everyone = [
    ...new Set([...(trace.start ? [trace.start] : []), ...trace.steps.flatMap(({ from, to }) => [from, to])]),
  ];
  const allowed = new Set(everyone.slice(0, caps.participants));
  const steps = trace.steps.filter(({ from, to }) => allowed.has(from) && allowed.has(to)).slice(0, caps.messages);
  const parties = [...allowed];
  const keys = new Map(parties.map((party, index) => [party, String(index)]));
  const names = namesOf(parties, everyone);
  const model: DiagramModel = {
    ...emptyModel("sequence"),
    entities: names.map((id, index) =>
      newEntity({ id, qualified: String(index), kind: "participant", range: NOWHERE }),
    ),
    messages: steps.map(({ from, to, name }) => ({
      from: keys.get(from) ?? "",
      to: keys.get(to) ?? "",
      label: hasParentheses ? `${name}()` : name,
      isReply: false,
      range: NOWHERE,
    })),
    marks: marksFor(steps, (party) => keys.get(party)),
  };

  // The dialect decides what each participant is called, and the checker whether that name leads back to its code.
  const plain = await host.print(model, format);
  const { diagram, findings } = await host.check(host.draft(plain));
  const participants = parties.map((_, index) => diagram.entities[index]?.id ?? names[index] ?? "");
  const bindings = parties.map((party, index) => directive("bind", participants[index] ?? "", pathOf(party)));
  const nameOf = (party: Party): string => participants[Number(keys.get(party))] ?? "";
  return {
    scope,
    format,
    source: hasParentheses && findings.length > 0 ? await host.print({ ...model, comments: bindings }, format) : plain,
    participants,
    participants_included: parties.length,
    participants_available: everyone.length,
    participants_capped: parties.length < everyone.length,
    participant_limit: caps.participants,
    messages: steps.map(({ from, to, name, line }) => ({
      from: nameOf(from),
      to: nameOf(to),
      message: name,
      line,
      via_callback: false,
    })),
    messages_included: steps.length,
    messages_available: trace.steps.length,
    messages_capped: trace.isCut || steps.length < trace.steps.length,
    message_limit: caps.messages,
    deferred_count: trace.deferredCount,
    unresolved_callees: [...trace.unresolved],
    ambiguous_callees: [...trace.ambiguous],
    written: false,
    ...scanFields(code.scan()),
    ...heuristicFields(LIMITS),
  };
}

function pathOf(party: Party): string {
  return typeof party === "string" ? party : party.location.path;
}

/** A type's name or a file's base name, with as much of its path as tells it from everyone else. */
function namesOf(parties: readonly Party[], everyone: readonly Party[]): string[] {
  const spellingsOf = (party: Party): string[] => {
    const stem = pathOf(party)
      .replace(/\.\w+$/, "")
      .split("/");
    const parts =
      typeof party === "string" ? stem : [...(stem.at(-1) === party.name ? stem.slice(0, -1) : stem), party.name];
    const joint = typeof party === "string" ? "/" : ".";
    return [
      ...parts.map((_, index) => parts.slice(-1 - index).join(joint)),
      typeof party === "string" ? party : party.qualified,
    ];
  };
  const all = new Map(everyone.map((party) => [party, spellingsOf(party)]));
  return parties.map((party) => {
    const own = all.get(party) ?? [];
    return (
      own.find((name) => everyone.every((other) => other === party || !all.get(other)?.includes(name))) ??
      own.at(-2) ??
      ""
    );
  });
}
