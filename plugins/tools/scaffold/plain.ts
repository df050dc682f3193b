import { type DiagramModel, type Entity, type Member, nameOf, type Range, type Relation } from "../../../core/index.js";
import {
  declaration,
  emptyScaffold,
  isMemberName,
  isReferable,
  MEMBER_LIMIT,
  RELATION_LIMIT,
  type Scaffold,
} from "./names.js";

const PRIMITIVES = ["string", "number", "boolean", "bigint"];
const MAX_LABEL_CHARS = 82;
const MANY = ["*", "0..*", "1..*"];

interface Modes {
  members: boolean;
  types: boolean;
  relations: boolean;
}

/** Classes in a narrow grammar: what does not fit it exactly is left out or left `unknown`, never guessed. */
export function plainScaffold(
  model: DiagramModel,
  text: string,
  emitted: ReadonlyMap<string, readonly Entity[]>,
  modes: Modes,
): Scaffold {
  const scaffold = emptyScaffold();
  const cut = ({ start, end, path }: Range): string => (path === undefined ? text.slice(start, end) : "");
  const isType = (name = ""): boolean => PRIMITIVES.includes(name) || (emitted.has(name) && isReferable(name));
  const bodies = new Map(Array.from(emitted.keys(), (name) => [name, new Map<string, string>()]));

  for (const [name, body] of modes.members && model.kind === "class" ? bodies : []) {
    for (const member of emitted.get(name)?.flatMap(({ members }) => members) ?? []) {
      const written = cut(member.range).replace(/^"[^"]*"\s*:/, "");
      if (/[{};="'`]/.test(written) || !isMemberName(member.name) || body.has(member.name)) continue;
      if (body.size === MEMBER_LIMIT) {
        scaffold.areMembersCapped = true;
        break;
      }
      const type = modes.types && member.kind === "field" ? typeOf(member, isType) : undefined;
      if (member.kind === "field") scaffold[type ? "typedFields" : "unresolvedFields"] += 1;
      const rest =
        member.kind === "method"
          ? '(..._args: unknown[]): unknown { throw "Not implemented"; }'
          : type
            ? `!: ${type};`
            : ": unknown;";
      body.set(member.name, member.name + rest);
    }
  }

  const entities = new Map(model.entities.map((entity) => [entity.qualified, entity]));
  for (const relation of modes.relations && model.kind === "class"
    ? model.relations.filter((each) => isRole(each, model, text))
    : []) {
    const [owner, target] = [relation.from, relation.to]
      .map((end) => entities.get(end))
      .map((entity) => (entity?.isDeclared ? nameOf(entity) : ""));
    const [body, role = ""] = [bodies.get(owner ?? ""), relation.label];
    const isUsable = body && isType(target) && isMemberName(role) && !body.has(role);
    const isFull = body?.size === MEMBER_LIMIT;
    if (isUsable && !isFull && scaffold.relations < RELATION_LIMIT) {
      body.set(role, `${role}!: ${target}${relation.toMultiplicity ? "[]" : ""};`);
      scaffold.relations += 1;
      scaffold.typedFields += 1;
      continue;
    }
    scaffold.skippedRelations += 1;
    if (isUsable) scaffold.areRelationsCapped = true;
    if (isUsable && isFull) scaffold.areMembersCapped = true;
  }

  for (const [name, body] of bodies) {
    scaffold.declarations.push(declaration(`export class ${name}`, [...body.values()]));
    scaffold.members += body.size;
  }
  return scaffold;
}

function typeOf(
  { type: label = "", typeRange, nameRange }: Member,
  isType: (name?: string) => boolean,
): string | undefined {
  if (typeRange && typeRange.start < nameRange.start) return isType(label) ? label : undefined;
  const arms = label.split("|").map((arm) => arm.trim());
  const [arm, other] = arms.filter((each) => each !== "null");
  if (label.length > MAX_LABEL_CHARS || arm === undefined || other !== undefined || arms.length > 2) return undefined;
  const [, lone, listed, readonly, wrapped] = /^(?:(\w+)|(\w+)\[\]|(Readonly)?Array<(\w+)>)$/.exec(arm) ?? [];
  const element = lone ?? listed ?? wrapped;
  if (!isType(element)) return undefined;
  return `${readonly ? "readonly " : ""}${element}${lone ? "" : "[]"}${arms.length === 2 ? " | null" : ""}`;
}

/** `Owner --> Target : role` at top level, with nothing but a plural before the target. */
function isRole(
  { kind, label = "", fromMultiplicity, toMultiplicity, ends, range }: Relation,
  { groups }: DiagramModel,
  text: string,
): boolean {
  const isNested = groups.some(
    (group) => group.range.path === range.path && group.range.start < range.start && range.end < group.range.end,
  );
  const arrow = ends && range.path === undefined ? text.slice(ends.from.end, ends.to.start) : "-->";
  return (
    kind === "association" &&
    /^\s*-->\s*(?:"[^"]*"\s*)?$/.test(arrow) &&
    /^\S+$/.test(label) &&
    fromMultiplicity === undefined &&
    (toMultiplicity === undefined || MANY.includes(toMultiplicity)) &&
    !isNested
  );
}
