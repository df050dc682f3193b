// Our own small C4 library, in PlantUML's macro language. It takes the calls of C4-PlantUML, and draws elements,
// boundaries, relations, tags, properties and a legend. Sprites, shapes and themes are accepted and not drawn.

import { type Flavour, optional, procedure, when } from "./c4-macros.js";
import { property, setting, sketch, tagging } from "./c4-styles.js";
import { COLOURS, variablesIn } from "./c4-variables.js";

const DIRECTIONS: Readonly<Record<string, string>> = { U: "up", D: "down", L: "left", R: "right" };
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
!global $c4_table = ""
!global $c4_header = "\n|= Property |= Value |"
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
!if $c4_table != ""
!$c4_text = $c4_text + $c4_header + $c4_table
!$c4_table = ""
!$c4_header = "\n|= Property |= Value |"
!endif
!return $c4_text
!endfunction
!function $c4_link($url)
!if $url == ""
!return ""
!endif
!return "[[" + $url + "]]"
!endfunction
!function $c4_each($style, $label)
!$c4_lines = ""
!$c4_rest = $label
!while %strpos($c4_rest, "\n") >= 0
!$c4_lines = $c4_lines + %substr($c4_rest, 0, %strpos($c4_rest, "\n")) + "\n" + $style
!$c4_rest = %substr($c4_rest, %strpos($c4_rest, "\n") + 2)
!endwhile
!return $style + $c4_lines + $c4_rest
!endfunction
!function $c4_bold($label)
!return $c4_each("<b>", $label)
!endfunction`;

/** The lines that define what `source` calls. Defining only that keeps the engine quick. */
export function c4Procedures(files: readonly string[], source: string): string[] {
  const called = [...new Set(Array.from(source.matchAll(/\b([A-Za-z]\w+)\s*\(/g), ([, name = ""]) => name))];
  const flavour: Flavour = {
    ...variablesIn(source),
    isSequence: files.some((file) => /sequence/i.test(file)),
    isDynamic: files.some((file) => /dynamic/i.test(file)),
    kinds: Object.keys(COLOURS).filter((kind) => called.some((name) => kindOf(name) === kind)),
    tags: Array.from(
      source.matchAll(/^[^\S\r\n]*Add(?!Rel|Boundary)\w+Tag\(\s*(?:\$tagStereo\s*=\s*)?"([^"]+)"/gm),
      ([, tag = ""]) => tag,
    ),
  };
  const own = new Set(
    Array.from(
      source.matchAll(/^[^\S\r\n]*!(?:unquoted\s+)?(?:procedure|function|define\w*)\s+(\w+)/gm),
      ([, name]) => name,
    ),
  );
  const definers = [element, boundary, relation, rawRelation, tagging, property, sketch, setting];
  return [
    ...COMMON.trim().split("\n"),
    ...flavour.definitions,
    ...called
      .filter((name) => !own.has(name))
      .flatMap((name) => definers.map((define) => define(name, flavour)).find(Boolean) ?? []),
  ];
}

function kindOf(name: string): string | undefined {
  const [, family, isExternal] = /^(Person|System|Container|Component)(?:Db|Queue)?(_Ext)?$/.exec(name) ?? [];
  return family && `${isExternal ? "external_" : ""}${family.toLowerCase()}`;
}

function element(name: string, { isSequence, valueOf }: Flavour): string[] | undefined {
  const kind = kindOf(name);
  if (!kind) return undefined;
  const [fill, border, text] = ["BG", "BORDER", "FONT"].map((part) => valueOf(`${kind.toUpperCase()}_${part}_COLOR`));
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
    `$c4_colour($c4_look("${what}", $tags + "+${kind}", ${fallback}))`;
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

function boundary(name: string, { isSequence, valueOf }: Flavour): string[] | undefined {
  if (name === "Boundary_End") return procedure(name, "", "end box");
  const [isBoundary, family] = /^(?:(Enterprise|System|Container)_)?Boundary$/.exec(name) ?? [];
  const isNode = /^(?:Deployment_)?Node(?:_[LR])?$/.test(name);
  if (!isBoundary && !isNode) return undefined;
  const parameters = isNode ? "type descr sprite tags link" : family ? "tags link descr" : "type tags link descr";
  const caption = `$c4_caption("==" + $label, ${family ? `"${family.toLowerCase()}"` : "$type"}, $descr)`;
  const own = isNode ? "node" : `${family ? `${family.toLowerCase()}_` : ""}boundary`;
  const look = (what: string, variable: string): string =>
    `$c4_colour($c4_look("${what}", $tags + "+${own}${isNode ? "" : "+boundary"}", ${valueOf(`${own.toUpperCase()}_${variable}`)}))`;
  const [border, text] = isNode ? ["BORDER_COLOR", "FONT_COLOR"] : ["COLOR", "COLOR"];
  const style = `#${look("fill", "BG_COLOR")};line:${look("border", border)};${isNode ? "" : "line.dashed;"}text:${look("text", text)}`;
  return procedure(
    name,
    `$alias, $label, ${optional(parameters)}`,
    isSequence ? 'box "$label"' : `rectangle "${caption}" as $alias ${style}`,
  );
}

