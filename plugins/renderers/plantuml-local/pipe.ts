import { randomUUID } from "node:crypto";
import { Command, type CommandSpec } from "../shared/command.js";
import type { Engine } from "../shared/kept.js";
import { MAX_IMAGE_BYTES, tooLarge } from "../shared/limits.js";

export interface Reply {
  output: Buffer;
  command: Command;
}

/** `plantuml -pipe`, which answers each diagram on its input with a picture and then a delimiter. */
export function startPipe(spec: CommandSpec, type: string): Engine<string, Reply> {
  const command = new Command(spec);
  const delimiter = `end-${randomUUID()}`;
  let chunks: Buffer[] = [];
  let size = 0;
  let tail = "";
  let isAlive = true;
  let waiting: { resolve(reply: Reply): void; reject(error: unknown): void } | undefined;

  const args = ["-pipe", `-t${type}`, "-charset", "UTF-8", "-pipedelimitor", delimiter, "-pipenostderr", "-stdrpt:1"];
  const { stdin, ended } = command.start(args, (chunk) => {
    size += chunk.length;
    if (size > MAX_IMAGE_BYTES + delimiter.length + "\r\n".length) return waiting?.reject(tooLarge());
    chunks.push(chunk);
    tail = (tail + chunk.toString("latin1")).slice(-2 * delimiter.length);
    if (!tail.endsWith("\n") || !tail.trimEnd().endsWith(delimiter)) return;
    const all = Buffer.concat(chunks);
    waiting?.resolve({ output: all.subarray(0, all.lastIndexOf(delimiter)), command });
  });
  ended
    .then((code) => {
      isAlive = false;
      // A wrapper may run one diagram and end.
      if (code === 0 && size > 0) waiting?.resolve({ output: Buffer.concat(chunks), command });
      else waiting?.reject(command.exited(code));
    })
    .catch((error: unknown) => {
      isAlive = false;
      waiting?.reject(error);
    });

  return {
    ask: (text) =>
      new Promise((resolve, reject) => {
        [waiting, chunks, size, tail, command.log] = [{ resolve, reject }, [], 0, "", ""];
        stdin.write(text);
      }),
    isAlive: () => isAlive,
    stop: async () => command.stop(),
  };
}
