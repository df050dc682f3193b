import fs from "node:fs";
import path from "node:path";
import { lazy, memo } from "../collections.js";
import type { Settings } from "../config/settings.js";
import type { Codebase } from "../contracts/codebase.js";
import type { Language, LanguageModule } from "../contracts/language.js";
import type { Task } from "../contracts/tool.js";
import type { Registry } from "../registry.js";
import { normaliseScope } from "../workspace/scope.js";
import { type Walk, walkProject } from "../workspace/walk.js";
import { createCodebase } from "./codebase.js";
import { digest, DiskCache } from "./disk-cache.js";
import { FileStore } from "./file-store.js";
import { loadLanguageModule } from "./jobs.js";
import { Snapshot } from "./snapshot.js";

/** Lives as long as the process, and opens the code afresh for each operation, so an edit shows in the very next one. */
export class CodeIndex {
  readonly #store: FileStore;

  constructor(
    private readonly settings: Settings,
    private readonly languages: Registry<Language>,
  ) {
    this.#store = new FileStore(settings.projectRoot, new DiskCache(settings.cacheDir, settings.projectRoot));
  }

  open({ scope: given = ".", ...task }: Task & { scope?: string }): Codebase {
    const { settings } = this;
    const scope = normaliseScope(settings.projectRoot, given);
    const whole = walkProject(settings, (name) => this.#languageOf(name) !== undefined);
    // The scope is walked on its own too, since it may name a folder that is skipped, or lie beyond the file limit.
    const scoped = scope === "." ? whole : this.#walkScope(scope);
    const paths = scoped === whole ? whole.files : [...new Set([...whole.files, ...scoped.files])].sort();
    const files = paths.flatMap((file) => {
      const language = this.#languageOf(file);
      return language ? [{ path: file, language }] : [];
    });
    this.#store.trim();
    const snapshot = new Snapshot({
      root: settings.projectRoot,
      files,
      store: this.#store,
      task,
      moduleOf: this.#moduleOf,
      versionOf: this.#versionOf,
    });
    const skipped = scoped.unreadable.map((folder) => ({ path: folder, reason: "unreadable" }));
    const code = createCodebase(snapshot, this.languages, {
      limit: settings.scan.maxFiles,
      isTruncated: scoped.isTruncated,
      skipped,
    });
    return scoped === whole ? code : code.within((file) => file === scope || file.startsWith(`${scope}/`));
  }

  #walkScope(scope: string): Walk {
    const file = path.join(this.settings.projectRoot, scope);
    if (fs.existsSync(file) && fs.statSync(file).isFile())
      return { files: [scope], isTruncated: false, unreadable: [] };
    return walkProject(this.settings, (name) => this.#languageOf(name) !== undefined, scope);
  }

  #languageOf(file: string): Language | undefined {
    return this.#byExtension().get(file.slice(file.lastIndexOf(".")).toLowerCase());
  }

  readonly #byExtension = lazy(
    () =>
      new Map(
        this.languages.all.flatMap((language) =>
          language.extensions.map((ending) => [ending.toLowerCase(), language] as const),
        ),
      ),
  );

  readonly #moduleOf = memo((language: Language): Promise<LanguageModule> =>
    this.languages.run(language, async () => {
      const module = await loadLanguageModule(language.module.href);
      if (typeof module.extract !== "function") throw new TypeError("its module exports no extract()");
      return module;
    }),
  );

  /** With the module's own identity in it, a plugin's author never sees stale facts for want of a new `version`. */
  readonly #versionOf = memo(({ name, version, module, options }: Language): string => {
    const stat = fs.existsSync(module) ? fs.statSync(module) : undefined;
    return digest(JSON.stringify([name, version, options, stat?.size, stat?.mtimeMs])).slice(0, 8);
  });
}
