import { setImmediate } from "node:timers/promises";

/** Joins the requests that arrive together, or while one is running, so that many diagrams share one pass over the files. */
export function batched<Item>(run: (items: Item[]) => Promise<void>): (items: readonly Item[]) => Promise<void> {
  let waiting: (readonly Item[])[] = [];
  let last: Promise<void> = Promise.resolve();
  const runWaiting = async (): Promise<void> => {
    await setImmediate();
    const items = waiting.flat();
    waiting = [];
    await run(items);
  };
  return (items) => {
    if (waiting.push(items) === 1) last = last.then(runWaiting, runWaiting);
    return last;
  };
}
