import path from "node:path";
import { DiagramsError } from "../errors.js";
import { isInside, realRoot, relativeTo } from "../files/paths.js";

/** A `scope` argument as a path from the project root, `.` for the root. A link is followed if it stays inside. */
export function normaliseScope(projectRoot: string, given: string): string {
  const scope = given.trim().replaceAll("\\", "/");
  const nextStep = 'Give a file or folder from the project root, such as "src".';
  if (path.win32.isAbsolute(scope)) throw new DiagramsError("SCOPE", "The scope is an absolute path.", { nextStep });
  const named = path.resolve(projectRoot, scope);
  const real = scope.includes("\0") ? undefined : realRoot(named);
  if (!real || !isInside(projectRoot, named) || !isInside(projectRoot, real)) {
    throw new DiagramsError("SCOPE", `The scope ${JSON.stringify(scope)} leaves the project root.`, { nextStep });
  }
  return relativeTo(projectRoot, real) || ".";
}
