// The first release's view of a check, for the rules that were written against it. No built-in rule uses it.

import {
  type Answer,
  type Claim,
  type Entity,
  fold,
  type Match,
  type Matching,
  type Target,
} from "../../core/index.js";
import type { Case } from "./resolvers/resolve.js";

export function matchingOf(current: Case, verify: (claim: Claim) => void): Matching {
  const { answers, elements, lost, history, path } = current;
  const matches = new Map(
    [...elements].map(([qualified, entity]) => [qualified, matchOf(entity, answers.get(qualified))] as const),
  );
  return {
    matches,
    resolved: [...matches.values()].filter((match) => match.status === "declared"),
    stale: lost.map(({ target, isElement }) => ({
      target: target.text,
      range: target.range,
      reason: isElement ? "is no element of this diagram" : "matches no code file",
    })),
    verify,
    async renamedFrom(name, candidates) {
      const named = (heir = ""): (typeof candidates)[number] | undefined =>
        candidates.find((each) => fold(each.name) === fold(heir));
      const within = [...new Set(candidates.map((each) => each.path))];
      const fate = await history.fateOf({
        name,
        seenFrom: path,
        within,
        isWanted: () => true,
        locate: async (heir) => named(heir),
      });
      return fate?.successor?.isSure ? named(fate.successor.name) : undefined;
    },
  };
}

function matchOf(entity: Entity, answer: Answer<Target> | undefined): Match {
  if (!answer || answer.is === "unknown") return { status: "unverified", entity };
  const atMost = answer.strength === "weak" ? "warning" : undefined;
  if (answer.is === "absent")
    return {
      status: "missing",
      entity,
      atMost,
      successor: answer.successor,
      stranger: answer.instead && answer.location,
    };
  const { value } = answer;
  if (value.is === "types") return { status: "declared", entity, types: value.types, atMost };
  if (value.is === "table")
    return { status: "table", entity, table: value.table, schema: value.schema, isOpen: value.isOpen };
  if (value.is === "files") return { status: "bound", entity, files: value.files, isInferred: atMost !== undefined };
  if (value.is === "other") return { status: "mentioned", entity, files: [] };
  return { status: value.is === "library" ? "external" : "mentioned", entity, files: value.files };
}
