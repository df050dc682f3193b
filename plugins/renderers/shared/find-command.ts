import path from "node:path";
import type { Settings } from "../../../core/index.js";

/** Where a command is, by `PATH` and on Windows `PATHEXT`. A path counts from the project root. */
export async function findCommand({ env, projectRoot }: Settings, command: string): Promise<string | undefined> {
  const { default: which } = await import("which");
  const wanted = /[/\\]/.test(command) ? path.resolve(projectRoot, command) : command;
  const found = await which(wanted, {
    nothrow: true,
    path: env.PATH ?? env.Path ?? path.delimiter,
    pathExt: env.PATHEXT,
  });
  return found ? path.resolve(found) : undefined;
}
