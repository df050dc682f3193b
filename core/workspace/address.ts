import path from "node:path";
import type { Settings } from "../config/settings.js";
import { type ConfinedPath, confine, isInside, realRoot, relativeTo } from "../files/paths.js";

const PROJECT_PREFIX = "project:";

/** `billing/model.puml`, `notes.md#2` or `project:README.md#1`, taken apart and confined. */
export interface Address {
  /** `relative` is the file's address, without `#n`. */
  file: ConfinedPath;
  /** From the project root. It starts with `..` if the diagrams root lies elsewhere. */
  path: string;
  /** Counts from 1. */
  block?: number;
  /** It was given with `project:`. */
  isInProject: boolean;
}

export function parseAddress({ projectRoot, diagramsRoot }: Settings, address: string): Address {
  const isInProject = address.startsWith(PROJECT_PREFIX);
  const prefix = isInProject ? PROJECT_PREFIX : "";
  const [, given = "", block] = /^([^]*?)(?:#(\d+))?$/.exec(address.slice(prefix.length)) ?? [];
  const root = isInProject ? projectRoot : diagramsRoot;
  const { absolute, relative } = confine(root, given, isInProject ? "project root" : "diagrams root");
  return {
    file: { absolute, relative: prefix + relative },
    path: relativeTo(projectRoot, path.join(root, relative)),
    block: block === undefined ? undefined : Number(block),
    isInProject,
  };
}

/** The address of a file, from its absolute path or its path from the project root. */
export function addressOf({ projectRoot, diagramsRoot }: Settings, file: string): string {
  const absolute = path.resolve(projectRoot, file);
  const root = [diagramsRoot, realRoot(diagramsRoot)].find((candidate) => isInside(candidate, absolute));
  return root ? relativeTo(root, absolute) : PROJECT_PREFIX + relativeTo(projectRoot, absolute);
}

/** The normalised address of a file, or of one diagram in it. */
export function addressWith({ file }: Address, block: number | undefined): string {
  return block === undefined ? file.relative : `${file.relative}#${block}`;
}
