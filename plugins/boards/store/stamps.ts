import { randomUUID } from "node:crypto";
import type { Place, Stamps } from "./format.js";

let latest = 0;

/** The moment of one change. Within a process, no two changes share one. */
export class Moment {
  readonly now = new Date((latest = Math.max(Date.now(), latest + 1))).toISOString();
  #made = 0;

  /** An id and the stamps for something new. */
  make(): { id: string; stamps: Stamps } {
    return { id: randomUUID(), stamps: { createdAt: this.now, rank: this.#made++ || undefined } };
  }

  /** Applies the changes that were given, and stamps the entry if any of them changed it. */
  change<Entry extends { updatedAt?: string }>(entry: Entry, changes: Partial<Entry>): boolean {
    const spelt = (value: unknown): string | undefined => (value === false ? undefined : JSON.stringify(value));
    const real = Object.entries(changes).filter(
      ([key, value]) => value !== undefined && spelt(value) !== spelt(entry[key as keyof Entry]),
    );
    if (real.length > 0) Object.assign(entry, Object.fromEntries(real), { updatedAt: this.now });
    return real.length > 0;
  }
}

export function timesOf(
  { createdAt, updatedAt = createdAt }: Stamps,
  place?: Place,
): { createdAt: string; updatedAt: string } {
  return { createdAt, updatedAt: place?.updatedAt && place.updatedAt > updatedAt ? place.updatedAt : updatedAt };
}

export function oldestFirst<Entry extends Stamps>(
  entries: Readonly<Record<string, Entry>>,
): [id: string, entry: Entry][] {
  return Object.entries(entries).sort(([, a], [, b]) =>
    a.createdAt === b.createdAt ? (a.rank ?? 0) - (b.rank ?? 0) : a.createdAt < b.createdAt ? -1 : 1,
  );
}
