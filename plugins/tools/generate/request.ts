import type { Caps } from "./graph.js";

export interface Request {
  scope: string;
  kind: "class" | "component" | "er";
  format: string;
  focus?: string;
  depth: number;
  caps: Caps;
  includeMembers: boolean;
  includeRelations: boolean;
  /** Every member is drawn, however tall the box. */
  isWhole: boolean;
}
