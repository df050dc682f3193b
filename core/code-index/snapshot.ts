import path from "node:path";
import { groupBy, lazy, memo, weakMemo } from "../collections.js";
import type { BlindSpot, CodeFile, ParsedFile, Scan } from "../contracts/codebase.js";
import type { Language } from "../contracts/language.js";
import type { LanguageModule } from "../contracts/language-module.js";
import type { Task } from "../contracts/tool.js";
import type { FileFacts } from "../model/code.js";
import { fold } from "../model/names.js";
import type { FileSource } from "../sources/file-source.js";
import { isInside } from "../files/paths.js";
import { batched } from "./batched.js";
import { declarersAmong } from "./declarers.js";
import { blindSpotOf, type Entry, type FileStore } from "./file-store.js";
import { runInBatches } from "./job-runner.js";
import { type Job, STUCK, type Texts } from "./jobs.js";
import { termFor } from "./search.js";
import { placesIn, SeenFiles } from "./seen-files.js";

/** A check searches the code dozens of times, and most of a search is reading. A project up to this size is read once. */
const MAX_KEPT_BYTES = 32_000_000;

interface SnapshotParts {
  root: string;
  source: FileSource;
  files: readonly CodeFile[];
  /** The code files that the config's `exclude` names. */
  excluded(): readonly CodeFile[];
  store: FileStore;
  task: Task;
  moduleOf(language: Language): Promise<LanguageModule>;
  versionOf(language: Language): string;
}

interface TextRequest {
  file: Job["files"][number];
  facts: FileFacts;
}

/** The project's files as one operation sees them: each is looked at once, however many questions are asked. */
export class Snapshot {
  readonly at: FileSource["at"];
  readonly unsaved: FileSource["unsaved"];
  readonly files: readonly CodeFile[];
  readonly moduleOf: SnapshotParts["moduleOf"];
  readonly #seen: SeenFiles;
  readonly #texts: Texts = new Map();

