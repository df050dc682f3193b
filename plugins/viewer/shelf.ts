import type { Caller } from "../../core/index.js";
import type { Entry } from "./wire.js";

/** What the page shows besides diagram files. It has its own folders, and decides for itself who may see what. */
export interface Shelf {
  /** What the page is called for a visitor who may see nothing else. */
  title: string;
  /** What a visitor may see of it. The page's views get any other fields with the overview. */
  contentsFor(caller: Caller): { entries: Entry[] };
  /** Whether reading this address checks the visitor's access, so that no role for the diagrams is needed. */
  guards(address: string): boolean;
  /** Whether a file, by its real path, is one of its own. */
  holds(file: string): boolean;
  /** Looks at it once. The list for a visitor has other items whenever something that they may see has changed. */
  look(): (caller: Caller) => readonly unknown[];
}
