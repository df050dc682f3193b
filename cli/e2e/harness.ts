// What tests share: throwaway projects, and the product three ways (in process, command line, MCP over stdio).
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { execa } from "execa";
import { createKernel } from "../../core/unstable.js";
import { preset } from "../../plugins/preset.js";
import "./serial-imports.js";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const bin = path.join(repository, "dist/main.cjs");

const open = [];
afterEach(() => Promise.all(open.splice(0).map((each) => each.close())));

export const lines = (...parts) => [...parts, ""].join("\n");
export const puml = (...parts) => lines("@startuml", ...parts, "@enduml");
export const read = (dir, name) => fs.readFileSync(path.join(dir, name), "utf8");

export function write(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    fs.writeFileSync(path.join(dir, name), content);
  }
}

/** A project with a space and an accent in its path. It goes when the test run ends. */
export function project(files = {}) {
  const dir = fs.mkdtempSync(path.join(process.env.TEST_SCRATCH, "my café "));
  write(dir, files);
  return dir;
}

/** A kernel in this process, from source: quick, but it cannot start workers. `plugins` add to the preset. */
export async function kernelIn(dir, { plugins = [], env = {}, ...flags } = {}) {
  const variables = { DIAGRAMS_CACHE_DIR: process.env.DIAGRAMS_CACHE_DIR, ...env };
  const kernel = await createKernel({ projectRoot: dir, preset: [...preset, ...plugins], env: variables, ...flags });
  open.push(kernel);
  const call = (name, input = {}) => kernel.callTool(name, input, { caller: { id: "test", role: "OWNER" } });
  return { ...kernel, call };
}

/** PATH holds only git, so that no renderer on the machine changes a result. */
function environment(env) {
  const commands = path.join(process.env.TEST_SCRATCH, `commands-${process.pid}`);
  const git = process.env.PATH.split(path.delimiter).find((folder) =>
    ["git", "git.exe"].some((name) => fs.existsSync(path.join(folder, name))),
  );
  if (process.platform !== "win32" && !fs.existsSync(commands)) {
    fs.mkdirSync(commands);
    fs.symlinkSync(path.join(git, "git"), path.join(commands, "git"));
  }
  const { TEST_SCRATCH: HOME, DIAGRAMS_CACHE_DIR } = process.env;
  return { HOME, DIAGRAMS_CACHE_DIR, PATH: process.platform === "win32" ? git : commands, ...env };
}

/** Runs the built command line in `dir`. */
export function cli(dir, args, { env = {}, ...options } = {}) {
  const defaults = {
    cwd: dir,
    env: environment(env),
    extendEnv: false,
    reject: false,
    input: "",
    stripFinalNewline: false,
  };
  return execa(process.execPath, [bin, ...args], { ...defaults, ...options });
}

/** Starts the built server in `dir`, with the SDK's own client. */
export async function connect(dir, { args = [], env = {}, name = "test" } = {}) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [bin, ...args],
    cwd: dir,
    env: environment(env),
    stderr: "pipe",
  });
  let stderr = "";
  transport.stderr.on("data", (chunk) => (stderr += chunk));
  const client = new Client({ name, version: "1" });
  const protocolErrors = [];
  client.onerror = (error) => protocolErrors.push(error);
  await client.connect(transport);
  open.push(client);
  // Once it has the list, the client checks every result against its output schema.
  const { tools } = await client.listTools();
  const raw = (name, input = {}, options = undefined) =>
    client.callTool({ name, arguments: input }, undefined, options);
  return {
    client,
    tools,
    raw,
    protocolErrors,
    pid: transport.pid,
    stderr: () => stderr,
    async call(name, input) {
      const result = await raw(name, input);
      if (result.isError) throw new Error(result.content[0].text);
      return result.structuredContent;
    },
    async refused(name, input) {
      const result = await raw(name, input);
      expect(result).toEqual({ isError: true, content: [{ type: "text", text: expect.any(String) }] });
      return result.content[0].text;
    },
  };
}

/** Findings as `rule subject`, which is what most tests care about. */
export const brief = (findings) => findings.map(({ rule, subject }) => `${rule} ${subject}`);

/** Checks every diagram of a throwaway project, in this process. */
export async function findingsOf(files, input = {}) {
  const { findings } = await (await kernelIn(project(files))).call("diagrams_check_project", input);
  return brief(findings);
}

/** Commits all that is in `dir`, which becomes a repository if it is none. */
export async function commit(dir) {
  const git = (...args) =>
    execa("git", ["-c", "user.name=test", "-c", "user.email=test@localhost", ...args], { cwd: dir });
  await git("init", "-q");
  await git("add", "-A");
  await git("commit", "-qm", "change", "--no-gpg-sign");
}

/** Waits for something that happens in another process. */
export async function eventually(assertion) {
  for (let tries = 0; ; tries += 1) {
    try {
      return await assertion();
    } catch (error) {
      if (tries === 600) throw error;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }
}

/** The words of a picture, without spaces, which engines place as they like. */
export async function drawnText(server, input) {
  const { content, isError } = await server.raw("diagrams_render", { ...input, format: "svg" });
  if (isError) throw new Error(content[0].text);
  const named = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };
  return Buffer.from(content[0].data, "base64")
    .toString()
    .replace(/<(style|title|desc)\b[^]*?<\/\1>|<[^>]*>/g, "")
    .replace(/&(?:#(x?[\da-f]+)|(\w+));/gi, (_, code, name) => named[name] ?? String.fromCodePoint(Number(`0${code}`)))
    .replace(/\s/g, "");
}

export async function freePort() {
  const server = net.createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}
