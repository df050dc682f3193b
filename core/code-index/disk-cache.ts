import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

/** A project's cache goes when nobody has written to it for this long. */
const MAX_IDLE_MS = 30 * 24 * 60 * 60 * 1000;

export function digest(text: string, more: string | Buffer = ""): string {
  return createHash("sha256").update(text).update(more).digest("hex").slice(0, 24);
}

/** Rewriting a list costs more than learning a few of its entries again next time. */
export const isWorthSaving = (added: number, all: number): boolean => added * 100 > all;

/** Strings kept between runs, for one project. It only saves time, so whatever goes wrong here is a miss. */
export class DiskCache {
  readonly #folder: string;
  #isPrepared = false;

  constructor(cacheDir: string, projectRoot: string) {
    this.#folder = path.join(cacheDir, "code", digest(projectRoot));
  }

  /** `stamp` must be the one that the value was written with. */
  read(key: string, stamp = ""): string | undefined {
    return this.readBytes(key, stamp)?.toString();
  }

  readBytes(key: string, stamp = ""): Buffer | undefined {
    try {
      const content = fs.readFileSync(path.join(this.#folder, digest(key)));
      const start = content.indexOf("\n") + 1;
      const value = content.subarray(start);
      return content.toString("latin1", 0, start) === `${digest(stamp, value)}\n` ? value : undefined;
    } catch {
      return undefined;
    }
  }

  /** Not atomic: a torn write fails the checksum. */
  write(key: string, value: string, stamp = ""): void {
    try {
      if (!this.#isPrepared) this.#prepare();
      fs.writeFileSync(path.join(this.#folder, digest(key)), `${digest(stamp, value)}\n${value}`);
    } catch {
      this.#isPrepared = false;
    }
  }

  #prepare(): void {
    // Facts quote the user's code, so they are as private as it may be.
    fs.mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    fs.utimesSync(this.#folder, new Date(), new Date());
    this.#isPrepared = true;
    const parent = path.dirname(this.#folder);
    for (const folder of fs.readdirSync(parent).map((name) => path.join(parent, name))) {
      if (Date.now() - fs.statSync(folder).mtimeMs > MAX_IDLE_MS) fs.rmSync(folder, { recursive: true, force: true });
    }
  }
}
