import {
  type DiagramModel,
  type Entity,
  type Message,
  nestedLines,
  sequenceLines,
  type SequenceMark,
} from "../../../../core/index.js";
import { CHANGE_COLOURS } from "../../../notation/index.js";
import { escaped, type Ids } from "./escape.js";

/** The word that starts each later branch of a block. */
const BRANCHES: Readonly<Record<string, string>> = { alt: "else", par: "and", critical: "option" };

export function printSequence(model: DiagramModel, ids: Ids): string[] {
  const participant = ({ qualified, label, kind }: Entity): string[] => {
    const id = ids.get(qualified);
    return [`${kind === "actor" ? "actor" : "participant"} ${id}${label === id ? "" : ` as ${escaped(label, "@")}`}`];
  };

  function message({ from, to, label, isReply, change }: Message): string[] {
    // Mermaid has no arrow from the edge of the picture.
    const [sender = ids.get(to), receiver = sender] = [ids.get(from), ids.get(to)];
    const line = `${sender}${isReply ? "-->>" : "->>"}${receiver}: ${escaped(label) || "#32;"}`;
    const rgb = change && CHANGE_COLOURS[change].fill.match(/\w\w/g)?.map((pair) => parseInt(pair, 16));
    return rgb ? [`rect rgb(${rgb.join(", ")})`, `  ${line}`, "end"] : [line];
  }

  const open: string[] = [];
  const active: string[] = [];
  function mark(step: SequenceMark): string[] {
    if ("participant" in step) {
      // It is an error here to end an activation that never began.
      const index = step.kind === "activate" ? active.push(step.participant) : active.lastIndexOf(step.participant);
      if (step.kind === "deactivate" && index >= 0) active.splice(index, 1);
      return index < 0 ? [] : [`${step.kind} ${ids.get(step.participant)}`];
    }
    if (step.kind === "close") return open.pop() ? ["end"] : [];
    const label = escaped(step.label);
    if (step.kind === "open")
      open.push(["alt", "loop", "par", "critical", "break"].includes(step.block) ? step.block : "opt");
    const block = open.at(-1) ?? "";
    const word = step.kind === "open" ? block : BRANCHES[block];
    return word ? [`${word} ${label}`.trimEnd()] : block ? ["end", `${block} ${label}`.trimEnd()] : [];
  }

  return [
    ...nestedLines(model, participant, ({ label }) => [`box transparent ${escaped(label)}`, "end"]),
    ...sequenceLines(model, (step) => ("kind" in step ? mark(step) : message(step))),
    ...open.map(() => "end"),
  ];
}
