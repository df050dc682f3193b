import { AsyncLocalStorage } from "node:async_hooks";
import type { Caller } from "./contracts/tool.js";

const current = new AsyncLocalStorage<Caller>();

/** Makes every read within `work` a signed-in caller's own, however deep in a plugin it happens. */
export function onBehalfOf<T>(caller: Caller, work: () => T): T {
  // Tracking slows every promise, and one who has the files may read them all.
  return caller.signIn ? current.run(caller, work) : work();
}

export function signedInCaller(): Caller | undefined {
  return current.getStore();
}
