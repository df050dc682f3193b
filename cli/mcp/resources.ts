import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import {
  ErrorCode,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  McpError,
  ReadResourceRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { type Caller, explain, type Host, isDiagramsError } from "../../core/index.js";
import type { Listing } from "../../plugins/tools/storage/index.js";

const PREFIX = "diagram:///";
const PAGE = 200;
/** The protocol's code for a resource that is not there. */
const NO_RESOURCE = -32002;

const uriOf = (address: string): string => PREFIX + address.split("/").map(encodeURIComponent).join("/");
const typeOf = (address: string): string => (/\.json$/i.test(address) ? "application/json" : "text/plain");

/** Every diagram's source, through the same tools and roles as any other read. */
export function addResources(server: Server, host: Host, caller: Caller): void {
  server.setRequestHandler(ListResourcesRequestSchema, async ({ params }, { signal }) => {
    const offset = Number(params?.cursor ?? 0);
    if (!Number.isSafeInteger(offset) || offset < 0)
      throw new McpError(ErrorCode.InvalidParams, "That cursor is not ours. List again from the start.");
    const location = host.settings.isRootUnsafe ? "diagrams" : "project";
    // Clients ask as they connect, and some drop a server that answers with an error.
    const listing = (await host
      .callTool("diagrams_list", { location, offset, limit: PAGE }, { caller, signal })
      .catch((error: unknown) => {
        if (!isDiagramsError(error)) throw error;
      })) as Listing | undefined;
    return {
      resources: (listing?.diagrams ?? []).map(({ relative_path: name, title, type, size_bytes: size }) => ({
        uri: uriOf(name),
        name,
        title: title ?? undefined,
        description: `A ${type} diagram.`,
        mimeType: typeOf(name),
        size,
      })),
      nextCursor: listing?.has_more ? String(offset + PAGE) : undefined,
    };
  });

  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({
    resourceTemplates: [
      {
        name: "diagram",
        uriTemplate: `${PREFIX}{address}`,
        description: "A diagram's source, by the relative_path that the tools take.",
      },
    ],
  }));

  server.setRequestHandler(ReadResourceRequestSchema, async ({ params: { uri } }, { signal }) => {
    try {
      if (!uri.startsWith(PREFIX)) throw new URIError(`A diagram's URI starts with ${PREFIX}.`);
      const address = decodeURIComponent(uri.slice(PREFIX.length));
      const { content } = (await host.callTool("diagrams_get", { relative_path: address }, { caller, signal })) as {
        content: string;
      };
      return { contents: [{ uri, mimeType: typeOf(address), text: content }] };
    } catch (error) {
      throw new McpError(
        NO_RESOURCE,
        isDiagramsError(error) || error instanceof URIError ? explain(error) : "It could not be read.",
        { uri },
      );
    }
  });
}
