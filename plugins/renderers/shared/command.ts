import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { execa, type Subprocess } from "execa";
import { DiagramsError, explain } from "../../../core/index.js";
import { MAX_LOG_CHARS, MAX_QUOTED_CHARS } from "./limits.js";

/** After a command has ended, a descendant may still hold its pipes. Its own last words come sooner than this. */
const DRAIN_MS = 200;

export interface CommandSpec {
  /** As the user knows it. */
  name: string;
  file: string;
  env: Readonly<Record<string, string | undefined>>;
  /** The embedded renderer that could do the job instead. */
  alternative: string;
}

/** A renderer's process, with a temporary folder of its own that goes when it does. */
export class Command {
  readonly folder = fs.mkdtempSync(path.join(os.tmpdir(), "diagrams-render-"));
  /** What it has written to stderr since this was last cleared. */
  log = "";
  #child: Subprocess | undefined;
  readonly stop = (): void => {
    const pid = this.#child?.pid;
    this.#child = undefined;
    process.off("exit", this.stop);
    try {
      // These commands are scripts that start Java or a browser, so the whole family goes.
      if (pid && process.platform === "win32")
        void execa("taskkill", ["/pid", String(pid), "/t", "/f"], { reject: false });
      else if (pid) process.kill(-pid, "SIGKILL");
    } catch {
      // It has ended already.
    }
    try {
      fs.rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
    } catch {
      // Windows keeps a folder for as long as a dying process is in it.
    }
  };

  constructor(private readonly spec: CommandSpec) {}

  /** `ended` gives the exit code. It rejects if the command cannot start, or floods its log. */
  start(
    args: readonly string[],
    onOutput: (chunk: Buffer) => void,
  ): { stdin: NodeJS.WritableStream; ended: Promise<number | string> } {
    const { file, env } = this.spec;
    const temporary = { TMPDIR: this.folder, TEMP: this.folder, TMP: this.folder };
    const child = execa(file, args, {
      cwd: this.folder,
      env: { ...env, ...temporary },
      buffer: false,
      reject: false,
      detached: process.platform !== "win32",
      windowsHide: true,
    });
    this.#child = child;
    process.once("exit", this.stop);
    child.stdin.on("error", () => undefined);
    child.stdout.on("data", onOutput);
    const ended = new Promise<number | string>((resolve, reject) => {
      child.stderr.setEncoding("utf8").on("data", (text: string) => {
        if (this.log.length <= MAX_LOG_CHARS) this.log += text;
        if (this.log.length > MAX_LOG_CHARS) reject(this.flooded());
      });
      child.once("exit", (code, signal) => setTimeout(() => resolve(code ?? signal ?? 1), DRAIN_MS).unref());
      void child.then(({ exitCode, signal, cause }) => {
        const code = exitCode ?? signal;
        if (code === undefined) reject(this.failed(`could not be started (${Object(cause).code ?? explain(cause)})`));
        else resolve(code);
      });
    });
    return { stdin: child.stdin, ended };
  }

  get advice(): string {
    return `To use the embedded engine instead, set renderers: ["${this.spec.alternative}", …] in diagrams.config.js.`;
  }

  failed(how: string): DiagramsError {
    return new DiagramsError("RENDER_FAILED", `${this.spec.name} ${how.replace(/\.?$/, ".")}`, {
      nextStep: this.advice,
    });
  }

  flooded(): DiagramsError {
    return this.failed(`wrote over ${MAX_LOG_CHARS} characters of log output, and was stopped`);
  }

  exited(code: number | string, output = ""): DiagramsError {
    const said = stripVTControlCharacters(this.log.trim() || output.trim())
      .replaceAll(this.folder, "")
      .slice(0, MAX_QUOTED_CHARS);
    return this.failed(
      said ? `failed: ${said}` : code === 0 ? "ended without an image" : `failed with exit code ${code}`,
    );
  }
}
