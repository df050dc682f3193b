import { setTimeout as sleep } from "node:timers/promises";
import { explain, isDiagramsError } from "../../core/index.js";
import { isCancellation, watchFiles } from "../../core/unstable.js";
import { EXIT, type Session } from "../session.js";

/** A save, a formatter or a checkout touches several files in a row. */
const SETTLE_MS = 150;

/** Runs `check` now and after every change, until the user interrupts. */
export async function watch({ kernel, call: { signal } }: Session, check: () => Promise<number>): Promise<number> {
  const { settings } = kernel;
  let wake = (): void => undefined;
  const stop = await watchFiles(settings, [settings.projectRoot, settings.diagramsRoot], () => wake());
  signal?.addEventListener("abort", () => wake());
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
    await stop();
  }
}
