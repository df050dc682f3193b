import type { CallFacts, CodeFile, CodeType } from "../../../core/index.js";
import type { Routine } from "./callees.js";

/** These register a callback or fire an event, so what runs, and when, is not written at the call. */
const DEFERRING = new Set(
  "setTimeout setInterval setImmediate nextTick then catch finally on once addEventListener addListener subscribe emit".split(
    " ",
  ),
);

/** A type, or a file by its path. */
export type Party = CodeType | CodeFile["path"];

/** What a message stands inside: one branch of a block, or the activation of a party. */
export type Frame = { key: string } & ({ block: "alt" | "loop"; branch: number; label: string } | { active: Party });

export interface Step {
  from: Party;
  to: Party;
  name: string;
  line: number;
  frames: readonly Frame[];
}

/** The messages that were found, and what became of the calls that gave none. */
export class Trace {
  readonly steps: Step[] = [];
  readonly unresolved = new Set<string>();
  readonly ambiguous = new Set<string>();
  /** Who the flow begins with, even if they send nothing. */
  start?: Party;
  deferredCount = 0;
  /** It was stopped before its end. */
  isCut = false;

  /** What a call leads to, if it is to be drawn. */
  async follow(call: CallFacts, find: () => Promise<Routine | undefined>): Promise<Routine | undefined> {
    if (call.isConstruction) return undefined;
    if (call.isDeferred ?? DEFERRING.has(call.name)) {
      this.deferredCount += 1;
      return undefined;
    }
    const callee = await find();
    if (!callee) this.unresolved.add(call.name);
    if (callee?.isAmbiguous) this.ambiguous.add(call.name);
    return callee;
  }
}

/** The callee's own name, though it was imported under another. */
export function nameOf({ members }: Routine, call: CallFacts): string {
  const name = members[0]?.name ?? call.name;
  return name.toLowerCase() === call.name.toLowerCase() ? call.name : name;
}
