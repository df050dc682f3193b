import type { Plugin } from "../../../core/index.js";
import { ambiguousEntity, kindMismatch, missingEntity, unrelatedDiagram } from "./entities.js";
import { missingDependency, undrawnDependency } from "./dependencies.js";
import { memberMismatch } from "./member-mismatch.js";
import { missingCall, missingOperation } from "./messages.js";
import { missingMember } from "./missing-member.js";
import { missingRelation } from "./missing-relation.js";
import { staleBinding, syntax } from "./source.js";
import { undrawn } from "./undrawn.js";
import { wrongInheritance } from "./wrong-inheritance.js";

export const rules: Plugin = {
  name: "rules",
  apply({ hooks }) {
    hooks.rules.tap("rules", (registry) => {
      registry.add(syntax, staleBinding, unrelatedDiagram, missingEntity, ambiguousEntity, kindMismatch);
      registry.add(missingMember, memberMismatch, wrongInheritance, missingRelation, undrawn);
      registry.add(undrawnDependency, missingDependency, missingOperation, missingCall);
    });
  },
};
