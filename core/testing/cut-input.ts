import vm from "node:vm";
import type { Language, SourceFile } from "../contracts/language.js";
import type { LanguageModule } from "../contracts/language-module.js";
import { explain, systemCodeOf } from "../errors.js";
import type { FileFacts } from "../model/code.js";
import { evidenceIn } from "./evidence.js";
import { shapeFaults } from "./facts-shape.js";

/** Enough to end inside every kind of token in a sample, and few enough to keep a test quick. */
const CUTS_PER_SAMPLE = 40;

/** One language, ready to be called. */
export interface Reader {
  language: Language;
  module: LanguageModule;
  timeoutMs: number;
}

class Hang extends Error {}

export function extractInTime({ language, module, timeoutMs }: Reader, file: SourceFile): Promise<FileFacts> {
  return inTime(() => module.extract(file, language.options), timeoutMs);
}

/** A file is often read while someone is still typing it. `facts` are those of the whole file. */
export async function cutFaults(reader: Reader, file: SourceFile, facts: FileFacts): Promise<string[]> {
  const step = Math.ceil(file.text.length / CUTS_PER_SAMPLE);
  const evenly = Array.from({ length: CUTS_PER_SAMPLE }, (_, index) => index * step);
  const unclosed = new Set(unclosedEnds(file.text, facts).slice(0, CUTS_PER_SAMPLE));
  for (const end of new Set([...evenly, ...unclosed])) {
    const text = file.text.slice(0, end);
    const [fault] = await faultsOfCut(reader, { path: file.path, text }, unclosed.has(end));
    // The other cuts would only repeat it.
    if (fault) return [`${text ? `cut after ${JSON.stringify(text.slice(-30))}` : "emptied"}: ${fault}`];
  }
  return [];
}

async function faultsOfCut(reader: Reader, file: SourceFile, isBroken: boolean): Promise<string[]> {
  try {
    await inTime(() => [...(reader.module.mayDeclare?.(file) ?? [])], reader.timeoutMs);
  } catch (error) {
    return [`mayDeclare() failed: ${explain(error)}`];
  }
  try {
    const facts = await extractInTime(reader, file);
    const faults = shapeFaults(facts);
    if (faults.length > 0) return faults;
    if (file.text === "" && facts.types.length > 0) return ["it still declares types"];
    return isBroken && !facts.hasErrors ? ["hasErrors is not set, so what was cut off would be reported missing"] : [];
  } catch (error) {
    // Throwing is an honest answer to broken code.
    return error instanceof Hang || file.text === "" ? [`extract() failed: ${explain(error)}`] : [];
  }
}

/** Offsets just after the bracket in `Cart {` or `total(`, where no language's file may end. */
function unclosedEnds(text: string, facts: FileFacts): number[] {
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  return evidenceIn(facts).flatMap(({ role, name, line }) => {
    if (line === undefined || (role !== "type" && role !== "method")) return [];
    const start = starts[line - 1] ?? 0;
    const written = text.slice(start, starts[line]);
    const opening = [`${name}(`, `${name} {`].find((each) => written.includes(each));
    return opening ? [start + written.indexOf(opening) + opening.length] : [];
  });
}

/** A timer cannot stop a busy loop or a regular expression, so the call itself runs under `vm`'s watchdog. */
async function inTime<Result>(work: () => Result | Promise<Result>, timeoutMs: number): Promise<Result> {
  const hang = new Hang(`no answer in ${timeoutMs} ms`);
  let timer: NodeJS.Timeout | undefined;
  try {
    const result: Result | Promise<Result> = vm.runInNewContext("work()", { work }, { timeout: timeoutMs });
    return await Promise.race([
      result,
      new Promise<never>((_, reject) => (timer = setTimeout(reject, timeoutMs, hang))),
    ]);
  } catch (error) {
    throw systemCodeOf(error) === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? hang : error;
  } finally {
    clearTimeout(timer);
  }
}
