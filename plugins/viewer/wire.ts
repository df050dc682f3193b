// What the server tells the page. Both sides read this file, so it imports only types.
import type { Coverage, Finding } from "../../core/index.js";

export interface Entry {
  /** A diagram's address, or a board's id, which survives a rename. */
  key: string;
  address: string;
  name: string;
  /** The folders that it is shown in. */
  folders: string[];
  type: string;
  /** Set for a board that opens. */
  board?: { isEditable: boolean };
}

export interface Overview {
  name: string;
  entries: Entry[];
  /** Where the visitor may add boards. */
  projects: { id: string; name: string }[];
  /** Whether they may see findings, which quote the code. */
  isMember: boolean;
}

/** By address. */
export type Checks = Record<string, Coverage & { errors: number; warnings: number }>;

export interface DiagramDetails {
  source: string;
  path: string;
  firstLine: number;
  findings: (Finding & { excerpt: { line: number; text: string }[] })[];
  coverage: Coverage;
  advice?: string;
}
