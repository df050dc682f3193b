import path from "node:path";
import { signedInCaller } from "../caller.js";
import type { Dialect } from "../contracts/dialect.js";
import type { Caller } from "../contracts/tool.js";
import { DiagramsError } from "../errors.js";
import { type Address, addressOf, addressWith, parseAddress } from "./address.js";
import {
  blocksIn,
  type DiagramFile,
  diagramFile,
  endingsIn,
  fileTypeOf,
  notFound,
  pickBlock,
  type ReadContent,
  requireFileType,
  requireUnicode,
  stored,
  type StoredDiagram,
} from "./diagram-file.js";
import { editFile, type Write } from "./edit.js";
import type { ReadOptions } from "../sources/file-source.js";
import type { WorkspaceParts } from "./parts.js";
import { isInside, matcherFor, realRoot, relativeTo } from "../files/paths.js";
import { type FileChange, requireSavable, saveTogether } from "./save.js";
import { Sieve } from "./sieve.js";
import { isKeptOutOfGit, wouldBeKeptOutOfGit, sourceAt } from "../sources/sources.js";
import { type Walk, walk, walkProject, type Wanted } from "../sources/walk.js";

export interface FindOptions extends ReadOptions {
  /** Also the documents that are known to hold no diagram now, as one that has just lost its last. */
  withEmpty?: boolean;
}

/** The diagrams under the two roots, by address. No path that leaves its root, or passes through a link, is used. */
export class Workspace {
  readonly #sieve: Sieve;

  constructor(private readonly parts: WorkspaceParts) {
    this.#sieve = new Sieve(parts);
  }

  /** The address of a file, from its absolute path or its path from the project root. */
  addressOf(file: string): string {
    return addressOf(this.parts.settings, file);
  }

  /** An address as a person would type it: from the project root, with its `#n`. */
  pathOf(given: string): string {
    const { path: file, block } = parseAddress(this.parts.settings, given);
    return block === undefined ? file : `${file}#${block}`;
  }

