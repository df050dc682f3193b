import { Writable } from "node:stream";

/** Takes stdout for results and protocol. Whatever else writes to it, a plugin's `console.log` say, goes to stderr. */
export function claimStdout(): Writable {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  // A reader that has gone, such as `head`, is no failure of ours.
  process.stdout.on("error", () => undefined);
  return new Writable({ write: (chunk: Buffer, _encoding, done) => void write(chunk, () => done()) });
}
