import path from "node:path";
import type { Settings } from "../config/settings.js";
import { explain } from "../errors.js";
import { notices } from "./notices.js";
import { isInside, relativeTo } from "../files/paths.js";
import { isSkippedFolder } from "./walk.js";

/** Tells of every change under the roots, outside the folders that scans skip. Gives the function that stops it, once it is watching. */
export async function watchFiles(
  { projectRoot, diagramsRoot }: Settings,
  roots: string[],
  onChange: (file: string) => void,
): Promise<() => Promise<void>> {
  const { watch } = await import("chokidar");
  const watcher = watch(roots, {
    ignoreInitial: true,
    followSymlinks: false,
    ignorePermissionErrors: true,
    // A report that is redirected into the project must not set off the next one, nor must our locks and temporary files.
    ignored: (file, stats) =>
      /\.(?:log|txt|sarif|tmp|lock|turn)$/i.test(file) && !roots.some((root) => isInside(file, root))
        ? true
        : !!stats?.isDirectory() &&
          !isInside(path.resolve(file), diagramsRoot) &&
          isSkippedFolder(relativeTo(projectRoot, file)),
  });
  watcher.on("all", (_event, file) => onChange(file));
  watcher.on("raw", () => (notices.count += 1));
  watcher.on("error", (error) => process.stderr.write(`Some changes may be missed: ${explain(error)}\n`));
  await new Promise<void>((resolve) => watcher.once("ready", resolve));
  return () => watcher.close();
}
