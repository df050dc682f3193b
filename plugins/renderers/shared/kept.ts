import pLimit from "p-limit";
import { type Deadline, within } from "./deadline.js";
import { IDLE_MS } from "./limits.js";

/** A running engine, which answers one job at a time. */
export interface Engine<Job, Answer> {
  /** Rejects if the engine broke. It is then stopped. */
  ask(job: Job): Promise<Answer>;
  isAlive(): boolean;
  stop(): Promise<void>;
}

/** Keeps an engine between jobs: starts it on first use, queues jobs, and replaces it if one hangs or breaks it. */
export class Kept<Job, Answer> {
  readonly #queue = pLimit(1);
  #engine: Engine<Job, Answer> | undefined;
  #idle: NodeJS.Timeout | undefined;

  constructor(private readonly start: () => Engine<Job, Answer>) {}

  /** A job's time counts from its turn. */
  ask(job: Job, deadline: Deadline): Promise<Answer> {
    return this.#queue(async () => {
      if (deadline.signal?.aborted) throw new DOMException("The render was cancelled.", "AbortError");
      clearTimeout(this.#idle);
      if (!this.#engine?.isAlive()) await this.stop();
      const engine = (this.#engine ??= this.start());
      try {
        return await within(deadline, engine.ask(job));
      } catch (error) {
        await this.stop();
        throw error;
      } finally {
        this.#idle = setTimeout(() => void this.stop(), IDLE_MS).unref();
      }
    });
  }

  async stop(): Promise<void> {
    const engine = this.#engine;
    this.#engine = undefined;
    await engine?.stop();
  }
}
