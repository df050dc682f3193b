// Our own small C4 library, in PlantUML's macro language. It takes the calls of C4-PlantUML, and draws elements,
// boundaries, relations, tags and a legend. Sprites and property tables are accepted and not drawn.

const COLOURS: Readonly<Record<string, [fill: string, border: string, text: string]>> = {
  person: ["#08427B", "#073B6F", "#FFFFFF"],
  system: ["#1168BD", "#3C7FC0", "#FFFFFF"],
  container: ["#438DD5", "#3C7FC0", "#FFFFFF"],
  component: ["#85BBF0", "#78A8D8", "#000000"],
  external_person: ["#686868", "#8A8A8A", "#FFFFFF"],
  external_system: ["#999999", "#8A8A8A", "#FFFFFF"],
  external_container: ["#B3B3B3", "#A6A6A6", "#FFFFFF"],
  external_component: ["#CCCCCC", "#BFBFBF", "#000000"],
};
const DIRECTIONS: Readonly<Record<string, string>> = { U: "up", D: "down", L: "left", R: "right" };
const ELEMENT_STYLE =
  "bgColor fontColor borderColor shadowing shape sprite techn legendText legendSprite borderStyle borderThickness type";

const optional = (names: string): string =>
  names
    .split(" ")
    .map((name) => `$${name}=""`)
    .join(", ");
const procedure = (name: string, parameters: string, ...body: string[]): string[] => [
  `!unquoted procedure ${name}(${parameters})`,
  ...body,
  "!endprocedure",
];
const remember = (what: string, tag: string, value: string): string =>
  `%set_variable_value("$c4_${what}_" + ${tag}, ${value})`;
const when = (test: string, ...body: string[]): string[] => [`!if ${test}`, ...body, "!endif"];

const COMMON = String.raw`
skinparam defaultTextAlignment center
skinparam wrapWidth 200
skinparam maxMessageSize 150
skinparam shadowing false
skinparam ArrowColor #666666
skinparam ArrowFontColor #666666
skinparam ArrowFontSize 12
skinparam LegendBorderColor transparent
skinparam LegendBackgroundColor transparent
!global $c4_step = 0
!function $c4_look($what, $tags, $fallback)
!foreach $c4_tag in %splitstr($tags, "+")
!if %get_variable_value("$c4_" + $what + "_" + $c4_tag) != ""
!return %get_variable_value("$c4_" + $what + "_" + $c4_tag)
!endif
!endfor
!return $fallback
!endfunction
!function $c4_colour($colour)
!if %substr($colour, 0, 1) == "#"
!return %substr($colour, 1)
!endif
!return $colour
!endfunction
!function $c4_caption($head, $techn, $descr)
!$c4_text = $head
!if $techn != ""
!$c4_text = $c4_text + "\n<size:12>//[" + $techn + "]//</size>"
!endif
!if $descr != ""
!$c4_text = $c4_text + "\n\n" + $descr
!endif
!return $c4_text
!endfunction
!function $c4_link($url)
!if $url == ""
!return ""
!endif
!return "[[" + $url + "]]"
!endfunction
!function $c4_bold($label)
!$c4_lines = ""
!$c4_rest = $label
!while %strpos($c4_rest, "\n") >= 0
!$c4_lines = $c4_lines + %substr($c4_rest, 0, %strpos($c4_rest, "\n")) + "\n<b>"
!$c4_rest = %substr($c4_rest, %strpos($c4_rest, "\n") + 2)
!endwhile
!return "<b>" + $c4_lines + $c4_rest
!endfunction`;

interface Flavour {
  isSequence: boolean;
  /** Relations are numbered. */
  isDynamic: boolean;
  /** The kinds of element that the diagram has. */
  kinds: string[];
  tags: string[];
}

