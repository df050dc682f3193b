import {
  type DiagramModel,
  type Entity,
  groupBy,
  type Message,
  nestedLines,
  sequenceLines,
  type SequenceMark,
} from "../../../../core/index.js";
import { CHANGE_COLOURS } from "../../../notation/index.js";
import { PARTICIPANT_KEYWORDS } from "../read/declaration.js";
import { escaped, quoted } from "./escape.js";
import { fillOf, named } from "./structure.js";

const BLOCKS = new Set(["alt", "opt", "loop", "par", "break", "critical"]);

export function printSequence(model: DiagramModel, safe: ReadonlyMap<string, string>): string[] {
  // A participant needs no alias where its name can be written in quotes.
  const namesakes = groupBy(model.entities, ({ label }) => label);
  const inQuotes = new Set(
    model.entities.filter(
      ({ id, label, qualified }) =>
        id === label &&
        id !== safe.get(qualified) &&
        /^[\p{L}\p{N}_$][\p{L}\p{N}_$ ./-]*$/u.test(id) &&
        escaped(id) === id &&
        namesakes.get(id)?.length === 1,
    ),
  );
  const ids = new Map([...safe, ...Array.from(inQuotes, ({ qualified, id }) => [qualified, quoted(id)] as const)]);
  const participant = (entity: Entity): string[] => [
    `${PARTICIPANT_KEYWORDS.has(entity.kind) ? entity.kind : "participant"} ${inQuotes.has(entity) ? quoted(entity.id) : named(entity, ids)}${fillOf(entity)}`,
  ];

  function message({ from, to, label, isReply, change }: Message): string {
    const arrow = `-${change ? `[${CHANGE_COLOURS[change].ink}]` : ""}${isReply ? "-" : ""}>`;
    const [sender, receiver] = [ids.get(from), ids.get(to)];
    return `${sender ? `${sender} ` : "["}${arrow}${receiver ? ` ${receiver}` : "]"}${label && ` : ${escaped(label)}`}`;
  }

  function mark(step: SequenceMark): string {
    if (step.kind === "close") return "end";
    if ("participant" in step) return `${step.kind} ${ids.get(step.participant)}`;
    const word = step.kind === "else" ? "else" : BLOCKS.has(step.block) ? step.block : "group";
    return `${word} ${escaped(step.label)}`.trimEnd();
  }

  return [
    ...nestedLines(model, participant, ({ label }) => [`box ${quoted(label)}`, "end box"]),
    ...sequenceLines(model, (step) => ["kind" in step ? mark(step) : message(step)]),
  ];
}
