import { createHash } from "node:crypto";
import fs from "node:fs/promises";
import { createRequire } from "node:module";

/** Changes with the engine's package and with our worker around it, which has a part in every answer. */
export async function versionOf(enginePackage: string, worker: URL): Promise<string> {
  const manifest = await fs.readFile(createRequire(import.meta.url).resolve(`${enginePackage}/package.json`));
  // A worker that is missing is reported when it is started.
  const code = await fs.readFile(worker).catch(() => "");
  return createHash("sha256").update(manifest).update(code).digest("hex");
}