  /** The addresses of the files that may hold diagrams: under the diagrams root, or also in the whole project. */
  find(location: "diagrams" | "project", options: FindOptions = {}): Walk {
    const { settings } = this.parts;
    const source = sourceAt(settings, options);
    // The diagrams root may be the project itself.
    const skips = (file: string): boolean => /(^|\/)(\.git|\.ipynb_checkpoints|node_modules)$/.test(file);
    const own = walk({
      source,
      root: realRoot(settings.diagramsRoot),
      ...this.#wanted(),
      skips,
      maxFiles: settings.scan.maxFiles,
    });
    const ownFiles = this.#sifted(realRoot(settings.diagramsRoot), own.files, options);
    if (location === "diagrams") return { files: ownFiles, isTruncated: own.isTruncated, unreadable: own.unreadable };
    const project = walkProject(settings, source, this.#wanted());
    const others = this.#sifted(settings.projectRoot, project.files, options);
    const isExcluded = matcherFor(settings.exclude);
    const prefix = relativeTo(settings.projectRoot, settings.diagramsRoot);
    const kept = prefix === "" ? [] : ownFiles.filter((file) => !isExcluded(`${prefix}/${file}`));
    return {
      files: [...new Set([...kept, ...others.map((file) => this.addressOf(file))])],
      isTruncated: own.isTruncated || project.isTruncated,
      unreadable: [...own.unreadable, ...project.unreadable],
    };
  }

  /** The same for one folder, given by its real path. It is searched even if a scan of the project would skip it. */
  findUnder(folder: string, options: FindOptions = {}): Walk {
    const { settings } = this.parts;
    const from = relativeTo(settings.projectRoot, folder);
    if (from === "") return this.find("project", options);
    const own = realRoot(settings.diagramsRoot);
    if (isInside(own, folder)) {
      const found = this.find("diagrams", options);
      return { ...found, files: found.files.filter((file) => isInside(folder, path.join(own, file))) };
    }
    const source = sourceAt(settings, options);
    const { files, isTruncated, unreadable } = walkProject(settings, source, this.#wanted(), from);
    const addresses = this.#sifted(settings.projectRoot, files, options).map((file) => this.addressOf(file));
    return { files: addresses, isTruncated, unreadable };
  }

  /** Of these files, those that may hold diagrams. */
  withoutEmpty(addresses: readonly string[]): string[] {
    const kept = new Set(
      this.#sifted(
        this.parts.settings.projectRoot,
        addresses.map((each) => this.pathOf(each)),
        {},
      ),
    );
    return addresses.filter((each) => kept.has(this.pathOf(each)));
  }

  /** One diagram. Without `#n`, the first of its file. */
  async read(address: string, options?: ReadOptions): Promise<StoredDiagram> {
    return this.#first(address, await this.readEach(address, options));
  }

  /** Without `#n`, a whole diagram file, however many diagrams it has. */
  async readWhole(address: string, options?: ReadOptions): Promise<StoredDiagram> {
    return this.#first(address, await this.readListed(address, options));
  }

  /** Without `#n`, every diagram of the file. */
  readEach(address: string, options?: ReadOptions): Promise<StoredDiagram[]> {
    return this.#open(address, "each", options);
  }

  /** A file with all its diagrams, whatever `#n` says, for one who means to change several. */
  async open(given: string, options: ReadOptions = {}): Promise<DiagramFile> {
    const address = parseAddress(this.parts.settings, given);
    const content = await this.#contentOf(address, options);
    if (!content) throw notFound(address);
    return diagramFile(this.parts, address, content);
  }

  /** A file as listings show it: a diagram file whole, a document's diagrams one by one. */
  readListed(address: string, options?: ReadOptions): Promise<StoredDiagram[]> {
    return this.#open(address, "whole", options);
  }

  /** Whether a file has a diagram in one of these dialects. Where it has none, this is far quicker than reading it. */
  async holdsAny(given: string, dialects: readonly Dialect[], options: ReadOptions = {}): Promise<boolean> {
    const address = parseAddress(this.parts.settings, given);
    const { dialect, document } = requireFileType(this.parts, address);
    if (dialect) return dialects.includes(dialect);
    const text = (await this.#contentOf(address, options))?.text ?? "";
    return (await this.parts.documents.run(document, () => document.split(text, dialects))).length > 0;
  }

  /** Like `readEach`, as the file was at a git ref. Empty if it was not there. */
  async readEachAt(given: string, ref: string): Promise<StoredDiagram[]> {
    const address = parseAddress(this.parts.settings, given);
    const content = await this.#contentOf(address, { at: { commit: ref } });
    return content ? this.#diagramsIn(address, content, "each") : [];
  }

  /** Creates or replaces a diagram, atomically and under a lock. Gives the diagram as it was written. */
  async write(given: string, write: Write, caller: Caller): Promise<StoredDiagram> {
    const address = parseAddress(this.parts.settings, given);
    const text = (await editFile(this.parts, address, write, caller)) ?? "";
    const [diagram] = await this.#diagramsIn(address, { text, encoding: "utf-8", modified: new Date() }, "whole");
    if (!diagram) throw notFound(address);
    return diagram;
  }

  /**
   * Replaces files that belong together, each atomically and under a lock. None is written if the caller may not write
   * one (`READ_ONLY`), or if one is no longer as it was read (`CONFLICT`).
   */
  save(changes: readonly FileChange[], caller: Caller): Promise<void> {
    return saveTogether(this.parts, changes, caller);
  }

  /** Throws as `save` would if the caller may not write this file. Its path is from the project root. */
  requireSavable(file: string, caller: Caller): void {
    requireSavable(this.parts, file, caller);
  }

  /** Removes a diagram file or, with `#n`, that diagram. Gives its address, normalised. */
  async remove(given: string, caller: Caller): Promise<string> {
    const address = parseAddress(this.parts.settings, given);
    await editFile(this.parts, address, { action: "delete" }, caller);
    return addressWith(address, address.block);
  }

  /** Reads a file that a diagram includes. It may be reached through links, but must lie inside one of the roots. */
  async readInclude(
    target: string,
    from: string | undefined,
    { at, unsaved }: ReadOptions = {},
  ): Promise<{ path: string; text: string }> {
    const { projectRoot, diagramsRoot } = this.parts.settings;
    const folder = from === undefined ? diagramsRoot : path.dirname(path.resolve(projectRoot, from));
    const named = path.resolve(folder, target.replaceAll("\\", "/"));
    const source = sourceAt(this.parts.settings, { at, unsaved });
    const absolute = source.realPath(named) ?? realRoot(named);
    if (![projectRoot, realRoot(diagramsRoot)].some((root) => isInside(root, absolute))) {
      throw new DiagramsError("ESCAPE", "The included file is outside the project and the diagrams root.", {
        nextStep: "Move it into the project.",
      });
    }
    await this.#requireReadable(relativeTo(projectRoot, absolute));
    const content = await source.readContent({ absolute, relative: target });
    if (content) return { path: relativeTo(projectRoot, named), text: content.text };
    if (at && (await isKeptOutOfGit(projectRoot, source, absolute))) return this.readInclude(target, from, { unsaved });
    throw new DiagramsError("NOT_FOUND", `The included file "${target}" does not exist.`, {
      nextStep: "Its path starts from the including file's folder.",
      details: { isKeptOutOfGit: await wouldBeKeptOutOfGit(projectRoot, source, absolute) },
    });
  }

  #wanted(): Wanted {
    return {
      wants: (name) => fileTypeOf(this.parts, name) !== undefined,
      endings: endingsIn(this.parts),
      isSpare: (name) => fileTypeOf(this.parts, name)?.document?.isBulky === true,
    };
  }

  #sifted(root: string, files: string[], options: FindOptions): string[] {
    return options.withEmpty ? files : this.#sieve.sift(sourceAt(this.parts.settings, options), root, files);
  }

  async #requireReadable(file: string): Promise<void> {
    const caller = signedInCaller();
    if (caller) await this.parts.hooks.beforeRead.promise({ path: file, caller });
  }

  #first(address: string, [first]: readonly StoredDiagram[]): StoredDiagram {
    if (!first) throw notFound(parseAddress(this.parts.settings, address));
    return requireUnicode(first);
  }

  async #open(given: string, unit: "whole" | "each", options: ReadOptions = {}): Promise<StoredDiagram[]> {
    const address = parseAddress(this.parts.settings, given);
    const content = await this.#contentOf(address, options);
    if (!content) throw notFound(address);
    return this.#diagramsIn(address, content, unit);
  }

  async #contentOf(address: Address, { at, unsaved }: ReadOptions): Promise<ReadContent | undefined> {
    requireFileType(this.parts, address);
    await this.#requireReadable(address.path);
    const source = sourceAt(this.parts.settings, { at, unsaved });
    const content = await source.readContent(address.file);
    return content && { ...content, at: source.at, unsaved };
  }

  async #diagramsIn(address: Address, content: ReadContent, unit: "whole" | "each"): Promise<StoredDiagram[]> {
    const type = requireFileType(this.parts, address);
    if (address.block !== undefined) {
      const block = pickBlock(await blocksIn(this.parts, type, content.text), address);
      return [stored(address, content, block, address.block)];
    }
    if (type.dialect && unit === "whole")
      return [stored(address, content, { dialect: type.dialect.name, text: content.text, firstLine: 1 })];
    return (await diagramFile(this.parts, address, content)).diagrams;
  }
}
