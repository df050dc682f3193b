/** From least to most serious. */
export const SEVERITIES = ["info", "warning", "error"] as const;
export type Severity = (typeof SEVERITIES)[number];

export interface Location {
  /** From the project root, with `/`. */
  path: string;
  line: number;
}

/** One thing that a diagram says and the code does not. */
export interface Finding {
  rule: string;
  severity: Severity;
  /** What it is about, in the names as drawn: `Cart`, `Cart.total`, `Dog -> Animal`. */
  subject: string;
  message: string;
  /** Can be passed to any tool as `relative_path`. */
  address: string;
  /** Columns count UTF-16 code units from 1, and `endColumn` is just past the end. A check always gives both. */
  diagram: Location & { column?: number; endColumn?: number };
  code: Location | null;
  /** The likely new name. */
  suggestion: string | null;
  /** `--fix` would repair it. */
  fixable?: boolean;
}

/** Counts claims. A claim is one entity, member, arrow or message, or a name of code in a label. */
export interface Coverage {
  verified: number;
  contradicted: number;
  unverified: number;
}
