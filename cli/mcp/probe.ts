import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { DiagramsError, explain } from "../../core/index.js";
import type { Launch } from "../setup/clients.js";
import { jsonSchemaValidator } from "./no-validator.js";

const TIMEOUT_MS = 20_000;

/** Starts a server as a client would. Gives its tools' names, and what it wrote to stderr. */
export async function probe(launch: Launch, cwd: string): Promise<{ tools: string[]; log: string }> {
  const client = new Client({ name: "diagrams setup", version: "1" }, { jsonSchemaValidator });
  const transport = new StdioClientTransport({ ...launch, cwd, stderr: "pipe" });
  let log = "";
  transport.stderr?.on("data", (chunk: Buffer) => (log = (log + chunk.toString()).slice(0, 1000)));
  try {
    await client.connect(transport, { timeout: TIMEOUT_MS });
    return {
      tools: (await client.listTools(undefined, { timeout: TIMEOUT_MS })).tools.map(({ name }) => name),
      log: log.trim(),
    };
  } catch (cause) {
    throw new DiagramsError("IO", `The entry does not start: ${log.trim() || explain(cause)}`, {
      nextStep: "Run diagrams doctor.",
      cause,
    });
  } finally {
    await client.close();
  }
}
