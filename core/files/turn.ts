import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { lazy } from "../collections.js";
import { systemCodeOf } from "../errors.js";

const own = new Set<Turn>();
const endOwnAtExit = lazy(() => process.on("exit", () => own.forEach((turn) => turn.end())));

/**
 * The right to write, as an empty folder whose name is never used again. Each taker makes its own and then removes all
 * others, so two can never both go on, even if pauses have led both to believe that they hold the lock.
 */
export class Turn {
  readonly #folder: string;

  constructor(private readonly parent: string) {
    const name = randomUUID();
    this.#folder = path.join(parent, name);
    endOwnAtExit();
    own.add(this);
    try {
      // A link of that name, which a repository could hold, would lead both the clearing and the route astray.
      if (fs.lstatSync(parent, { throwIfNoEntry: false })?.isDirectory() === false) fs.unlinkSync(parent);
      fs.mkdirSync(this.#folder, { recursive: true });
      for (const other of fs.readdirSync(parent))
        if (other !== name) fs.rmSync(path.join(parent, other), { recursive: true, force: true });
    } catch (error) {
      this.end();
      // Otherwise the turn has passed already, which the first write finds.
      if (systemCodeOf(error) !== "ENOENT") throw error;
    }
  }

  get isOver(): boolean {
    return !fs.existsSync(this.#folder);
  }

  /**
   * A way to the same place, into the turn's folder and out by `..`. A call that is given it fails if the turn is over,
   * and no pause can come between that test and the deed. Windows drops the detour unseen.
   */
  route(absolute: string): string {
    return this.#folder + path.sep + path.relative(this.#folder, absolute);
  }

  end(): void {
    own.delete(this);
    for (const folder of [this.#folder, this.parent]) {
      try {
        fs.rmdirSync(folder);
      } catch {
        // It is gone, or holds the next turn.
      }
    }
  }
}
