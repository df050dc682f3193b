import path from "node:path";
import { type Caller, DiagramsError, hasRole, type Host, type Visit } from "../../core/index.js";
import { answer } from "../../core/unstable.js";
import { Changes } from "./changes.js";
import { checksOf, overviewOf } from "./overview.js";
import type { DiagramDetails } from "./wire.js";

/** Lines of code shown on each side of a finding's own. */
const CONTEXT_LINES = 2;
const MAX_LINE_CHARS = 200;
const TYPES = { svg: "image/svg+xml", png: "image/png" };

type Handler = (request: Request, visit: Visit) => Response | Promise<Response>;

const queryOf = ({ url }: Request, name: string): string => new URL(url).searchParams.get(name) ?? "";

function requireMember({ role }: Caller): void {
  if (!hasRole(role, "VIEWER"))
    throw new DiagramsError("FORBIDDEN", "Diagrams need the role VIEWER.", {
      nextStep: "Ask the server's owner for it.",
    });
}

export function createApi(
  host: Host,
): Record<"overview" | "checks" | "diagram" | "picture" | "events" | "tool", Handler> {
  const changes = new Changes(host);
  return {
    overview: async ({ signal }, { caller }) => Response.json(await overviewOf(host, { caller, signal })),
    checks: async ({ signal }, { caller }) => Response.json(await checksOf(host, { caller, signal })),
    events: (request, visit) => changes.streamFor(request, visit),

    async diagram(request, { caller }) {
      requireMember(caller);
      const diagram = await host.workspace.read(queryOf(request, "address"));
      const code = await host.code({ signal: request.signal });
      const { findings, coverage, idle } = await host.check(diagram, { code, signal: request.signal });
      const excerptAt = (file: string, line: number): { line: number; text: string }[] => {
        const from = Math.max(1, line - CONTEXT_LINES);
        const lines = (code.readText(file) ?? "").split(/\r\n?|\n/).slice(from - 1, line + CONTEXT_LINES);
        return lines.map((text, index) => ({ line: from + index, text: text.slice(0, MAX_LINE_CHARS) }));
      };
      const details: DiagramDetails = {
        // The page edits a board through its tools, and has no use for the JSON.
        source: host.dialects.get(diagram.dialect)?.writtenBy ? "" : diagram.text,
        path: diagram.path,
        firstLine: diagram.firstLine,
        findings: findings.map((finding) => ({
          ...finding,
          excerpt: finding.code ? excerptAt(finding.code.path, finding.code.line) : [],
        })),
        coverage,
        advice: idle?.advice,
      };
      return Response.json(details);
    },

    async picture(request, { caller }) {
      const address = queryOf(request, "address");
      // For a board, reading it checks the role in its project, which is enough.
      if (!/^boards\/.*\.json$/i.test(path.posix.normalize(address.replaceAll("\\", "/")))) requireMember(caller);
      const format = queryOf(request, "format") === "png" ? "png" : "svg";
      const { bytes } = await host.render(await host.workspace.read(address), { format, signal: request.signal });
      return new Response(bytes, {
        headers: { "content-type": TYPES[format], "content-security-policy": "sandbox; default-src 'none'" },
      });
    },

    async tool(request, { caller }) {
      const input: unknown = await request.json().catch(() => "");
      return Response.json(await answer(host, queryOf(request, "name"), input, { caller }));
    },
  };
}
