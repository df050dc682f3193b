// What the tests of `diagrams serve` share.
import http from "node:http";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { cli, eventually, freePort } from "./harness.js";

const running = [];
afterEach(() => Promise.all(running.splice(0).map((stop) => stop())));
export const afterTest = (stop) => running.push(stop);

/** Starts the built server. `env` may be a function of its origin. */
export async function serve(dir, env = {}, port = undefined) {
  const origin = `http://127.0.0.1:${port ?? (await freePort())}`;
  const variables = { MCP_LISTEN_ADDR: new URL(origin).host, ...(typeof env === "function" ? env(origin) : env) };
  const child = cli(dir, ["serve"], { env: variables, all: true });
  let output = "";
  child.all.on("data", (chunk) => (output += chunk));
  const stop = () => (child.kill(), child);
  afterTest(stop);
  await eventually(() => expect(output).toContain("MCP: "));
  const token = /#token=(\w+)/.exec(output)?.[1];
  const get = (path, bearer = token) => fetch(origin + path, { headers: { authorization: `Bearer ${bearer}` } });
  return { origin, token, stop, get, page: /Page: (\S+)/.exec(output)?.[1], output: () => output };
}

export async function mcpClient(origin, token) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StreamableHTTPClientTransport(new URL("/mcp", origin), {
      requestInit: { headers: { authorization: `Bearer ${token}` } },
    }),
  );
  afterTest(() => client.close());
  const raw = (name, input = {}) => client.callTool({ name, arguments: input });
  return { client, raw, call: async (name, input) => JSON.parse((await raw(name, input)).content[0].text) };
}

/** Listens on loopback, and gives the origin. */
export async function listen(handler) {
  const server = http.createServer(handler);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  afterTest(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Unlike fetch, it can send any Host. */
export function statusOf(url, options, body) {
  return new Promise((resolve, reject) =>
    http
      .request(url, options, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end(body),
  );
}
