import type { Entry } from "../wire.js";

export interface BoardEntry extends Entry {
  board: { isEditable: boolean };
}

export interface BoardContents {
  entries: BoardEntry[];
  /** Where the visitor may add boards. */
  projects: { id: string; name: string }[];
}
