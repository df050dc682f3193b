import { NOWHERE, type SequenceMark } from "../../../core/index.js";
import type { Frame, Party, Step } from "./trace.js";

/** The blocks and activations around the messages that are drawn. Those with no message in them never open. */
export function marksFor(steps: readonly Step[], idOf: (party: Party) => string | undefined): SequenceMark[] {
  const marks: SequenceMark[] = [];
  let open: readonly Frame[] = [];
  for (const [before, { frames }] of [...steps, { frames: [] }].entries()) {
    const at = { before, range: NOWHERE };
    const enter = (frame: Frame, isEntering: boolean): void => {
      const participant = "active" in frame ? idOf(frame.active) : undefined;
      if (participant) marks.push({ ...at, kind: isEntering ? "activate" : "deactivate", participant });
      if ("block" in frame)
        marks.push(
          isEntering
            ? { ...at, kind: "open", block: frame.block, label: labelOf(frame.label) }
            : { ...at, kind: "close" },
        );
    };
    let shared = 0;
    while (shared < open.length && isSameBranch(open[shared], frames[shared])) shared += 1;
    const next = frames[shared];
    const isNextBranch = next !== undefined && "block" in next && next.key === open[shared]?.key;
    const kept = shared + Number(isNextBranch);
    for (const frame of open.slice(kept).reverse()) enter(frame, false);
    if (isNextBranch) marks.push({ ...at, kind: "else", label: labelOf(next.label) });
    for (const frame of frames.slice(kept)) enter(frame, true);
    open = frames;
  }
  return marks;
}

function isSameBranch(a: Frame | undefined, b: Frame | undefined): boolean {
  const branchOf = (frame: Frame): number | undefined => ("block" in frame ? frame.branch : undefined);
  return a !== undefined && a.key === b?.key && branchOf(a) === branchOf(b);
}

/** The last branch may be the first that is drawn. */
function labelOf(label: string): string {
  return label === "else" ? "otherwise" : label;
}
