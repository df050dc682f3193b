import { DiagramsError, type Drawing, type Host, type RenderJob } from "../../../core/index.js";
import { findCommand } from "../shared/find-command.js";
import { Kept } from "../shared/kept.js";
import { diagnosticAt, MAX_IMAGE_BYTES, MAX_QUOTED_CHARS, syntaxError, tooLarge } from "../shared/limits.js";
import { sizeOfPng } from "../shared/raster.js";
import type { Options } from "./options.js";
import { type Reply, startPipe } from "./pipe.js";

const TYPES = { svg: "svg", png: "png", text: "utxt" };
/** PlantUML crops a PNG at this many pixels a side, and by default at 4096. */
const MAX_SIDE = 16_384;

export function createRenderer({ hooks, settings }: Host, options: Options): (job: RenderJob) => Promise<Drawing> {
  // No profile confines includes to a folder, so we resolve them and PlantUML may read nothing.
  const env = { ...settings.env, PLANTUML_SECURITY_PROFILE: "SANDBOX", PLANTUML_LIMIT_SIZE: String(MAX_SIDE) };
  const pipes = new Map<string, Kept<string, Reply>>();
  hooks.beforeClose.tapPromise(
    "local-plantuml",
    async () => void (await Promise.all(Array.from(pipes.values(), (pipe) => pipe.stop()))),
  );

  return async ({ format, inlined, signal }) => {
    const file = (await findCommand(settings, options.command)) ?? options.command;
    const key = `${format} ${file}`;
    const pipe =
      pipes.get(key) ??
      new Kept(() => startPipe({ name: "plantuml", file, env, alternative: "embedded-plantuml" }, TYPES[format]));
    pipes.set(key, pipe);
    const { output, command } = await pipe.ask(inlined.text, { who: "plantuml", timeoutMs: options.timeoutMs, signal });

    const report = /^(?:protocolVersion=\d+\s+status=ERROR|ERROR\r?\n)[^]*/.exec(
      output.subarray(0, 10 * MAX_QUOTED_CHARS).toString(),
    )?.[0];
    const line = report && /^lineNumber=(\d+)/m.exec(report)?.[1];
    const labels = Array.from(report?.matchAll(/^label=(.*)/gm) ?? [], ([, label]) => label).join(" ");
    if (line) throw syntaxError(diagnosticAt(inlined, Number(line), labels), `Correct that line. ${command.advice}`);
    if (report ?? output.length === 0) throw command.exited(0, report);
    if (output.length > MAX_IMAGE_BYTES) throw tooLarge();
    if (Object.values(sizeOfPng(output) ?? {}).some((side) => side >= MAX_SIDE)) {
      throw new DiagramsError("TOO_LARGE", `The picture is over ${MAX_SIDE} pixels a side, where plantuml crops it.`, {
        nextStep: "Ask for svg, or split the diagram.",
      });
    }
    return { bytes: output, warnings: [] };
  };
}
