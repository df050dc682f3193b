import { absent, nameOf, type Rule } from "../../../core/index.js";
import { addressOf } from "./source.js";

/** Enough to see why a name is ambiguous. */
const PLACES_SHOWN = 3;

export const unrelatedDiagram: Rule = {
  name: "unrelated-diagram",
  severity: "warning",
  description: "At least a third of a diagram's types or tables should be in the main code.",
  *check(context) {
    const { unrelated, source } = context;
    if (!unrelated) return;
    yield {
      answer: absent(),
      subject: addressOf(context),
      message: `The main code declares ${unrelated.found} of its ${unrelated.of} names, so it is taken for an illustration. Say "diagrams: scope <folder>" to check it, or "diagrams: off", in a comment or the config's overrides.`,
      at: { start: 0, end: 0, line: source.firstLine ?? 1 },
    };
  },
};

export const missingEntity: Rule = {
  name: "missing-entity",
  severity: "error",
  description: "A drawn type or table must be declared.",
  kinds: ["class", "er"],
  *check({ diagram, ask }) {
    for (const entity of diagram.entities) {
      const [answer, name] = [ask.entity(entity.qualified), nameOf(entity)];
      if (answer.is !== "absent") continue;
      const message =
        answer.instead && !answer.successor
          ? `${name} is not declared where the diagram has it. It may have moved to ${answer.location?.path}, or that may be another.`
          : `No ${diagram.kind === "er" ? "table" : "type"} ${name} is declared.`;
      const at =
        entity.labelRange ??
        entity.idRanges.find(({ line, path }) => line === entity.range.line && path === entity.range.path);
      const removal = answer.instead ? {} : ({ repair: { action: "remove" }, prunes: entity } as const);
      yield {
        claim: entity,
        answer,
        subject: name,
        message,
        at: at?.line === entity.range.line ? at : entity.range,
        ...removal,
      };
    }
  },
};

export const ambiguousEntity: Rule = {
  name: "ambiguous-entity",
  severity: "info",
  description: "A drawn type should fit one declaration best.",
  *check({ diagram, ask }) {
    for (const entity of diagram.entities) {
      const answer = ask.entity(entity.qualified);
      if (answer.is !== "found" || answer.value.is !== "types" || answer.value.types.length < 2) continue;
      const { types } = answer.value;
      const places = types.slice(0, PLACES_SHOWN).map(({ location }) => location.path);
      const message = `${types.length} declarations fit ${nameOf(entity)} equally (${places.join(", ")}), so a claim holds if it holds for any. Draw its package, or bind it.`;
      yield { answer: absent({ location: types[0].location }), subject: nameOf(entity), message, at: entity.range };
    }
  },
};

export const kindMismatch: Rule = {
  name: "kind-mismatch",
  severity: "warning",
  description: "What is drawn as an interface, an enum or abstract must be one.",
  kinds: ["class"],
  async *check({ diagram, ask }) {
    for (const entity of diagram.entities) {
      const answer = await ask.kind(entity);
      if (answer.is !== "absent") continue;
      const drawn = entity.kind === "abstract" ? "abstract" : entity.kind === "enum" ? "an enum" : "an interface";
      const message = `${nameOf(entity)} is drawn as ${drawn}, and is ${answer.instead}.`;
      yield { claim: entity, answer, subject: nameOf(entity), message, at: entity.range };
    }
  },
};
