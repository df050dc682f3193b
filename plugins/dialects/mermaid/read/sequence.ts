import {
  parseSequence,
  type SequenceMessageStmt,
  type SequenceParticipantRef,
  type SequenceStatementNode,
} from "@mermaid-js/diagram-sequence/language";
import { type Group, groupBy, type Message, newEntity, type SequenceMark } from "../../../../core/index.js";
import { drawn } from "./labels.js";
import { byId, LIMITS, mentionsIn, nodesIn, ofType, type Reading, type Source, trimmed, unquoted } from "./reader.js";
import { Texts } from "./texts.js";

export function readSequence(source: Source): Reading {
  const { model, ast, symbols, diagnostics } = parseSequence(source.text, LIMITS);
  const nodes = nodesIn<SequenceStatementNode | SequenceParticipantRef>(ast);
  const nodeAt = byId(nodes);
  const mentionsOf = mentionsIn(source, symbols, ["participant"]);
  const declared = ofType(nodes, "Participant").filter(({ keyword }) => keyword !== "destroy");
  const declarations = groupBy(declared, ({ name }) => name);

  const texts = new Texts(source);
  for (const node of nodes) addText(texts, node);

  const groups = model.boxes.map(({ label, ast: id }): Group => {
    const range = source.rangeOf((nodeAt.get(id) ?? ast).range);
    return { id, qualified: id, label: drawn(label), kind: "box", range };
  });
  const entities = model.participants.map(({ id, label, kind, box, ast: firstMention }) => {
    const own = declarations.get(id) ?? [];
    const alias = own.findLast((declaration) => declaration.alias)?.alias;
    const idRanges = mentionsOf(id);
    const about = { role: "name", of: id } as const;
    if (alias) texts.at(unquoted(source, alias.range), about);
    else if (label === id) texts.id(id, idRanges);
    else for (const { nameRange, range } of own) texts.find(label, { ...range, start: nameRange.end }, about);
    return newEntity({
      id,
      label: drawn(label).replace(/^"([^"]+)"$/, "$1"),
      kind,
      isDeclared: own.length > 0,
      range: source.rangeOf((own[0] ?? nodeAt.get(firstMention) ?? ast).range),
      idRanges,
      ...(box !== undefined && { group: groups[box]?.qualified }),
      ...(alias && { labelRange: unquoted(source, alias.range) }),
    });
  });
  return { kind: "sequence", entities, groups, ...flowOf(source, ast.children), labels: texts.labels, diagnostics };
}

function addText(texts: Texts, node: SequenceStatementNode | SequenceParticipantRef): void {
  if (node.type === "Message" || node.type === "Note") {
    const start = node.children.at(-1)?.range.end ?? node.range.start;
    texts.find(node.text, { ...node.range, start }, { role: node.type === "Note" ? "note" : "message" });
  } else if (node.type === "Box") {
    texts.find(node.label, texts.afterKeyword(node.range), { role: "name", of: node.id });
  } else if (node.type === "Fragment" || node.type === "Section") {
    texts.find(node.label, texts.afterKeyword(node.range), { role: "step" });
  }
}

function flowOf(source: Source, statements: SequenceStatementNode[]): { messages: Message[]; marks: SequenceMark[] } {
  const messages: Message[] = [];
  const marks: SequenceMark[] = [];
  const visit = (node: SequenceStatementNode): void => {
    const place = { before: messages.length, range: trimmed(source, node.range) };
    switch (node.type) {
      case "Message":
        messages.push(messageOf(source, node));
        marks.push(...activationBy(source, node, messages.length));
        break;
      case "Activation":
        marks.push({ ...place, kind: node.active ? "activate" : "deactivate", participant: node.participant });
        break;
      case "Fragment": {
        marks.push({ ...place, kind: "open", block: node.fragment, label: drawn(node.label) });
        node.children.forEach(visit);
        const { start, end } = node.range;
        const range = source.rangeOf({ start: Math.max(start, end - "end".length), end });
        marks.push({ kind: "close", before: messages.length, range });
        break;
      }
      case "Section":
        marks.push({ ...place, kind: "else", label: drawn(node.label) });
        node.children.forEach(visit);
        break;
      case "Rect":
        node.children.forEach(visit);
    }
  };
  statements.forEach(visit);
  return { messages, marks };
}

function messageOf(source: Source, { from, to, text, arrow, range }: SequenceMessageStmt): Message {
  const ends = arrow.includes("reverse") ? { from: to, to: from } : { from, to };
  return { ...ends, label: drawn(text), isReply: arrow.includes("dotted"), range: trimmed(source, range) };
}

/** `A->>+B` activates the receiver, and `B-->>-A` deactivates the sender. */
function activationBy(
  { text, rangeOf }: Source,
  { from, to, arrowRange }: SequenceMessageStmt,
  before: number,
): SequenceMark[] {
  const arrow = text.slice(arrowRange.start, arrowRange.end);
  const range = rangeOf(arrowRange);
  if (arrow.endsWith("+")) return [{ kind: "activate", participant: to, before, range }];
  return /^-.*[^-]-$/.test(arrow) ? [{ kind: "deactivate", participant: from, before, range }] : [];
}
