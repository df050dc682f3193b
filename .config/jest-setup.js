import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

/** Gives the run one scratch folder, so that tests leave nothing behind and never touch the user's cache. */
export default function setUp() {
  const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), "diagrams-test-")));
  process.env.TEST_SCRATCH = scratch;
  process.env.DIAGRAMS_CACHE_DIR = path.join(scratch, "cache");
  process.once("exit", () => rmSync(scratch, { recursive: true, force: true }));
}
