import {
  defineTool,
  type Host,
  oneOf,
  type Picture,
  PICTURE_FORMATS,
  type Plugin,
  READ_ONLY,
  type Tool,
  Type,
} from "../../../core/index.js";
import { AddressArgument, flagArgument, storedOrDraft } from "../../../core/unstable.js";

const MIME_TYPES = { png: "image/png", svg: "image/svg+xml" };

function renderTool(host: Host): Tool {
  return defineTool({
    name: "diagrams_render",
    title: "Draw a diagram",
    description:
      "Draws a stored diagram, or a draft before it is saved. Pass exactly one of relative_path and content. format is png (the default, scaled to at most 2000 px a side), svg, or text for terminal art. A syntax error is an error with its line.",
    input: Type.Object({
      relative_path: Type.Optional(AddressArgument),
      content: Type.Optional(Type.String({ description: "The source of a draft." })),
      format: oneOf(PICTURE_FORMATS, { default: "png", description: "Default png." }),
      full_size: flagArgument(false, "Do not scale a png, though some clients refuse a large one"),
    }),
    annotations: { ...READ_ONLY, openWorldHint: true },
    role: "VIEWER",
    async run({ format, full_size: isFullSize, ...input }, { signal }): Promise<Picture & { address?: string }> {
      const source = await storedOrDraft(host, input);
      const picture =
        format === "png" && !isFullSize
          ? await (await import("./fit.js")).fittedPng(host, source, signal)
          : await host.render(source, { format, signal });
      return { ...picture, address: source.address };
    },
    // No structured content, because some clients drop an image that comes with it.
    present({ bytes, format, renderer, warnings, address }) {
      const buffer = Buffer.from(bytes);
      const facts = { relative_path: address ?? null, format, rendered: true, rendered_with: renderer, warnings };
      return {
        content: [
          format === "text"
            ? { type: "text", text: buffer.toString() }
            : { type: "image", mimeType: MIME_TYPES[format], data: buffer.toString("base64") },
          { type: "text", text: JSON.stringify(facts) },
        ],
      };
    },
  });
}

export const render: Plugin = {
  name: "render",
  apply(host) {
    host.hooks.tools.tap("render", (tools) => tools.add(renderTool(host)));
  },
};