  constructor(private readonly parts: SnapshotParts) {
    this.at = parts.source.at;
    this.unsaved = parts.source.unsaved;
    this.files = parts.files;
    this.moduleOf = parts.moduleOf;
    this.#seen = new SeenFiles(parts.files, ({ path: file, language }) =>
      parts.store.entryFor(parts.source, file, language, parts.versionOf(language)),
    );
  }

  /** They are searched for words on request. They are never parsed, and no report counts them. */
  readonly excluded = lazy((): readonly CodeFile[] => {
    const { store, source, excluded, versionOf } = this.parts;
    for (const { path: file, language } of excluded())
      this.#seen.replace(store.excludedEntryFor(source, file, language, versionOf(language)));
    return excluded();
  });

  fileAt(file: string): CodeFile | undefined {
    return this.files[placesIn(this.files).get(file) ?? -1];
  }

  readonly readText = memo((file: string): string | undefined => {
    const real = this.#confined(file);
    return real && this.parts.source.readText(real);
  });

  readonly filesIn = memo((folder: string): string[] => {
    const real = this.#confined(folder);
    const entries = (real && this.parts.source.list(real)) || [];
    return entries.flatMap((entry) => (entry.isFile() ? [entry.name] : []));
  });

  async factsOf(files: readonly CodeFile[]): Promise<ParsedFile[]> {
    const entries = this.#seen.scan(files);
    if (entries.some(({ facts, failure }) => !facts && !failure)) await this.#parse(entries);
    return entries.map(this.#parsed);
  }

  /** Texts that come together are parsed as files are, in workers too if they are many. */
  async factsOfText({ path, text }: { path: string; text: string }, language: Language): Promise<FileFacts> {
    await this.moduleOf(language);
    const request: TextRequest = {
      file: { path, text, size: text.length, module: language.module.href, options: language.options },
      facts: { types: [], hasErrors: true },
    };
    await this.#parseTexts([request]);
    return request.facts;
  }

  async filesHolding(
    files: readonly CodeFile[],
    words: readonly string[],
    ignoreCase = false,
  ): Promise<Map<string, CodeFile[]>> {
    const found = new Map(words.filter(Boolean).map((word): [string, CodeFile[]] => [word, []]));
    const byTerm = groupBy(found.keys(), (word) => termFor(word, ignoreCase));
    if (found.size > 0) await this.#search([{ files, words: [...byTerm.keys()] }]);
    this.#entriesOf(files).forEach(({ holds }, index) => {
      if (!holds) return;
      for (const term of holds.size < byTerm.size ? holds : byTerm.keys()) {
        if (holds.has(term)) for (const word of byTerm.get(term) ?? []) found.get(word)?.push(files[index] as CodeFile);
      }
    });
    return found;
  }

  /** Learns what can be known of the files without parsing them. */
  lookAt(files: readonly CodeFile[]): void {
    this.#seen.glimpse(files);
  }

  /** Of the files that were looked at. */
  blindSpots(): BlindSpot[] {
    return [...this.#seen.failed]
      .flatMap((entry) => blindSpotOf(entry) ?? [])
      .sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  /** The files that may declare a type of this name. */
  async filesDeclaring(name: string): Promise<CodeFile[]> {
    const key = fold(name);
    return (key && (await this.#outlines()).get(key)) || [];
  }

  async likelyTypeNames(files: readonly CodeFile[]): Promise<string[]> {
    await this.#outlines();
    return [...new Set(this.#seen.scan(files).flatMap((entry) => this.#namesOf(entry)))].filter(
      (name) => !name.includes(" "),
    );
  }

  /** What became of those of the files that were looked at. */
  report(files: readonly CodeFile[]): Pick<Scan, "filesScanned" | "skipped"> {
    return this.#seen.report(files);
  }

  readonly #parse = batched(async (wanted: Entry[]) => {
    const entries = [...new Set(wanted)];
    await this.#ready(entries);
    await this.parts.store.parse(entries, this.parts.task);
    this.#noteFailures(entries);
  });

  /** Whether some version of a file has run into the limit of time. The others would too, each for as long. */
  isStuck(path: string): boolean {
    return this.#stuckTexts.has(path) || this.#seen.at(path)?.failure === STUCK;
  }

  readonly #stuckTexts = new Set<string>();

  readonly #parseTexts = batched((wanted: TextRequest[]) => {
    const requests = wanted.filter(({ file }) => !this.isStuck(file.path));
    const job: Job = { root: this.parts.root, kind: "extract", files: requests.map(({ file }) => file) };
    return runInBatches(job, this.parts.task, (index, outcome) => {
      const request = requests[index];
      if (request && "json" in outcome) request.facts = JSON.parse(outcome.json);
      else if (request && "failure" in outcome && outcome.failure === STUCK) this.#stuckTexts.add(request.file.path);
    });
  });

  /** The same list is searched for word after word. */
  readonly #entriesOf = weakMemo((files: readonly CodeFile[]) => this.#seen.scan(files));

  readonly #search = batched(async (searches: { files: readonly CodeFile[]; words: string[] }[]) => {
    const lists = [...new Set(searches.map((search) => search.files))];
    const words = new Set(searches.flatMap((search) => search.words));
    const [first = [], ...more] = lists.map(this.#entriesOf);
    const entries = more.length === 0 ? first : [...new Set(first.concat(...more))];
    await this.parts.store.search(
      entries,
      [...words],
      this.parts.task,
      this.#seen.bytes <= MAX_KEPT_BYTES ? this.#texts : undefined,
    );
    this.#noteFailures(entries);
  });

  /** A file that could not be read proves nothing, like one that could not be parsed. */
  readonly #parsed = memo((entry: Entry): ParsedFile => ({
    path: entry.path,
    language: entry.language,
    facts: entry.facts ?? { types: [], hasErrors: true },
  }));

  readonly #outlines = lazy(async (): Promise<Map<string, CodeFile[]>> => {
    const { files, byName } = declarersAmong(this.files);
    const entries = this.#entriesOf(files);
    const modules = await this.#ready(entries);
    const canGuess = ({ language }: Entry): boolean => modules.get(language)?.mayDeclare !== undefined;
    await this.parts.store.outline(entries.filter(canGuess), this.parts.task);
    await this.parts.store.parse(
      entries.filter((entry) => !canGuess(entry)),
      this.parts.task,
    );
    this.#noteFailures(entries);
    return byName(entries.map((entry) => entry.keys ?? this.#namesOf(entry).map(fold)));
  });

  #namesOf({ names, facts }: Entry): readonly string[] {
    return names ?? facts?.types.map(({ name }) => name) ?? [];
  }

  /** Loads the languages first, so that a broken plugin is one clear error and not a failure for each file. */
  async #ready(entries: readonly Entry[]): Promise<Map<Language, LanguageModule>> {
    const languages = [...new Set(entries.map(({ language }) => language))];
    return new Map(
      await Promise.all(languages.map(async (language) => [language, await this.moduleOf(language)] as const)),
    );
  }

  #confined(file: string): string | undefined {
    const { root, source } = this.parts;
    const real = source.realPath(path.resolve(root, file));
    return real && isInside(root, real) ? real : undefined;
  }

  #noteFailures(entries: readonly Entry[]): void {
    for (const entry of entries) if (entry.failure) this.#seen.failed.add(entry);
  }
}
