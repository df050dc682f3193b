import {
  type Difference,
  type Entity,
  type Member,
  nameOf,
  type Parameter,
  type Repair,
  type Rule,
  type RuleContext,
} from "../../../core/index.js";
import { readingsOf } from "../questions/drawn-members.js";
import { codeName } from "./names.js";

export const missingMember: Rule = {
  name: "missing-member",
  severity: "error",
  description: "A drawn field, method, constant or column must be declared or inherited.",
  kinds: ["class", "er"],
  async *check(context) {
    for (const entity of context.diagram.entities) {
      for (const member of entity.members) {
        const answer = await context.ask.member(entity, member);
        const [{ name, isSwapped }] = readingsOf(member);
        const isConstructor = answer.is === "absent" && answer.instead !== undefined;
        yield {
          claim: member,
          answer,
          subject: `${nameOf(entity)}.${name}`,
          message: `${codeName(context, entity)} has no ${isConstructor ? "constructor with parameters" : `${nounFor(context, entity, member)} ${name}`}.`,
          at: (isSwapped && member.typeRange) || member.nameRange,
          repair: { action: "remove" },
          prunes: member,
        };
      }
    }
  },
};

function nounFor({ ask }: RuleContext, { qualified }: Entity, { kind }: Member): string {
  const owner = ask.entity(qualified);
  if (owner.is === "found" && owner.value.is === "table") return owner.value.table.kind === "enum" ? "value" : "column";
  return kind === "method" ? "method" : "member";
}

export const memberMismatch: Rule = {
  name: "member-mismatch",
  severity: "warning",
  description: "Where both sides state a type or list parameters, they must not clearly differ.",
  kinds: ["class", "er"],
  async *check({ diagram, ask }) {
    for (const entity of diagram.entities) {
      for (const member of entity.members) {
        const [declared, answer] = [await ask.member(entity, member), await ask.signature(entity, member)];
        if (declared.is !== "found" || answer.is !== "absent" || !answer.instead) continue;
        const [{ name, type, isSwapped }, instead] = [declared.value, answer.instead];
        const message = instead.parameters
          ? `${name} is drawn with (${listed(member.parameters)}), and takes (${listed(instead.parameters)}).`
          : member.kind === "method"
            ? `${name} is drawn as returning ${type}, and returns ${instead.type}.`
            : `${name} is drawn as ${type}, and is ${instead.type}.`;
        const repair = isSwapped || instead.isOneOfSeveral ? undefined : repairFor(instead);
        yield { claim: member, answer, subject: `${nameOf(entity)}.${name}`, message, at: member.range, repair };
      }
    }
  },
};

function listed(parameters: readonly Parameter[] = []): string {
  return parameters.map(({ type, name = "" }) => readingsOf({ name, type, kind: "field" })[0].type ?? name).join(", ");
}

function repairFor({ parameters, type = "" }: Difference): Repair | undefined {
  if (!parameters) return { action: "retype", to: type };
  // One that is taken apart has no name to draw.
  return parameters.every(({ name, type: own = "{" }) => name ?? !own.startsWith("{"))
    ? { action: "reparameterise", to: parameters }
    : undefined;
}

const KEY_NOUNS = { PK: "primary key", FK: "foreign key", UK: "unique key" };

export const keyMismatch: Rule = {
  name: "key-mismatch",
  severity: "warning",
  description: "A column that is marked as a primary, foreign or unique key must be one.",
  kinds: ["er"],
  async *check(context) {
    for (const entity of context.diagram.entities) {
      for (const member of entity.members.filter(({ keys }) => keys?.length)) {
        const answer = await context.ask.keys(entity, member);
        if (answer.is !== "absent" || !answer.instead) continue;
        const { wrong, unmarked } = answer.instead;
        const [{ name }] = readingsOf(member);
        const truth =
          unmarked.length > 0 ? ` The key is on ${unmarked.map((each) => each.member.name).join(", ")}.` : "";
        const message = `${name} is no ${wrong.map((key) => KEY_NOUNS[key]).join(" or ")} of ${codeName(context, entity)}.${truth}`;
        const finding = { answer, subject: `${nameOf(entity)}.${name}`, message, at: member.range };
        yield {
          ...finding,
          claim: member,
          repair: { action: "rekey", to: member.keys?.filter((key) => !wrong.includes(key)) ?? [] },
        };
        for (const { member: other, keys } of unmarked)
          yield { ...finding, claim: other, repair: { action: "rekey", to: [...keys, ...(other.keys ?? [])] } };
      }
    }
  },
};
