// Runs the bundle's scripts through V8's code cache, which Node 20 offers to no module. Like Python, it keeps the cache
// beside the code: whoever can write there could change the code anyway, and it goes when the package goes.
import type * as Bytes from "node:buffer";
import type * as Fs from "node:fs";
import { createRequire } from "node:module";
import type * as Path from "node:path";
import type * as Url from "node:url";
import type * as V8 from "node:v8";
import type * as Vm from "node:vm";
import type * as Zlib from "node:zlib";

// Importing a built-in module evaluates all of its lazy parts.
const nodeRequire = createRequire(import.meta.url);
const { isAscii }: typeof Bytes = nodeRequire("node:buffer");
const fs: typeof Fs = nodeRequire("node:fs");
const path: typeof Path = nodeRequire("node:path");
const url: typeof Url = nodeRequire("node:url");
const vm: typeof Vm = nodeRequire("node:vm");
const zlib: typeof Zlib = nodeRequire("node:zlib");

/** A cache holds only the functions that have run, so it is renewed now and then with those that ran since. */
const RENEW_AFTER_MS = 24 * 60 * 60 * 1000;
/** V8 drops the code that has not run for a while, so by the end of a long session it has none of start-up's. */
const SAVE_AFTER_MS = 2000;
/** How much of a function's code runs before V8 thinks of optimising it. */
const BUDGET = { usual: 67_584, patient: 400_000 };
const IS_HASTY = process.versions.v8.startsWith("11.3.");
const CHECKSUM_BYTES = 4;
const [HEAD, TAIL] = ["(function(exports,require,module,__filename,$url,$import,$builtIn){", "\n})"];

const here = path.dirname(url.fileURLToPath(import.meta.url));
const HOME = new URL(".", import.meta.url).href;
const loaded = new Map<string, { exports: unknown }>();
const unsaved: { script: Vm.Script; cache: string; stamp: number; flags: number }[] = [];
let folder: string | undefined;
let isCommand = false;

const v8 = (): typeof V8 => nodeRequire("node:v8");
const flagsNow = (): number => v8().cachedDataVersionTag();
const setBudget = (bytes: number): void => v8().setFlagsFromString(`--interrupt-budget=${bytes}`);

/** Runs one of the bundle's entries. A thread's first names its `job`, and each job has a cache of its own. */
export function start(script: string, job: string): unknown {
  if (!folder) process.once("beforeExit", keepCompiled);
  isCommand ||= job.startsWith("main-");
  folder ??= path.join(here, "compiled", `${process.version}-${process.arch}`, job);
  return required(script);
}

/**
 * For one who is about to run a large parser or engine. Node 20 optimises so early that a third of such a job's work is on
 * code that is hardly used again. Later versions wait by themselves. It holds for every thread.
 */
export function optimiseLater(): void {
  if (IS_HASTY) setBudget(BUDGET.patient);
}

/** For one whose work has turned out to come again and again, and so is quicker the sooner it is optimised. */
export function optimiseAsUsual(): void {
  if (IS_HASTY) setBudget(BUDGET.usual);
}

/** Saves what has been compiled. It only saves time, so a folder that cannot be written is no error. */
export function keepCompiled(): void {
  if (!folder || unsaved.length === 0) return;
  const scripts = unsaved.splice(0);
  save(folder, scripts);
  const now = flagsNow();
  if (!IS_HASTY || scripts.every(({ flags }) => flags === now)) return;
  // Another thread may have set the budget, so only the flags tell which it is.
  setBudget(BUDGET.usual);
  const wasUsual = flagsNow() === now;
  if (wasUsual) setBudget(BUDGET.patient);
  save(folder, scripts);
  setBudget(wasUsual ? BUDGET.usual : BUDGET.patient);
}

