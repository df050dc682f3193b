import picocolors from "picocolors";
import type { Progress } from "../core/index.js";

const BAR_WIDTH = 20;

/** Colours for results: only on a terminal, and never under NO_COLOR. */
export const colours = picocolors.createColors(Boolean(process.stdout.isTTY) && !process.env.NO_COLOR);

/** Users' text as a terminal may be shown it: a control character could move the cursor or forge a CI command. */
export function printable(text: string): string {
  return text.replaceAll("\uFEFF", "").replace(/[^\P{Cc}\t]/gu, " ");
}

/** One line on stderr that is drawn over and over. Off a terminal it shows nothing. */
export function progressLine(): { show(progress: Progress): void; clear(): void } {
  let isShown = false;
  const draw = (text: string): void => {
    process.stderr.write(`\r\u001B[K${text.slice(0, process.stderr.columns - 1)}`);
    isShown = text !== "";
  };
  return {
    show({ done, total, message }) {
      const filled = Math.round((BAR_WIDTH * done) / Math.max(total, done, 1));
      if (process.stderr.isTTY)
        draw(`${"█".repeat(filled).padEnd(BAR_WIDTH, "░")} ${done}/${total} ${printable(message)}`);
    },
    clear() {
      if (isShown) draw("");
    },
  };
}
