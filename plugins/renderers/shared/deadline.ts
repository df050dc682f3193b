import { timedOut } from "./limits.js";

export interface Deadline {
  /** Who is at work, to start a sentence with. */
  who: string;
  timeoutMs: number;
  signal?: AbortSignal;
}

/** Waits for work, but no longer than its time or its caller allow. The caller stops the work when this throws. */
export async function within<Result>({ who, timeoutMs, signal }: Deadline, work: Promise<Result>): Promise<Result> {
  let release = (): void => undefined;
  const stopped = new Promise<never>((_, reject) => {
    const cancel = (): void => reject(new DOMException("The render was cancelled.", "AbortError"));
    const timer = setTimeout(() => reject(timedOut(who, timeoutMs)), timeoutMs);
    if (signal?.aborted) cancel();
    signal?.addEventListener("abort", cancel);
    release = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
    };
  });
  return Promise.race([work, stopped]).finally(release);
}
