import type { DiagramModel } from "../../../../core/index.js";
import type { Line } from "../preprocessor/line.js";
import { readMessage } from "../read/message.js";
import type { Statement } from "../read/statements.js";
import { captures, unknownColour, unknownTrailingColour } from "./colours.js";
import { type Fault, FLOW_WORD, NOTE_ON_LINK, stray, strayEndOfText } from "./fault.js";

const BLOCK =
  /^(?:&\s*)?(end\s*box$|box|alt|opt|loop|par2?|break|critical|group|partition|else|also|end)(?:#(\w+))?(?:\s+#(\w+))?(?=\s|$)/i;
/** No other type of diagram has these. Without one, the engine may draw a faulty sequence as another type. */
const ONLY_SEQUENCE = /^(?:participant|activate|deactivate|autonumber|alt|opt|loop|box)\s+[\w"]/i;
const FOREIGN_END = /^(?:\}|end(?:alt|opt|loop|par|group))$/i;

/** The engine closes what is left open at the end, and drops a note that follows no message. */
export function sequenceFault(statements: readonly Statement[], model: DiagramModel): Fault | undefined {
  // `end` alone is an activity.
  if (model.entities.length === 0) return undefined;
  const isSure = statements.some(({ line }) => ONLY_SEQUENCE.test(line.text));
  const open = { blocks: 0, boxes: 0 };
  const firstMessage = model.messages[0]?.range;
  const firstMentions = new Set(model.entities.map(({ idRanges: [first] }) => `${first?.path}:${first?.line}`));
  let hasMessage = false;

  function colourFault({ line, declaration, isNote }: Statement): Fault | undefined {
    const { text, range } = line;
    if (isNote) {
      if (!hasMessage && !/\s(?:of|over|across)\b/i.test(text.split(":", 1)[0] ?? "")) return undefined;
      return unknownColour(line, [/^ref#(\w+)\s/i.exec(text)?.[1]]) ?? unknownTrailingColour(line);
    }
    // The engine ignores the declaration of a participant that it knows.
    if (declaration || /^create\s/i.test(text))
      return firstMentions.has(`${range.path}:${range.line}`) ? unknownTrailingColour(line) : undefined;
    if (!isSure) return undefined;
    if (readMessage(text))
      return (
        unknownColour(line, captures(text.split(":", 1)[0] ?? "", /-\[#(\w+)[\],]/g)) ?? unknownTrailingColour(line)
      );
    if (/^(?:activate|deactivate|destroy|box)\s.*#\w+$|^\S+\s*\+\+/i.test(text)) return unknownTrailingColour(line);
    return unknownColour(line, [/^return\s+#(\w+)(?:\s|$)/i.exec(text)?.[1]]);
  }

  function blockFault(line: Line, written: string): Fault | undefined {
    const word = written.toLowerCase().replace(/\s+/, "");
    if (word === "box") open.boxes += 1;
    else if (word === "endbox") return open.boxes-- > 0 ? undefined : stray(line, written, '"box"');
    else if (word !== "end" && word !== "else" && word !== "also") open.blocks += 1;
    else if (open.blocks > 0) open.blocks -= word === "end" ? 1 : 0;
    else if (open.boxes > 0 && word === "end") return { line, message: 'A box is closed by "end box", not by "end".' };
    else return strayEndOfText(line) ?? stray(line, written, 'block, such as "alt" or "loop"');
    return undefined;
  }

  for (const statement of statements) {
    const { line } = statement;
    const { text, range } = line;
    const [, word, ...colours] = BLOCK.exec(text) ?? [];
    // A participant may be called `loop`.
    const isBlock = word && !/^\w+\s*(?:\+\+|--)$/.test(text) && !readMessage(text);
    const fault =
      (isBlock ? (blockFault(line, word) ?? unknownColour(line, colours)) : strayEndOfText(line)) ??
      (text.includes("#") ? colourFault(statement) : undefined);
    if (fault) return fault;
    if (isSure && NOTE_ON_LINK.test(text) && /\son\s/i.test(text.split(":", 1)[0] ?? ""))
      return { line, message: 'A sequence has no "note on link". Write "note right" below the message.' };
    if (isSure && (FOREIGN_END.test(text) || FLOW_WORD.test(text)))
      return { line, message: `"${text}" belongs to no block of a sequence, whose blocks are closed by "end".` };
    hasMessage ||= range.line === firstMessage?.line && range.path === firstMessage.path;
  }
  return undefined;
}
