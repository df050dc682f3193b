import fs from "node:fs";
import path from "node:path";
import type { LanguageModule } from "../contracts/language-module.js";
import type { SourceFile } from "../contracts/language.js";
import { explain, systemCodeOf } from "../errors.js";
import { parseInTime, TOO_SLOW } from "../parse-limit.js";
import { copyOnDisk, readBlobs } from "../git/blobs.js";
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
const notParsed = (cause: string): string => `not parsed: ${cause.slice(0, 120)}`;
export const STUCK = notParsed(TOO_SLOW);

/** The texts that were read, by path, for the next job on the same files. */
export type Texts = Map<string, string | undefined>;

type JobFile = Job["files"][number];
/** Throws if the file cannot be read. */
type Read = (file: JobFile) => SourceFile;

export async function runJob({ root, kind, files }: Job, texts?: Texts): Promise<Outcome[]> {
  const blobs = blobsOf(root, texts ? files.filter((file) => !texts.has(file.path)) : files);
  const textOf = (file: JobFile): string | undefined => {
    if (texts?.has(file.path)) return texts.get(file.path);
    const bytes = file.blob ? blobs.get(file.blob) : borrowBytes(root + path.sep + file.path);
    const text = bytes && codeIn(bytes);
    texts?.set(file.path, text);
    return text;
  };
  const read: Read = (file) => {
    const text = file.text ?? textOf(file);
    if (text === undefined) throw new Error(UNREADABLE);
    return { path: file.path, text };
  };
  if (kind === "outline") return eachInTime(files, (file, module) => [...new Set(module.mayDeclare?.(read(file)))]);
  if (kind === "extract")
    return eachInTime(files, (file, module) => module.extract(read(file), file.options), requireFacts);
  const search = searcherFor(kind);
  return files.map((file) => {
    try {
      return { json: JSON.stringify(search(read(file).text)) };
    } catch {
      return { failure: UNREADABLE };
    }
  });
}

function blobsOf(root: string, files: readonly JobFile[]): Map<string, Buffer> {
  const [blobs, lacking] = [new Map<string, Buffer>(), [] as string[]];
  for (const { path: file, blob, size } of files) {
    const copy = blob && copyOnDisk(root + path.sep + file, blob, size);
    if (copy) blobs.set(blob, copy);
    else if (blob) lacking.push(blob);
  }
  return new Map([...blobs, ...readBlobs(root, lacking)]);
}

/** A file that starts this late still has nearly all of its time. */
const SHARED_LIMIT_MS = 200;

/** Setting a limit costs more than most files do, so those that take no time share one. */
async function eachInTime(
  files: readonly JobFile[],
  work: (file: JobFile, module: LanguageModule) => unknown,
  checked: (result: unknown) => unknown = (result) => result,
): Promise<Outcome[]> {
  const urls = [...new Set(files.map((file) => file.module))];
  const loaded = await Promise.allSettled(urls.map(loadLanguageModule));
  const outcomes: Outcome[] = [];
  const keep = (result: unknown): void => void outcomes.push({ json: JSON.stringify(checked(result)) });
  // History brings many versions of one file.
  const stuck = new Set<string | undefined>();
  /** Stops at a file whose result is a promise, and gives that. */
  const runSome = (): Promise<unknown> | undefined => {
    const until = Date.now() + SHARED_LIMIT_MS;
    for (let file; (file = files[outcomes.length]);) {
      if (stuck.has(file.path)) throw new Error(TOO_SLOW);
      const module = loaded[urls.indexOf(file.module)];
      if (module?.status !== "fulfilled") throw module?.reason;
      const result = work(file, module.value);
      if (typeof Object(result).then === "function") return Promise.resolve(result);
      keep(result);
      if (Date.now() > until) break;
    }
    return undefined;
  };
  while (outcomes.length < files.length) {
    try {
      const pending = parseInTime(runSome);
      if (pending) keep(await pending);
    } catch (error) {
      if (explain(error) === TOO_SLOW) stuck.add(files[outcomes.length]?.path);
      if (outcomes.length < files.length) outcomes.push(failureOf(error));
    }
  }
  return outcomes;
}

function failureOf(error: unknown): Outcome {
  const isUnread = explain(error) === UNREADABLE || systemCodeOf(error)?.match(/^E[A-Z]+$/);
  return { failure: isUnread ? UNREADABLE : notParsed(explain(error)) };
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
