// npm run bench [-- name…]: runs each *.bench.js here, or the named ones, and fails if a target is missed.
import fs from "node:fs";
import os from "node:os";

// With it, every Node process first parses a list of certificates, and peers such as ctags do not.
delete process.env.NODE_EXTRA_CA_CERTS;

const wanted = process.argv.slice(2);
const names = fs
  .readdirSync(new URL(".", import.meta.url))
  .flatMap((file) => /^(.*)\.bench\.js$/.exec(file)?.[1] ?? []);
const stranger = wanted.find((name) => !names.includes(name));
if (stranger) throw new Error(`There is no benchmark "${stranger}". There are: ${names.join(", ")}.`);

console.log(`Node ${process.version}, ${os.availableParallelism()} cores, ${os.cpus()[0].model}`);
for (const name of wanted.length > 0 ? wanted : names) {
  console.log(`\n${name}`);
  // A benchmark yields { what, value, atMost?, unit?, detail? }, or { skipped } if its peer is not installed.
  for await (const { what, value, atMost, unit = "", detail, skipped } of (
    await import(`./${name}.bench.js`)
  ).default()) {
    if (skipped) {
      console.log(`  skipped: ${skipped}`);
      continue;
    }
    const isMet = atMost === undefined || value <= atMost;
    if (!isMet) process.exitCode = 1;
    const figure = `${Number(value.toPrecision(3))}${unit}${atMost === undefined ? "" : ` (at most ${atMost}${unit})`}`;
    console.log(`  ${isMet ? "met   " : "MISSED"} ${what}: ${figure}${detail ? `; ${detail}` : ""}`);
  }
}
