import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Host } from "./contracts/plugin.js";
import type { Drawing, Picture, Renderer, RenderOptions } from "./contracts/renderer.js";
import type { Task } from "./contracts/tool.js";
import { inline } from "./dialects.js";
import { DiagramsError, isDiagramsError } from "./errors.js";
import type { Diagnostic, DiagramSource } from "./model/diagram.js";

/** Some hundreds of ordinary pictures, or six of the largest. */
const CACHE_BYTES = 32_000_000;

/** Chooses a renderer for each picture, and remembers the latest pictures. */
export class Rendering {
  readonly #cache = new LRUCache<string, Drawing>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ bytes }) => bytes.length + 1000,
  });

  constructor(private readonly host: Host) {}

  async render(source: DiagramSource, options: RenderOptions): Promise<Picture> {
    const { host } = this;
    const { format, maxSide } = options;
    const renderer =
      (await host.hooks.resolveRenderer.promise({ source, format })) ?? (await this.#choose(source.dialect, options));
    const inlined = await inline(host, source);
    const left = inlined.warnings ?? [];
    const key = createHash("sha256")
      .update(JSON.stringify([renderer.name, source.dialect, format, maxSide, inlined.text]))
      .digest("hex");
    try {
      const drawing =
        this.#cache.get(key) ??
        (await host.renderers.run(renderer, () => renderer.render({ ...options, source, inlined })));
      this.#cache.set(key, drawing);
      return {
        bytes: drawing.bytes,
        warnings: [...left, ...(drawing.warnings ?? [])],
        format,
        renderer: renderer.name,
      };
    } catch (error) {
      if (!isDiagramsError(error) || error.code !== "SYNTAX" || left.length === 0) throw error;
      // What was left out is the likely cause.
      throw new DiagramsError(error.code, error.message, { nextStep: left.join(" "), details: error.details });
    }
  }

  async validate(source: DiagramSource, { signal }: Task): Promise<Diagnostic[]> {
    const { renderers } = this.host;
    const renderer = renderers.all.find((each) => each.validate && each.dialects.includes(source.dialect));
    const inlined = renderer && (await inline(this.host, source));
    // With a part left out, the engine would blame the lines that need it.
    if (!inlined || inlined.warnings?.length) return [];
    return renderers.run(renderer, () => renderer.validate?.({ source, signal, inlined }) ?? []);
  }

  async #choose(dialect: string, { format }: RenderOptions): Promise<Renderer> {
    const { renderers, settings } = this.host;
    const fits = ({ dialects, formats }: Renderer): boolean => dialects.includes(dialect) && formats.includes(format);
    for (const renderer of (settings.renderers?.flatMap((name) => renderers.get(name) ?? []) ?? renderers.all).filter(
      fits,
    )) {
      if (await renderers.run(renderer, () => renderer.isAvailable?.() ?? true)) return renderer;
    }
    const ways = renderers.all
      .filter(fits)
      .map(({ name, advice }) => `For "${name}": ${advice ?? "nothing else is needed."}`);
    throw new DiagramsError("NO_RENDERER", `No renderer is available to draw ${dialect} as ${format}.`, {
      nextStep:
        ways.length > 0 ? `Name one under "renderers" in the config. ${ways.join(" ")}` : "Choose another format.",
    });
  }
}