function relation(name: string, { isSequence, isDynamic, valueOf }: Flavour): string[] | undefined {
  const layout = /^Lay_([UDLR])/.exec(name)?.[1];
  if (layout)
    return procedure(
      name,
      `$from, $to, ${optional("distance")}`,
      // Our legend does not float, so it has no place to be given.
      ...when(
        '$from != "legend" && $to != "legend"',
        `$from -[hidden]${name === "Lay_Distance" ? "" : DIRECTIONS[layout]}- $to`,
      ),
    );
  const [isRelation, isMutual, isIndexed, isBack, way = ""] =
    /^(Bi)?Rel(Index)?(_Back)?(?:_([UDLRN])[a-z]*)?$/.exec(name) ?? [];
  if (!isRelation) return undefined;
  const colour = (what: string): string =>
    `$c4_colour($c4_look("${what}", $tags + "+c4_rel", ${valueOf("ARROW_COLOR")}))`;
  const line = `-[#${colour("line")}$c4_look("dash", $tags, "")]${isSequence || way === "N" ? "" : `${DIRECTIONS[way] ?? ""}-`}`;
  const arrow = `${isMutual || isBack ? "<<" : ""}${line}${isBack ? "" : ">>"}`;
  const numbering =
    isDynamic && !isIndexed ? when('$index == ""', "!$c4_step = $c4_step + 1", "!$index = $c4_step") : [];
  return procedure(
    name,
    `${isIndexed ? "$e_index, " : ""}$from, $to, ${optional(`label techn descr sprite tags link rel${isIndexed ? "" : " index"}`)}`,
    ...(isIndexed ? ["!$index = $e_index"] : numbering),
    ...when('$index != ""', '!$label = $index + ": " + $label'),
    `$from ${isSequence ? arrow.replace(/([<>])\1/g, "$1") : arrow} $to : $c4_caption($c4_bold($label), $techn, $descr)`,
  );
}

/** `Rel_` takes its arrow as written, after an optional technology and, in a dynamic diagram, behind an index. */
function rawRelation(name: string, { isDynamic }: Flavour): string[] | undefined {
  if (name !== "Rel_") return undefined;
  const form = (index: string, techn: string): string[] =>
    procedure(
      name,
      [index, "$alias1, $alias2, $label", techn, "$direction"].filter(Boolean).join(", "),
      `$alias1 $direction $alias2 : $c4_caption($c4_bold(${index && `${index} + ": " + `}$label), ${techn || '""'}, "")`,
    );
  return [
    ...form("", ""),
    ...(isDynamic ? [...form("$e_index", ""), ...form("$e_index", "$techn")] : form("", "$techn")),
  ];
}
