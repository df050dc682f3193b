import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { execa } from "execa";
import which from "which";

process.setMaxListeners(0);

export const bin = fileURLToPath(new URL("../../dist/main.cjs", import.meta.url));

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const ms = (value) => `${Number(value.toPrecision(3))} ms`;

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median time of `runs` runs. */
export async function medianTime(runs, work) {
  const times = [];
  for (let run = 0; run < runs; run += 1) times.push(await timed(() => work(run)));
  return median(times);
}

/** A folder that goes when the process ends. */
export function scratch() {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "diagrams-bench-")));
  process.once("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Starts an MCP server, ours by default, and connects the SDK's client to it. */
export async function startServer({ args = [bin], cwd, env = {} }) {
  const transport = new StdioClientTransport({ command: process.execPath, args, cwd, env, stderr: "ignore" });
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(transport);
  return {
    client,
    async call(name, input) {
      const result = await client.callTool({ name, arguments: input }, undefined, { timeout: 600_000 });
      if (result.isError) throw new Error(result.content[0].text);
      return result;
    },
    residentMegabytes: async () =>
      Number((await execa("ps", ["-o", "rss=", "-p", String(transport.pid)])).stdout) / 1024,
  };
}

/** A program on PATH, or nothing. */
export const installed = (name) => which.sync(name, { nothrow: true }) ?? undefined;

/** Runs a Node script to its end. Gives its times, its output and the peak of its resident memory. */
export async function runNode(args, options) {
  const report = `data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))`;
  const { durationMs, stdout, stderr } = await execa(process.execPath, ["--import", report, ...args], {
    reject: false,
    ...options,
  });
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr.split("\n").at(-1));
  return { time: durationMs, processorTime: (userCPUTime + systemCPUTime) / 1000, stdout, megabytes: maxRSS / 1024 };
}

/** Moves the head, be there something staged or not. */
export async function commitStaged(cwd) {
  const settings = ["user.name=bench", "user.email=bench@localhost", "gc.auto=0"].flatMap((each) => ["-c", each]);
  await execa("git", [...settings, "commit", "--quiet", "--allow-empty", "--no-verify", "--message=bench"], { cwd });
}

/** An empty cache, so that a run is cold. */
export const coldCache = () => ({ DIAGRAMS_CACHE_DIR: scratch() });

export function ratio(what, ours, theirs, atMost) {
  return { what, value: ours / theirs, atMost, detail: `${ms(ours)} against ${ms(theirs)}` };
}

/** The product in this process, for what has no tool of its own. */
export async function openProject(projectRoot, env = coldCache(), config = undefined) {
  const [{ createKernel }, { preset }] = await Promise.all([
    import("diagrams-keeper/unstable"),
    import("diagrams-keeper/preset"),
  ]);
  return createKernel({ projectRoot, preset, env, config });
}

/** SQL for this many tables of ten columns, each with a foreign key. */
export function schemaOf(count) {
  const rest = Array.from({ length: 8 }, (_, n) => `c${n} varchar(40)`).join(", ");
  return Array.from(
    { length: count },
    (_, n) => `CREATE TABLE t${n} (id int PRIMARY KEY, parent int REFERENCES t${n >> 2}, ${rest});`,
  ).join("\n");
}
