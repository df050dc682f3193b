import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import chokidar from "chokidar";
import { explain, isDiagramsError } from "../../core/index.js";
import { isCancellation, isSkippedFolder, relativeTo } from "../../core/unstable.js";
import { EXIT, type Session } from "../session.js";

/** A save, a formatter or a checkout touches several files in a row. */
const SETTLE_MS = 150;

/** Runs `check` now and after every change, until the user interrupts. */
export async function watch({ kernel, call: { signal } }: Session, check: () => Promise<number>): Promise<number> {
  const { projectRoot, diagramsRoot } = kernel.settings;
  const watcher = chokidar.watch([projectRoot, diagramsRoot], {
    ignoreInitial: true,
    followSymlinks: false,
    ignorePermissionErrors: true,
    ignored: (file, stats) =>
      !!stats?.isDirectory() &&
      !`${diagramsRoot}${path.sep}`.startsWith(path.resolve(file) + path.sep) &&
      isSkippedFolder(relativeTo(projectRoot, file)),
  });
  let wake = (): void => undefined;
  // A report that is redirected into the project must not set off the next one.
  watcher.on("all", (_event, file) => !/\.(?:log|txt|sarif)$/i.test(file) && wake());
  watcher.on("error", (error) => process.stderr.write(`Some changes may be missed: ${explain(error)}\n`));
  signal?.addEventListener("abort", () => wake());
  await new Promise<void>((resolve) => watcher.once("ready", resolve));
  try {
    while (!signal?.aborted) {
      const changed = new Promise<void>((resolve) => (wake = resolve));
      if (process.stdout.isTTY) process.stderr.write("\u001Bc");
      await check().catch((error: unknown) => {
        if (isDiagramsError(error)) process.stderr.write(`Error: ${explain(error)}\n`);
        else if (!isCancellation(error)) throw error;
      });
      process.stderr.write("Watching for changes. Press Ctrl-C to stop.\n");
      await changed;
      await sleep(SETTLE_MS);
    }
    return EXIT.ok;
  } finally {
    await watcher.close();
  }
}
