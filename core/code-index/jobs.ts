import fs from "node:fs";
import path from "node:path";
import type { LanguageModule } from "../contracts/language-module.js";
import { explain, systemCodeOf } from "../errors.js";
import { readBlobs } from "../workspace/blobs.js";
import { codeIn } from "./code-text.js";
import { searcherFor } from "./search.js";

/** Work on files, as plain data, so that it runs the same here and in a worker. */
export interface Job {
  root: string;
  /** `outline` guesses the names of types, `extract` parses, and a list of terms is searched for. */
  kind: "outline" | "extract" | string[];
  /** One with no `text` is read from git if it has a `blob`, and otherwise from the disk. */
  files: { path: string; size: number; text?: string; blob?: string; module: string; options: unknown }[];
}

/** `json` is a string so that no result keeps its file's whole text alive, as a substring would. */
export type Outcome = { json: string } | { failure: string };

export const UNREADABLE = "unreadable";

/** The texts that were read, by path, for the next job on the same files. */
export type Texts = Map<string, string | undefined>;

export async function runJob({ root, kind, files }: Job, texts?: Texts): Promise<Outcome[]> {
  const search = Array.isArray(kind) ? searcherFor(kind) : undefined;
  const outcomes: Outcome[] = [];
  const blobs = readBlobs(
    root,
    files.flatMap(({ path: file, blob }) => (blob && !texts?.has(file) ? blob : [])),
  );
  const read = (file: Job["files"][number]): string | undefined => {
    if (texts?.has(file.path)) return texts.get(file.path);
    const bytes = file.blob ? blobs.get(file.blob) : borrowBytes(root + path.sep + file.path);
    const text = bytes && codeIn(bytes);
    texts?.set(file.path, text);
    return text;
  };
  for (const file of files) {
    try {
      const text = file.text ?? read(file);
      if (text === undefined) {
        outcomes.push({ failure: UNREADABLE });
        continue;
      }
      const source = { path: file.path, text };
      const module = search ? undefined : await loadLanguageModule(file.module);
      const result =
        search?.(source.text) ??
        (kind === "outline"
          ? [...new Set(module?.mayDeclare?.(source))]
          : requireFacts(await module?.extract(source, file.options)));
      outcomes.push({ json: JSON.stringify(result) });
    } catch (error) {
      const isUnread = search || systemCodeOf(error)?.match(/^E[A-Z]+$/);
      outcomes.push({ failure: isUnread ? UNREADABLE : `not parsed: ${explain(error).slice(0, 120)}` });
    }
  }
  return outcomes;
}

/** Larger than nearly every file of code. */
const BUFFER_BYTES = 1 << 20;
const buffer = Buffer.allocUnsafeSlow(BUFFER_BYTES);

/** A file's bytes, good until the next call. A buffer for each of thousands of files keeps the garbage collector busy. */
function borrowBytes(file: string): Buffer {
  const descriptor = fs.openSync(file, "r");
  try {
    for (let length = 0; length < BUFFER_BYTES;) {
      const count = fs.readSync(descriptor, buffer, length, BUFFER_BYTES - length, length);
      if (count === 0) return buffer.subarray(0, length);
      length += count;
    }
    return fs.readFileSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

const modules = new Map<string, Promise<LanguageModule>>();

export function loadLanguageModule(url: string): Promise<LanguageModule> {
  const loading = modules.get(url) ?? import(url);
  modules.set(url, loading);
  return loading;
}

function requireFacts(facts: unknown): unknown {
  const { types }: { types?: unknown } = Object(facts);
  if (Array.isArray(types) && types.every((type) => typeof type?.name === "string" && Array.isArray(type.members)))
    return facts;
  throw new TypeError("extract() must return { types: [{ name, kind, line, members }] }");
}
