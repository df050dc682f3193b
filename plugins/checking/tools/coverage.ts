import { type Coverage, Type } from "../../../core/index.js";
import { counted } from "../../../core/unstable.js";

export const CoverageSchema = Type.Object({
  verified: Type.Integer(),
  contradicted: Type.Integer(),
  unverified: Type.Integer(),
});

/** The unverified claims, counted by reason. */
export const UnverifiedSchema = Type.Object({}, { additionalProperties: Type.Integer() });

export function totalUnverified(all: readonly { unverified?: Record<string, number> }[]): Record<string, number> {
  const total: Record<string, number> = {};
  for (const [reason, count] of all.flatMap(({ unverified = {} }) => Object.entries(unverified)))
    total[reason] = (total[reason] ?? 0) + count;
  return total;
}

export function totalCoverage(all: readonly { coverage: Coverage }[]): Coverage {
  const sum = (key: keyof Coverage): number => all.reduce((total, { coverage }) => total + coverage[key], 0);
  return { verified: sum("verified"), contradicted: sum("contradicted"), unverified: sum("unverified") };
}

export function describeCoverage({ verified, contradicted, unverified }: Coverage): string {
  return `${counted(verified, "claim")} verified, ${contradicted} contradicted, ${unverified} unverified`;
}
