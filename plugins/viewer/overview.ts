import path from "node:path";
import pLimit from "p-limit";
import { type Coverage, type Finding, groupBy, hasRole, type Host, type ToolCall } from "../../core/index.js";
import type { Shelf } from "./shelf.js";
import type { Checks, Entry, Overview } from "./wire.js";

const FILES_AT_ONCE = 32;

interface Listed {
  diagrams: { relative_path: string; type: string; title: string | null }[];
}

/** All that a visitor may see: diagrams by their paths, and then the shelf. */
export async function overviewOf(host: Host, shelf: Shelf, call: ToolCall): Promise<Overview> {
  const { caller } = call;
  const { settings, workspace } = host;
  const isMember = hasRole(caller.role, "VIEWER");
  const shelved = shelf.contentsFor(caller);
  const location = settings.isRootUnsafe ? "diagrams" : "project";
  const listed = isMember ? ((await host.callTool("diagrams_list", { location }, call)) as Listed).diagrams : [];
  const known = new Set(shelved.entries.map(({ address }) => address));
  const diagrams = (await pLimit(FILES_AT_ONCE).map(listed, (each) => splitUp(host, each)))
    .flat()
    .filter(({ relative_path: address }) => !known.has(address))
    .map(({ relative_path: address, type, title }): Entry => {
      const { dir, base } = path.posix.parse(workspace.pathOf(address));
      return { key: address, address, name: title ?? base, folders: dir.split("/").filter(Boolean), type };
    });
  return {
    ...shelved,
    name: isMember ? path.basename(settings.projectRoot) : shelf.title,
    entries: [...diagrams, ...shelved.entries],
    isMember,
  };
}

export async function checksOf(host: Host, call: ToolCall): Promise<Checks> {
  const report = await host.callTool("diagrams_check_project", { limit: Number.MAX_SAFE_INTEGER }, call);
  const { diagrams, findings } = report as { diagrams: { address: string; coverage: Coverage }[]; findings: Finding[] };
  const byAddress = groupBy(findings, ({ address }) => address);
  const checks: Checks = {};
  for (const { address, coverage } of diagrams) {
    const errors = byAddress.get(address)?.filter(({ severity }) => severity === "error").length ?? 0;
    checks[address] = { ...coverage, errors, warnings: (byAddress.get(address)?.length ?? 0) - errors };
  }
  return checks;
}

/** A listing shows a diagram file whole, while the page shows each diagram in it. */
async function splitUp({ workspace, dialects }: Host, listed: Listed["diagrams"][number]): Promise<Listed["diagrams"]> {
  const dialect = dialects.get(listed.type);
  const parts =
    dialect?.split && !/#\d+$/.test(listed.relative_path)
      ? await workspace.readEach(listed.relative_path).catch(() => [])
      : [];
  return parts.length > 1
    ? parts.map(({ address, text }) => ({ ...listed, relative_path: address, title: dialect?.titleOf?.(text) ?? null }))
    : [listed];
}
