import type { Host } from "./contracts/plugin.js";
import type { Picture, Renderer, RenderOptions } from "./contracts/renderer.js";
import type { Task } from "./contracts/tool.js";
import { inline } from "./dialects.js";
import { DiagramsError } from "./errors.js";
import type { Diagnostic, DiagramSource } from "./model/diagram.js";

/** Draws with the first renderer that is available for the dialect and format. */
export async function render(host: Host, source: DiagramSource, options: RenderOptions): Promise<Picture> {
  const renderer =
    (await host.hooks.resolveRenderer.promise({ source, format: options.format })) ??
    (await chooseRenderer(host, source.dialect, options));
  const job = { ...options, source, inlined: await inline(host, source) };
  const drawing = await host.renderers.run(renderer, () => renderer.render(job));
  return { ...drawing, format: options.format, renderer: renderer.name };
}

export async function validate(host: Host, source: DiagramSource, { signal }: Task): Promise<Diagnostic[]> {
  const renderer = host.renderers.all.find((each) => each.validate && each.dialects.includes(source.dialect));
  if (!renderer) return [];
  const job = { source, signal, inlined: await inline(host, source) };
  return host.renderers.run(renderer, () => renderer.validate?.(job) ?? []);
}

async function chooseRenderer(
  { renderers, settings }: Host,
  dialect: string,
  { format }: RenderOptions,
): Promise<Renderer> {
  const ordered = settings.renderers?.flatMap((name) => renderers.get(name) ?? []) ?? renderers.all;
  for (const renderer of ordered) {
    if (!renderer.dialects.includes(dialect) || !renderer.formats.includes(format)) continue;
    if (await renderers.run(renderer, () => renderer.isAvailable?.() ?? true)) return renderer;
  }
  throw new DiagramsError("NO_RENDERER", `No renderer draws ${dialect} as ${format}.`, {
    nextStep: "Choose another format, or add a renderer to the config.",
  });
}
