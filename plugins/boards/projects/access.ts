import { type Caller, DiagramsError, type Host } from "../../../core/index.js";
import { isInside, realRoot } from "../../../core/unstable.js";
import { folderOf, requireRole } from "../store/catalog.js";
import { Store } from "../store/store.js";

/** A project's role holds for its files, whichever tool is given one. */
export function requireReadable(host: Host, file: string, caller: Caller): void {
  const { root, items } = new Store(host).catalog;
  // Compared as a file system that ignores case would, which errs on the side of refusing.
  const holds = (folder: string): boolean =>
    isInside(folder.normalize("NFC").toLowerCase(), realRoot(file).normalize("NFC").toLowerCase());
  if (!holds(root.absolute)) return;
  const projects = items.filter(({ kind, file: own }) => kind === "project" && holds(folderOf(own).absolute));
  if (projects.length === 0)
    throw new DiagramsError("FORBIDDEN", "That file belongs to no project, so nobody has a role for it.");
  for (const project of projects) requireRole(project, caller, "VIEWER");
}