/** The lines that define what `source` calls. Defining only that keeps the engine quick. */
export function c4Procedures(files: readonly string[], source: string): string[] {
  const called = [...new Set(Array.from(source.matchAll(/\b([A-Za-z]\w+)\s*\(/g), ([, name = ""]) => name))];
  const flavour: Flavour = {
    isSequence: files.some((file) => /sequence/i.test(file)),
    isDynamic: files.some((file) => /dynamic/i.test(file)),
    kinds: Object.keys(COLOURS).filter((kind) => called.some((name) => kindOf(name) === kind)),
    tags: Array.from(source.matchAll(/^\s*Add(?!Rel|Boundary)\w+Tag\(\s*"([^"]+)"/gm), ([, tag = ""]) => tag),
  };
  const own = new Set(
    Array.from(source.matchAll(/^\s*!(?:unquoted\s+)?(?:procedure|function|define\w*)\s+(\w+)/gm), ([, name]) => name),
  );
  const definers = [element, boundary, relation, tagging, setting];
  return [
    ...COMMON.trim().split("\n"),
    ...called
      .filter((name) => !own.has(name))
      .flatMap((name) => definers.flatMap((define) => define(name, flavour) ?? [])),
  ];
}

function kindOf(name: string): string | undefined {
  const [, family, isExternal] = /^(Person|System|Container|Component)(?:Db|Queue)?(_Ext)?$/.exec(name) ?? [];
  return family && `${isExternal ? "external_" : ""}${family.toLowerCase()}`;
}

function element(name: string, { isSequence }: Flavour): string[] | undefined {
  const kind = kindOf(name) ?? "";
  const [fill, border, text] = COLOURS[kind] ?? [];
  if (!fill) return undefined;
  const hasTechnology = /container|component/.test(kind);
  const shape = name.includes("Db")
    ? "database"
    : name.includes("Queue")
      ? "queue"
      : isSequence
        ? "participant"
        : kind.endsWith("person")
          ? "person"
          : "rectangle";
  const look = (what: string, fallback = ""): string =>
    `$c4_colour($c4_look("${what}", $tags + "+${kind}", "${fallback}"))`;
  const caption = (head: string, descr: string): string =>
    `$c4_caption(${head}, ${hasTechnology ? "$techn" : "$type"}, ${descr})`;
  return procedure(
    name,
    `$alias, $label, ${optional(hasTechnology ? "techn descr sprite tags link baseShape" : "descr sprite tags link type baseShape")}`,
    ...(isSequence
      ? [
          `skinparam ${shape}FontColor<<${kind}>> #${look("text", text)}`,
          "hide stereotype",
          `${shape} "${caption('"==" + $label', '""')}" as $alias <<${kind}>> #${look("fill", fill)}`,
        ]
      : [
          `${shape} "${caption('"==" + $label', "$descr")}" as $alias $c4_link($link) #${look("fill", fill)};line:${look("border", border)};text:${look("text", text)}`,
        ]),
  );
}

function boundary(name: string, { isSequence }: Flavour): string[] | undefined {
  if (name === "Boundary_End") return procedure(name, "", "end box");
  const [isBoundary, family] = /^(?:(Enterprise|System|Container)_)?Boundary$/.exec(name) ?? [];
  const isNode = /^(?:Deployment_)?Node(?:_[LR])?$/.test(name);
  if (!isBoundary && !isNode) return undefined;
  const parameters = isNode ? "type descr sprite tags link" : family ? "tags link descr" : "type tags link descr";
  const caption = `$c4_caption("==" + $label, ${family ? `"${family.toLowerCase()}"` : "$type"}, $descr)`;
  const look = (what: string, fallback: string): string => `$c4_colour($c4_look("${what}", $tags, "${fallback}"))`;
  const style = `#${look("fill", "#FFFFFF")};line:${look("border", isNode ? "#A2A2A2" : "#444444")};${isNode ? "" : "line.dashed;"}text:${look("text", "#444444")}`;
  return procedure(
    name,
    `$alias, $label, ${optional(parameters)}`,
    isSequence ? 'box "$label"' : `rectangle "${caption}" as $alias ${style}`,
  );
}

function relation(name: string, { isSequence, isDynamic }: Flavour): string[] | undefined {
  const layout = /^Lay_([UDLR])/.exec(name)?.[1];
  if (layout)
    return procedure(
      name,
      `$from, $to, ${optional("distance")}`,
      `$from -[hidden]${name === "Lay_Distance" ? "" : DIRECTIONS[layout]}- $to`,
    );
  if (name === "Rel_")
    return procedure(name, "$from, $to, $label, $direction", "$from $direction $to : $c4_bold($label)");
  const [isRelation, isMutual, isIndexed, isBack, way = ""] =
    /^(Bi)?Rel(Index)?(_Back)?(?:_([UDLRN])[a-z]*)?$/.exec(name) ?? [];
  if (!isRelation) return undefined;
  const colour = (what: string): string => `$c4_colour($c4_look("${what}", $tags, "#666666"))`;
  const line = `-[#${colour("line")}$c4_look("dash", $tags, "")]${isSequence || way === "N" ? "" : `${DIRECTIONS[way] ?? ""}-`}`;
  const arrow = `${isMutual || isBack ? "<<" : ""}${line}${isBack ? "" : ">>"}`;
  const numbering =
    isDynamic && !isIndexed ? when('$index == ""', "!$c4_step = $c4_step + 1", "!$index = $c4_step") : [];
  return procedure(
    name,
    `${isIndexed ? "$index, " : ""}$from, $to, ${optional(`label techn descr sprite tags link rel${isIndexed ? "" : " index"}`)}`,
    ...numbering,
    ...when('$index != ""', '!$label = $index + ": " + $label'),
    `$from ${isSequence ? arrow.replace(/([<>])\1/g, "$1") : arrow} $to : $c4_caption($c4_bold($label), $techn, $descr)`,
  );
}

function tagging(name: string): string[] | undefined {
  if (name === "AddRelTag") {
    const parameters = optional("textColor lineColor lineStyle sprite techn legendText legendSprite lineThickness");
    return procedure(
      name,
      `$tag, ${parameters}`,
      remember("line", "$tag", "$lineColor"),
      ...when('$lineStyle != ""', remember("dash", "$tag", '"," + $lineStyle')),
    );
  }
  if (!/^(?:Add\w+Tag|UpdateElementStyle)$/.test(name)) return undefined;
  const kept = { fill: "$bgColor", text: "$fontColor", border: "$borderColor", legend: "$legendText" };
  const tag = name.startsWith("Add") ? "$tagStereo" : "$elementName";
  return procedure(
    name,
    `${tag}, ${optional(ELEMENT_STYLE)}`,
    ...Object.entries(kept).map(([what, value]) => remember(what, tag, value)),
  );
}

function setting(name: string, flavour: Flavour): string[] | undefined {
  if (/^(?:(?:Dashed|Dotted|Bold|Solid)Line|\w+Shape|Small|Normal|None|LEGEND)$/.test(name)) {
    const value = name === "SolidLine" ? "plain" : name.replace(/Line$/, "").toLowerCase();
    return [`!function ${name}()`, `!return "${value}"`, "!endfunction"];
  }
  const steps: Record<string, string> = {
    Index: "$c4_step + $by",
    SetIndex: "$by",
    LastIndex: "$c4_step",
    increment: "$c4_step + $by",
    setIndex: "$by - 1",
  };
  if (Object.hasOwn(steps, name)) {
    const step = `!$c4_step = ${steps[name]}`;
    return /^[a-z]/.test(name)
      ? [`!procedure ${name}($by=1)`, step, "!endprocedure"]
      : [`!function ${name}($by=1)`, step, "!return $c4_step", "!endfunction"];
  }
  if (
    !/^(?:(?:LAYOUT|SHOW|HIDE|SET)_[A-Z_]+|Update\w+|SetDefaultLegendEntries|\w*Property\w*)$/.test(name) ||
    name === "UpdateElementStyle"
  )
    return undefined;
  const direction = {
    LAYOUT_TOP_DOWN: "top to bottom",
    LAYOUT_LEFT_RIGHT: "left to right",
    LAYOUT_LANDSCAPE: "left to right",
  }[name];
  const body =
    direction && !flavour.isSequence ? [`${direction} direction`] : name.endsWith("LEGEND") ? legend(flavour) : [];
  return procedure(
    name,
    optional(
      `first second third fourth alias hideStereotype details show elementName textColor lineColor ${ELEMENT_STYLE}`,
    ),
    ...body,
  );
}

function legend({ kinds, tags }: Flavour): string[] {
  const row = (tag: string, fill = "#FFFFFF", text = "#000000"): string =>
    `|<#$c4_colour($c4_look("fill", "${tag}", "${fill}"))><color:$c4_look("text", "${tag}", "${text}")> $c4_look("legend", "${tag}", "${tag.replace("_", " ")}") </color>|`;
  const rows = [
    ...kinds.map((kind) => row(kind, COLOURS[kind]?.[0], COLOURS[kind]?.[2])),
    ...tags.map((tag) => row(tag)),
  ];
  return ["legend right", "<#transparent,#transparent>|**Legend** |", ...rows, "endlegend"];
}
