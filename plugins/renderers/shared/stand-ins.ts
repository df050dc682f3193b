// Plain boxes and arrows in place of the macros of a PlantUML library that is not at hand.

import { DiagramsError, type Drawing, isDiagramsError, type RenderJob } from "../../../core/index.js";

const LIBRARY = /^\s*(?:!include\w*\s+|!theme\s.*\sfrom\s+)<(?!C4\/)([^>/]*)/i;
const HAS_C4 = /^[^\S\r\n]*!include\w*\s+<C4\//im;
/** The calls of C4 start so, and those of the icon libraries do not. */
const C4_MACRO =
  /^(?:(?:Person|System|Container|Component)(?:Db|Queue)?(?:_Ext|_Boundary)?|(?:Enterprise_)?Boundary(?:_End)?|(?:Deployment_)?Node(?:_[LR])?|(?:Bi)?Rel(?:Index)?(?:_Back)?(?:_(?:[UDLR]|Up|Down|Left|Right|Neighbor)?)?|(?:Lay|LAYOUT|SHOW|HIDE|SET)_\w+|(?:Add|Update|Set|Without)\w*(?:Tag|Style|Property|Header|Legend)\w*|C4\w+|increment|setIndex)$/;
const DEFINITION =
  /^[^\S\r\n]*!(?:unquoted\s+|final\s+)*(?:procedure|function|define\w*|global|local)?\s*(\$?\w+)\s*(?:\(|\??=|\s|$)/gm;
const CALL = /^(\s*(?:!define\s+\w+(?:\([^)]*\))?\s+)?)(\$\w+|[A-Z]\w*|[a-z]\w*(?=\(\w+,\s*"))\s*\(/;
const SETTING = /^\s*[A-Z]+(?:_[A-Z]+)+\s*$/;
const ID = /^\$?[\p{L}_][\p{L}\p{N}_.]*$/u;
const COLOUR = /\$?\b[A-Z]+(?:_[A-Z]+)*_COLOR(?:_[A-Z]+)*\b/g;
/** A library's functions that give an icon or a colour. */
const FUNCTION = /\$\w+(?:IMG|Colou?r)(?=\()/g;
const ICON_ALONE = /"(?:<color:[^>]*>)?(?:<\$(\w+)[^>]*>|\$(\w+)IMG\([^()]*\))(?:<\/color>)?"/g;
const GREY = '"#7D8998"';
/** Blocks whose lines are text or members, where `Save(order)` calls no macro. */
const TEXT_BLOCKS: readonly [start: RegExp, end: RegExp][] = [
  [/^\s*[hr]?(?:note|ref)\b[^:"]*$/i, /^\s*end\s?[hr]?(?:note|ref)\b/i],
  [
    /^\s*(?:legend\b[\w\s]*|(?:(?:left|right|center)\s+)?(?:title|header|footer)\s*)$/i,
    /^\s*end\s?(?:legend|title|header|footer)/i,
  ],
  [/^\s*(?:abstract|class|interface|enum|entity|object|struct|map|json)\s.*\{\s*$/i, /^\s*\}/],
  [/^\s*\w+\s.*\[\s*$/, /\]\s*$/],
  [/^\s*\/'(?!.*'\/)/, /'\//],
];

interface StandIns {
  /** One for each line of the source. */
  lines: string[];
  /** Of the look, colours and functions that it takes from a library. */
  definitions: string[];
  /** The libraries whose includes were taken out. */
  libraries: string[];
  /** The macros that were drawn plainly, and those that drew nothing. */
  replaced: Set<string>;
  dropped: Set<string>;
}

export function usesLibrary(text: string): boolean {
  return text.split("\n").some((line) => LIBRARY.test(line));
}

/** Draws a job with stand-ins, and says so. `remedy` is how to get a library's own look. */
export async function drawWithStandIns(
  job: RenderJob,
  draw: (job: RenderJob) => Promise<Drawing>,
  remedy: string,
): Promise<Drawing> {
  const { lines, definitions, libraries, replaced, dropped } = withStandIns(job.inlined.text);
  const text = lines.toSpliced(1, 0, ...definitions).join("\n");
  const origins = [...definitions.flatMap(() => job.inlined.origins.slice(0, 1)), ...job.inlined.origins];
  const names = libraries.map((name) => `<${name}>`).join(", ");
  const warnings = [
    libraries.length > 0
      ? `The icons and styles of ${names} are missing, and plain boxes stand in. ${remedy}`
      : replaced.size > 0 && "Icons are missing, and plain boxes stand in.",
    dropped.size > 0 && `Nothing is drawn for ${[...dropped].join(", ")}.`,
  ].filter((warning) => warning !== false);
  try {
    const drawing = await draw({ ...job, inlined: { ...job.inlined, text, origins } });
    return { ...drawing, warnings: [...warnings, ...drawing.warnings] };
  } catch (error) {
    if (!isDiagramsError(error) || error.code !== "SYNTAX" || libraries.length === 0) throw error;
    throw new DiagramsError("RENDER_FAILED", `It could not be drawn without ${names}. ${error.message}`, {
      nextStep: `If that line is right, it needs the library. ${remedy}`,
    });
  }
}

/** For a PlantUML that has the libraries, but was not given what a URL names. */
export function orWithStandIns(job: RenderJob, draw: (job: RenderJob) => Promise<Drawing>): Promise<Drawing> {
  return draw(job).catch((error: unknown) => {
    if (!isDiagramsError(error) || error.code !== "SYNTAX" || !job.inlined.warnings?.length) throw error;
    return drawWithStandIns(job, draw, "They are drawn once nothing is included by URL.");
  });
}

function withStandIns(source: string): StandIns {
  const own = new Set(Array.from(source.matchAll(DEFINITION), ([, name = ""]) => name));
  const sprites = new Set(source.match(/(?<=^\s*sprite\s+\$?)\w+/gm));
  const hasC4 = HAS_C4.test(source);
  const isDefined = (name: string): boolean => own.has(name) || (hasC4 && C4_MACRO.test(name));
  const ids = new Set(source.match(/(?<=\bas\s+|^\s*\$?\w+\(\s*)\w+(?=[\s,)])/gm));
  const result = { libraries: [] as string[], replaced: new Set<string>(), dropped: new Set<string>() };
  let textEnd: RegExp | undefined;

  function statement(line: string): string {
    const library = LIBRARY.exec(line)?.[1];
    if (library !== undefined && !result.libraries.includes(library)) result.libraries.push(library);
    if (library !== undefined || (SETTING.test(line) && !isDefined(line.trim()))) return "";
    const [head = "", lead = "", macro] = CALL.exec(line) ?? [];
    const call = macro && !isDefined(macro) ? argumentsOf(line.slice(head.length)) : undefined;
    if (!macro || !call) return line;
    const plain = arrowFor(macro, call.values, ids) ?? boxFor(macro, call.values, call.rest);
    if (!macro.endsWith("Coloring")) result[plain ? "replaced" : "dropped"].add(macro);
    return lead + (plain ?? (/\{\s*$/.test(call.rest) ? "together {" : lead.trim() && "'"));
  }

  const lines = source.split("\n").map((written) => {
    // A box that shows only an icon gets the icon's name.
    const line = written.replace(ICON_ALONE, (all, sprite?: string, image?: string) =>
      sprites.has(sprite ?? "") || own.has(`$${image}IMG`) ? all : `"${sprite ?? image}"`,
    );
    if (textEnd) {
      if (textEnd.test(line)) textEnd = undefined;
      return line;
    }
    textEnd = TEXT_BLOCKS.find(([start]) => start.test(line))?.[1];
    return statement(line);
  });
  const lacking = (pattern: RegExp): string[] => [...new Set(source.match(pattern))].filter((name) => !own.has(name));
  const definitions = [
    ...(result.replaced.size > 0 ? ["skinparam defaultTextAlignment center", "skinparam wrapWidth 200"] : []),
    // C4's own colours have no library's name before them.
    ...lacking(COLOUR)
      .filter((name) => !hasC4 || /^(?!\$)|^\$(?:AWS|AZURE|GCP|MDI)_/.test(name))
      .map((name) => `!${name} = ${name.includes("_BG_") ? '"#FFFFFF"' : GREY}`),
    ...lacking(FUNCTION).map(
      (name) => `!unquoted function ${name}($a="", $b="") !return ${name.endsWith("IMG") ? '""' : GREY}`,
    ),
  ];
  return { ...result, lines, definitions };
}

/** The arguments by position, from just after the bracket, and what follows the call. */
function argumentsOf(text: string): { values: string[]; rest: string } | undefined {
  const values = [""];
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"[^"]*"|[^"(),]+|./g)) {
    if (token === ")" && depth === 0) {
      const given = values.map((value) => value.trim()).filter((value) => !/^\$\w+\s*=/.test(value));
      return { values: given, rest: text.slice(index + 1) };
    }
    depth += Number(token === "(") - Number(token === ")");
    if (token === "," && depth === 0) values.push("");
    else values[values.length - 1] += token;
  }
  return undefined;
}

const textOf = (value = ""): string => value.replace(/^'(.*)'$|"/g, "$1").trim();

function arrowFor(macro: string, values: string[], ids: ReadonlySet<string>): string | undefined {
  const [from = "", to = "", label, technology] = values.map(textOf);
  const isLink = values.slice(0, 2).every((id) => ids.has(id)) && from !== to && /^\$[a-z]|^Send$/.test(macro);
  if (!ID.test(from) || !ID.test(to) || !(isLink || /^(?:Bi)?Rel(?:_|$)/.test(macro))) return undefined;
  const way = /_([UDLR])(?:p|own|eft|ight)?$/.exec(macro)?.[1]?.toLowerCase() ?? "";
  const arrow = macro.includes("_Back") ? `<-${way}-` : `${macro.startsWith("Bi") ? "<" : ""}-${way}->`;
  const caption = [label, technology && `[${technology}]`].filter(Boolean).join("\\n");
  return `${from} ${arrow} ${to}${caption && ` : ${caption}`}`;
}

/** Nearly every library takes `id, label, technology, description`. */
function boxFor(macro: string, values: string[], rest: string): string | undefined {
  const isScaled = /^[\d.]+$/.test(values[1] ?? "") && values.length > 2;
  const isLabelFirst = values[0]?.startsWith('"') && /^\$[a-z]/.test(macro);
  const [id = "", label, ...details] = isScaled
    ? [values[2], values[4]]
    : isLabelFirst
      ? [values[1] ?? textOf(values[0]).replace(/\P{L}/gu, "_"), values[0]]
      : values;
  if (!ID.test(textOf(id)) || /Coloring$|Icon(?:Left|Right)$|^\$?(?:[Ss]et|[Uu]pdate|[Aa]dd)[A-Z]/.test(macro))
    return undefined;
  // An argument with no quotes may be a shape, a colour or an icon.
  const [technology, description] = details.map((value = "") =>
    /^["$]/.test(value) && !/^"#/.test(value) ? textOf(value) : "",
  );
  const kind = macro.replace(/^\$|(?<=.)(?:Participant|Group|_Boundary)$/g, "");
  const caption = [
    `<size:10>«${kind}»</size>`,
    textOf(label) || textOf(id),
    technology && `<size:11>[${technology}]</size>`,
    description,
  ];
  const shape = macro.endsWith("Participant") ? "participant" : "rectangle";
  return `${shape} "${caption.filter(Boolean).join("\\n")}" as ${textOf(id)}${rest}`;
}
