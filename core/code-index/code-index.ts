import fs from "node:fs";
import path from "node:path";
import { lazy, memo, weakMemo } from "../collections.js";
import type { Settings } from "../config/settings.js";
import type { Codebase, CodeFile } from "../contracts/codebase.js";
import type { Language } from "../contracts/language.js";
import type { LanguageModule } from "../contracts/language-module.js";
import type { SchemaProvider } from "../contracts/schema-provider.js";
import type { Task } from "../contracts/tool.js";
import type { Registry } from "../registry.js";
import { providedSchemas } from "../schemas/provide.js";
import type { FileSource, ReadOptions } from "../sources/file-source.js";
import { isUnder } from "../files/paths.js";
import { normaliseScope } from "../workspace/scope.js";
import { sourceAt, watchedDiskOf } from "../sources/sources.js";
import { type Survey, walkProject } from "../sources/walk.js";
import { gapsIn } from "./gaps.js";
import { createCodebase } from "./codebase.js";
import { digest, DiskCache } from "./disk-cache.js";
import { FileStore } from "./file-store.js";
import { loadLanguageModule } from "./jobs.js";
import { placesIn } from "./seen-files.js";
import { Snapshot } from "./snapshot.js";

/** Fewer are looked at afresh in a hundredth of a second or two, which is worth no watcher. */
const MIN_WATCHED_FILES = 2000;

interface Found {
  whole: Survey;
  files: readonly CodeFile[];
}

/** Lives as long as the process, and opens the code afresh for each operation, so an edit shows in the very next one. */
export class CodeIndex {
  constructor(
    private readonly settings: Settings,
    private readonly languages: Registry<Language>,
    private readonly providers: Registry<SchemaProvider>,
  ) {}

  async open({ scope: given = ".", at, unsaved, ...task }: Task & ReadOptions & { scope?: string }): Promise<Codebase> {
    const { settings } = this;
    const watched = watchedDiskOf(settings);
    if (this.#isLarge && at === undefined) await watched.catchUp();
    const source = sourceAt(settings, { at, unsaved }, watched);
    const store = this.#storeFor(at === undefined ? "" : "git");
    const scope = normaliseScope(settings.projectRoot, given);
    const { whole, files } = source.shape ? this.#foundIn(source.shape) : this.#find(source);
    this.#isLarge ||= at === undefined && files.length >= MIN_WATCHED_FILES;
    // The scope is walked on its own too, since it may name a folder that is skipped, or lie beyond the file limit.
    const scoped = scope === "." ? whole : this.#walkScope(source, scope);
    const beyond = scoped === whole ? [] : scoped.files.filter((file) => !placesIn(files).has(file));
    store.trim();
    const snapshot = new Snapshot({
      root: settings.projectRoot,
      files: beyond.length === 0 ? files : this.#codeFiles([...whole.files, ...beyond].sort()),
      excluded: lazy(() => this.#codeFiles(scoped.excluded().files)),
      source,
      store,
      task,
      moduleOf: this.#moduleOf,
      versionOf: this.#versionOf,
    });
    const skipped = scoped.unreadable.map((folder) => ({ path: folder, reason: "unreadable" }));
    const providing = { providers: this.providers, snapshot, disk: store.disk, task, versionOf: this.#versionOf };
    const code = createCodebase(snapshot, this.languages, {
      limit: settings.scan.maxFiles,
      isTruncated: scoped.isTruncated,
      skipped,
      paths: lazy(() => [...new Set([...new Set([whole, scoped])].flatMap((each) => each.everyFile()))].sort()),
      gaps: lazy(() => gapsIn({ settings, source, scope, whole, scoped, isCode: this.#isCode })),
      provided: (view, isInScope) => providedSchemas(view, isInScope, providing),
    });
    return scoped === whole ? code : code.within((file) => isUnder(scope, file));
  }

  /** Saves what is too large to write after each operation. */
  close(): void {
    for (const store of this.#stores.values()) store.searches.save();
    watchedDiskOf(this.settings).close();
  }

  #isLarge = false;

  #find(source: FileSource): Found {
    const whole = walkProject(this.settings, source, { wants: this.#isCode });
    return { whole, files: this.#codeFiles(whole.files) };
  }

  readonly #foundIn = weakMemo<object, Found>(() => this.#find(watchedDiskOf(this.settings)));

  readonly #stores = new Map<string, FileStore>();

  /** Git's versions are kept apart, or a check of what is staged would push out what is known of the disk. */
  #storeFor(shelf: "" | "git"): FileStore {
    const { projectRoot, cacheDir } = this.settings;
    const store = this.#stores.get(shelf) ?? new FileStore(projectRoot, new DiskCache(cacheDir, shelf + projectRoot));
    this.#stores.set(shelf, store);
    return store;
  }

  #walkScope(source: FileSource, scope: string): Survey {
    const found = walkProject(this.settings, source, { wants: this.#isCode }, scope);
    const isFile = source.stat(path.join(this.settings.projectRoot, scope)) !== undefined;
    return isFile ? { ...found, files: [scope], everyFile: () => [scope] } : found;
  }

  #codeFiles(paths: readonly string[]): CodeFile[] {
    return paths.flatMap((file) => {
      const language = this.#languageOf(file);
      return language ? [{ path: file, language }] : [];
    });
  }

  readonly #isCode = (name: string): boolean => this.#languageOf(name) !== undefined;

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