/** V8 takes a cache only under the flags that it was saved with, so those that were loaded under others are left. */
function save(folder: string, scripts: typeof unsaved): void {
  try {
    fs.mkdirSync(folder, { recursive: true });
    fs.accessSync(folder, fs.constants.W_OK);
    for (const { script, cache, stamp } of scripts.filter(({ flags }) => flags === flagsNow())) {
      const data = script.createCachedData();
      const checksum = Buffer.alloc(CHECKSUM_BYTES);
      checksum.writeUInt32LE(zlib.crc32(data, stamp));
      fs.writeFileSync(cache, Buffer.concat([checksum, data]));
    }
  } catch {
    // The next run compiles from source.
  }
}

function required(name: string): unknown {
  if (name === "./loader.js") return { keepCompiled, optimiseAsUsual, optimiseLater };
  if (name === "typescript") return run(nodeRequire.resolve(name));
  return name.startsWith("./") ? run(here + path.sep + name.slice(2)) : nodeRequire(name);
}

/** One of Node's modules as `import *` gives it, loaded when it is first used. */
function builtIn(name: string): object {
  let module: object | undefined;
  const get = (_: object, key: string | symbol): unknown => {
    module ??= nodeRequire(name) as object;
    return key === "default" ? module : Reflect.get(module, key);
  };
  return new Proxy({}, { get });
}

/** A script that comes from a cache cannot `import()`. */
async function imported(name: unknown, options?: ImportCallOptions): Promise<unknown> {
  const specifier = String(name);
  const isOwnEntry = specifier.startsWith(HOME) && specifier.endsWith(".js");
  if (!isOwnEntry && !specifier.startsWith("./")) return import(specifier, options);
  // Like a real import, it runs nothing until its caller has gone on.
  await Promise.resolve();
  return isOwnEntry ? nodeRequire(url.fileURLToPath(specifier).replace(/js$/, "cjs")) : required(specifier);
}

function run(file: string): unknown {
  const known = loaded.get(file);
  if (known) return known.exports;
  const module = { exports: {} };
  loaded.set(file, module);
  try {
    compile(file).runInThisContext()(
      module.exports,
      required,
      module,
      file,
      url.pathToFileURL(file).href,
      imported,
      builtIn,
    );
  } catch (error) {
    loaded.delete(file);
    throw error;
  }
  return module.exports;
}

function compile(file: string): Vm.Script {
  const { size, mtimeMs } = fs.statSync(file);
  const stamp = zlib.crc32(`${size} ${mtimeMs}`);
  const flags = flagsNow();
  const cache = `${folder}${path.sep}${path.basename(file)}.${flags}.bin`;
  const saved = intact(cache, stamp);
  const script = new vm.Script(sourceOf(file, size), { filename: file, cachedData: saved?.data });
  if (saved && !saved.isOld && !script.cachedDataRejected) return script;
  // A worker saves after each job, and in a program that imports us a timer could outlive a test.
  if (unsaved.length === 0 && isCommand) setTimeout(keepCompiled, SAVE_AFTER_MS).unref();
  unsaved.push({ script, cache, stamp, flags });
  return script;
}

/** Joined as bytes, since joining strings would leave several copies of a large script on the heap. */
function sourceOf(file: string, size: number): string {
  const bytes = Buffer.allocUnsafe(HEAD.length + size + TAIL.length);
  const descriptor = fs.openSync(file, "r");
  try {
    const end = bytes.write(HEAD) + fs.readSync(descriptor, bytes, HEAD.length, size, 0);
    bytes.write(TAIL, end);
    return bytes.toString(isAscii(bytes) ? "latin1" : "utf8", 0, end + TAIL.length);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** V8 would run a torn cache, or one of another source of the same length. */
function intact(cache: string, stamp: number): { data: Buffer; isOld: boolean } | undefined {
  try {
    const isOld = Date.now() - fs.statSync(cache).mtimeMs > RENEW_AFTER_MS;
    const bytes = fs.readFileSync(cache);
    const data = bytes.subarray(CHECKSUM_BYTES);
    return bytes.readUInt32LE() === zlib.crc32(data, stamp) ? { data, isOld } : undefined;
  } catch {
    return undefined;
  }
}
