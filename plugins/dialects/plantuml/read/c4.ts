import type { Entity, Relation } from "../../../../core/index.js";
import { drawn } from "../markup.js";
import { argumentsAt } from "../preprocessor/expression.js";
import { type Name, nameIn } from "./scanner.js";

const ELEMENT = /^(Person|System|Container|Component)(Db|Queue)?(_Ext)?$/;
const BOUNDARY = /^(?:(?:Enterprise_|System_|Container_)?Boundary|(?:Deployment_)?Node(?:_[LR])?)$/;
const RELATION = /^(Bi)?Rel(Index)?(_Back)?(?:_(?:[UDLR]|Up|Down|Left|Right|Neighbor))?$/;
const STYLING =
  /^(?:(?:LAYOUT|SHOW|HIDE|SET)_\w+|Lay_\w+|(?:Add|Update|Set|Without)[A-Z]\w+|increment|setIndex|Boundary_End)\s*(?:\(|$)/;

export type C4Call =
  | { type: "element"; id: Name; label?: Name; entity: Partial<Entity>; opens?: string }
  | { type: "relation"; relation: { from: Name; to: Name } & Pick<Relation, "kind" | "label" | "technology"> };

export function isC4Macro(name: string): boolean {
  return ELEMENT.test(name) || BOUNDARY.test(name) || RELATION.test(name) || STYLING.test(name);
}

export function isC4Styling(text: string): boolean {
  return STYLING.test(text);
}

/** Reads a call of the C4 library as what it means, without expanding it. */
export function c4CallIn(text: string): C4Call | undefined {
  const [head = "", macro = ""] = /^(\w+)\s*\(/.exec(text) ?? [];
  const list = isC4Macro(macro) && !STYLING.test(macro) ? argumentsAt(text, head.length) : undefined;
  if (!list) return undefined;
  const { positional, keywords } = argumentsOf(text, head.length, list.values);
  const argument = (index: number, keyword: string): Name | undefined => keywords.get(keyword) ?? positional[index];
  const optional = <Key extends string>(key: Key, name?: Name): Partial<Record<Key, string>> =>
    name?.text ? ({ [key]: drawn(name.text) } as Record<Key, string>) : {};

  const [isRelation, isMutual, isIndexed, isBack] = RELATION.exec(macro) ?? [];
  if (isRelation) {
    const skip = isIndexed ? 1 : 0;
    const ends = [argument(skip, "from"), argument(skip + 1, "to")];
    const [from, to] = isBack ? ends.reverse() : ends;
    const texts = {
      ...optional("label", argument(skip + 2, "label")),
      ...optional("technology", argument(skip + 3, "techn")),
    };
    return (
      from && to && { type: "relation", relation: { from, to, kind: isMutual ? "link" : "association", ...texts } }
    );
  }
  const [id, label] = [argument(0, "alias"), argument(1, "label")];
  const [, family = macro.includes("Node") ? "node" : "boundary", shape, isExternal] = ELEMENT.exec(macro) ?? [];
  const hasTechnology = !["Person", "System"].includes(family);
  const entity = {
    kind: family.toLowerCase(),
    stereotypes: [...(isExternal ? ["external"] : []), ...(shape ? [shape === "Db" ? "database" : "queue"] : [])],
    ...optional("label", label),
    ...optional("technology", hasTechnology ? argument(2, "techn") : undefined),
    ...optional("description", argument(hasTechnology ? 3 : 2, "descr")),
  };
  const opens = /\{\s*\}?$/.exec(text.slice(list.end))?.[0].replace(/\s/g, "");
  return id && { type: "element", id, label, entity, opens };
}

function argumentsOf(
  text: string,
  from: number,
  values: readonly string[],
): { positional: Name[]; keywords: Map<string, Name> } {
  const positional: Name[] = [];
  const keywords = new Map<string, Name>();
  let end = from;
  for (const written of values) {
    const [lead = "", keyword] = /^\$(\w+)\s*=\s*/.exec(written) ?? [];
    end = text.indexOf(written, end) + written.length;
    const value = written.slice(lead.length).replace(/^'(.*)'$/, '"$1"');
    const token = { text: value, start: end - value.length, end };
    const name = value.startsWith('"') ? nameIn(token) : { ...token, bracket: "", outer: token };
    if (keyword) keywords.set(keyword, name);
    else positional.push(name);
  }
  return { positional, keywords };
}
