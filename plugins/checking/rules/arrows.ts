import {
  type Lineage,
  type Observation,
  type Relation,
  type Repair,
  type Rule,
  type RuleContext,
} from "../../../core/index.js";
import { codeName, drawnName } from "./names.js";

const isInheritance = ({ kind }: Relation): boolean => kind === "extends" || kind === "implements";

function about(context: RuleContext, relation: Relation): Pick<Observation, "claim" | "subject" | "at"> {
  const subject = `${drawnName(context, relation.from)} -> ${drawnName(context, relation.to)}`;
  return { claim: relation, subject, at: relation.range };
}

function endsOf(context: RuleContext, { from, to }: Relation): [string, string] {
  return [codeName(context, from), codeName(context, to)];
}

export const wrongInheritance: Rule = {
  name: "wrong-inheritance",
  severity: "error",
  description: "A drawn child must extend or implement its parent, directly or through ancestors.",
  kinds: ["class"],
  async *check(context) {
    for (const relation of context.diagram.relations.filter(isInheritance)) {
      const answer = await context.ask.inheritance(relation);
      const lineage = (answer.is === "absent" && answer.instead) || { bases: [] };
      const [child, parent] = endsOf(context, relation);
      const truth = lineage.isReversed
        ? `It is the other way round: ${parent} derives from ${child}.`
        : lineage.bases.length > 0
          ? `It derives from ${lineage.bases.join(", ")}.`
          : "It has no base.";
      const message = `${child} does not ${relation.kind === "extends" ? "extend" : "implement"} ${parent}. ${truth}`;
      yield { ...about(context, relation), answer, message, repair: repairOf(lineage) };
    }
  },
};

function repairOf({ isReversed, drawnBase, isUsed }: Lineage): Repair | undefined {
  if (isReversed) return { action: "reverse" };
  return isUsed ? undefined : drawnBase ? { action: "redirect", to: drawnBase } : { action: "remove" };
}

export const missingRelation: Rule = {
  name: "missing-relation",
  severity: "warning",
  description: "An arrow needs its source to mention its target, or a foreign key between its tables.",
  kinds: ["class", "er"],
  async *check(context) {
    const { diagram, ask } = context;
    for (const relation of diagram.relations.filter((each) => !isInheritance(each))) {
      const [[from, to], source] = [endsOf(context, relation), ask.entity(relation.from)];
      const message =
        source.is === "found" && source.value.is === "table"
          ? `No foreign key joins ${from} and ${to}.`
          : diagram.kind !== "er" && ["association", "dependency"].includes(relation.kind)
            ? `${from} never mentions ${to}.`
            : `Neither ${from} nor ${to} mentions the other.`;
      yield { ...about(context, relation), answer: await ask.relation(relation), message };
    }
  },
};

export const cardinalityMismatch: Rule = {
  name: "cardinality-mismatch",
  severity: "warning",
  description: "An arrow between tables must show one or many at the ends where their foreign key does.",
  kinds: ["er"],
  async *check(context) {
    for (const relation of context.diagram.relations) {
      const answer = await context.ask.cardinality(relation);
      if (answer.is !== "absent" || !answer.instead) continue;
      const [[from, to], counts] = [endsOf(context, relation), answer.instead];
      const shape = (ends: readonly (string | undefined)[]): string =>
        ends.map((end = "1") => (end.endsWith("1") ? "one" : "many")).join(" to ");
      const message = `${from} to ${to} is drawn as ${shape([relation.fromMultiplicity, relation.toMultiplicity])}, and the key ${counts.key} makes it ${shape([counts.from, counts.to])}.`;
      yield {
        ...about(context, relation),
        answer,
        message,
        repair: { action: "recount", from: counts.from, to: counts.to },
      };
    }
  },
};

export const undrawnDependency: Rule = {
  name: "undrawn-dependency",
  severity: "error",
  description: "Code of one component may import another's only where an arrow allows it.",
  kinds: ["component", "c4", "flowchart"],
  async *check({ ask }) {
    for (const { from, to, answer } of await ask.imports()) {
      const message = `${from.id} imports ${to.id}, and no arrow allows it.`;
      yield { answer, subject: `${from.id} -> ${to.id}`, message, at: from.range };
    }
  },
};

export const missingDependency: Rule = {
  name: "missing-dependency",
  severity: "warning",
  description: "An arrow between bound components needs an import behind it, unless it names a technology.",
  kinds: ["component", "c4", "flowchart"],
  async *check({ diagram, ask }) {
    const ids = new Map([...diagram.entities, ...diagram.groups].map(({ qualified, id }) => [qualified, id]));
    for (const relation of diagram.relations) {
      const [from, to] = [ids.get(relation.from), ids.get(relation.to)];
      const message = `Nothing in ${from} imports ${to}. If they talk another way, name the technology on the arrow.`;
      yield {
        claim: relation,
        answer: await ask.dependency(relation),
        subject: `${from} -> ${to}`,
        message,
        at: relation.range,
      };
    }
  },
};
