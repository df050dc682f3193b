import { explain, serve } from "../../../core/index.js";
import type { EngineAnswer, EngineJob } from "../shared/embedded.js";
import { c4Procedures } from "./c4.js";
import { draw } from "./engine.js";

const C4_INCLUDE = /^\s*!include\w*\s+<C4\/([^>]*)>/i;
const LIBRARY = /^\s*(?:!include\w*\s+|!theme\s.*\sfrom\s+)<([^>/]*)/;
const JAVA_ONLY = /^\s*(?:@start)?(salt|ditaa|dot|math|latex|jcckit)\b(?!\s*[-.<:=])/i;
/** The engine's pattern for a message overflows on one of about 2,000, and it then draws a class diagram. */
const LONG_LINE_CHARS = 1500;
/** The picture of an error has this on a green bar. A label may quote it. */
const ERROR_PLACE = /<rect [^>]*fill="#33FF02"[^>]*><text [^>]*>\[From textarea \(line (\d+)\) \]/;
/** Where the engine stumbles on a line, it asks for a bug report. */
const CRASH = /^You should send a mail .*/;
const CRASHED = "The engine cannot go on from this line. Is there a } too many above it?";
const NEXT_STEP = "Install the plantuml command, with Graphviz; diagrams doctor shows whether it is used.";

/** C4 itself passes over a colour that PlantUML does not know, where our procedures fail. */
const NAMED_COLOUR = /(?<=^\s*(?:Add|Update)\w+\(.*)(\$\w+Color\s*=\s*)"#?(?![\da-f]{3,8}")\w+"/gim;

serve(async ({ text }: EngineJob): Promise<EngineAnswer> => {
  const first = await answerTo(text);
  const isColour = "refusal" in first && first.refusal.startsWith("No such color") && /<C4\//i.test(text);
  const second = isColour ? await answerTo(text.replace(NAMED_COLOUR, '$1""')) : first;
  if (second === first || "refusal" in second) return first;
  return {
    ...second,
    warnings: [...second.warnings, "A style names an unknown colour, so named colours are not used."],
  };
});

async function answerTo(text: string): Promise<EngineAnswer> {
  const [first = "", ...written] = text.trimEnd().split("\n");
  const c4Files = written.flatMap((line) => C4_INCLUDE.exec(line)?.[1] ?? []);
  const body = written.map((line) => (C4_INCLUDE.test(line) || /^\s*!theme\s.*<C4\//i.test(line) ? "" : line));
  const library = body.map((line) => LIBRARY.exec(line)?.[1]).find(Boolean);
  if (library)
    return { refusal: `The library <${library}> does not ship with the embedded engine.`, nextStep: NEXT_STEP };
  const type = [first, body.find((line) => line.trim()) ?? ""].map((line) => JAVA_ONLY.exec(line)?.[1]).find(Boolean);
  if (type) return { refusal: `The embedded engine does not draw ${type} diagrams.`, nextStep: NEXT_STEP };

  const prelude = c4Files.length > 0 ? c4Procedures(c4Files, text) : [];
  const svg = await draw([first, ...prelude, ...body]).catch((error: unknown) => ({
    refusal: `The embedded engine failed: ${explain(error).slice(0, 200)}`,
    nextStep: NEXT_STEP,
  }));
  if (typeof svg !== "string") return svg;
  const line = ERROR_PLACE.exec(svg)?.[1];
  if (line)
    return { refusal: lastTextOf(svg).replace(CRASH, CRASHED), line: Math.max(1, Number(line) - prelude.length) };
  const warnings = [
    body.some(({ length }) => length > LONG_LINE_CHARS) &&
      `A line of over ${LONG_LINE_CHARS} characters may be misread by the embedded engine.`,
    body.some((each) => /^\s*newpage\b/i.test(each)) && "Only the first page is drawn.",
  ];
  return { output: svg, warnings: warnings.filter((warning) => warning !== false) };
}

/** The picture of an error quotes the source, and ends with the reason. */
function lastTextOf(svg: string): string {
  const texts = Array.from(svg.matchAll(/<text[^>]*>([^<]*)/g), ([, text = ""]) => text.replace(/\s/g, " ").trim());
  const entities: Record<string, string> = { lt: "<", gt: ">", quot: '"', amp: "&" };
  return (texts.findLast(Boolean) ?? "Syntax Error").replace(/&(\w+);/g, (all, name: string) => entities[name] ?? all);
}
