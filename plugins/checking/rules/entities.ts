import { type CodeType, nameOf, type Rule } from "../../../core/index.js";
import { addressOf } from "./source.js";

export const unrelatedDiagram: Rule = {
  name: "unrelated-diagram",
  severity: "warning",
  description: "At least a third of a diagram's types or tables should be in the main code.",
  *check(context) {
    const { unrelated, source } = context;
    if (!unrelated) return;
    yield {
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
  *check({ matches, diagram }) {
    for (const match of matches.values()) {
      if (match.status !== "missing") continue;
      const { entity, stranger, atMost } = match;
      // Beside a type of the very name, a mere likeness would mislead.
      const successor = stranger && !match.successor?.isSure ? undefined : match.successor;
      const name = nameOf(entity);
      const message = stranger
        ? `${name} is not declared where the diagram has it. It may have moved to ${stranger.path}, or that may be another.`
        : `No ${diagram.kind === "er" ? "table" : "type"} ${name} is declared.`;
      const repair = successor?.isSure
        ? { action: "rename" as const, to: successor.name }
        : successor || stranger || atMost
          ? undefined
          : { action: "remove" as const };
      yield {
        subject: name,
        message,
        at: entity.range,
        claim: entity,
        code: successor?.location ?? stranger,
        suggestion: successor?.name,
        atMost,
        repair,
      };
    }
  },
};

export const ambiguousEntity: Rule = {
  name: "ambiguous-entity",
  severity: "info",
  description: "A drawn type should fit one declaration best.",
  *check({ resolved }) {
    for (const { entity, types } of resolved.filter((match) => match.types.length > 1)) {
      const places = types
        .slice(0, 3)
        .map(({ location }) => location.path)
        .join(", ");
      const message = `${types.length} declarations fit ${nameOf(entity)} equally (${places}), so a claim holds if it holds for any. Draw its package, or bind it.`;
      yield { subject: nameOf(entity), message, at: entity.range, code: types[0].location };
    }
  },
};

const SPECIFIC_KINDS: Readonly<Record<string, "interface" | "enum" | "abstract">> = {
  interface: "interface",
  protocol: "interface",
  enum: "enum",
  abstract: "abstract",
};

export const kindMismatch: Rule = {
  name: "kind-mismatch",
  severity: "warning",
  description: "What is drawn as an interface, an enum or abstract must be one.",
  kinds: ["class"],
  *check({ resolved }) {
    for (const { entity, types, atMost } of resolved) {
      const drawn = SPECIFIC_KINDS[entity.kind];
      if (!drawn || !entity.isDeclared || types.some((type) => canBe(type, drawn))) continue;
      const [{ facts, location }] = types;
      const actual =
        facts.kind === "class" ? (drawn === "abstract" ? "a concrete class" : "a class") : `an ${facts.kind}`;
      const message = `${nameOf(entity)} is drawn as ${drawn === "abstract" ? drawn : `an ${drawn}`}, and is ${actual}.`;
      yield { subject: nameOf(entity), message, at: entity.range, claim: entity, code: location, atMost };
    }
  },
};

function canBe({ parts }: CodeType, drawn: "interface" | "enum" | "abstract"): boolean {
  return parts.some(({ facts: { kind, alsoKinds, isAbstract } }) => {
    if (kind === drawn || kind === "module" || kind === "alias" || alsoKinds?.includes(drawn)) return true;
    return drawn === "abstract" && (isAbstract === true || kind === "interface");
  });
}
