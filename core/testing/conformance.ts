import { loadLanguageModule } from "../code-index/jobs.js";
import type { Codebase, CodeFile } from "../contracts/codebase.js";
import type { Language, SourceFile } from "../contracts/language.js";
import type { Plugin } from "../contracts/plugin.js";
import { explain } from "../errors.js";
import type { FileFacts } from "../model/code.js";
import { fold } from "../model/names.js";
import { cutFaults, extractInTime, type Reader } from "./cut-input.js";
import { decoyFaults, evidenceIn, evidenceInSchemas, lineFaults } from "./evidence.js";
import { lostInJson, shapeFaults } from "./facts-shape.js";
import { type TestProject, withProject } from "./project.js";

/** A sample takes milliseconds, but the first may have to load a parser on a busy machine. */
const DEFAULT_TIMEOUT_MS = 30_000;

export interface LanguageSamples {
  /** Valid code by path, with whatever else its imports need, such as a `go.mod`. */
  files: Readonly<Record<string, string>>;
  /** Words that the files hold only in comments and strings, best written to look like declarations. */
  decoys: readonly string[];
  /** After this long, one call to the language counts as a hang. 30 seconds if absent. */
  timeoutMs?: number;
}

/** Tests a language plugin against the contract, on samples of its code. Throws one error that lists every fault. */
export async function verifyLanguage(plugin: Plugin, samples: LanguageSamples): Promise<void> {
  const plugins = [plugin];
  const files = mapTexts(samples.files, (text) => text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n"));
  const faults = await withProject({ plugins, files }, async (project) => {
    const found = setupFaults(project, samples);
    for (const file of project.code.files) {
      const own = await fileFaults(project.code, file, samples).catch((error: unknown) => [explain(error)]);
      found.push(...own.map((fault) => `${file.path}: ${fault}`));
    }
    // From here on the index calls the language, with no guard against a hang.
    if (found.length > 0) return found;
    const windows = mapTexts(files, (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`);
    return [
      ...(await projectFaults(project, samples)),
      ...(await withProject({ plugins, files: windows }, (twin) => twinFaults(project, twin))),
    ];
  });
  if (faults.length > 0) {
    throw new Error([`The plugin "${plugin.name}" breaks the language contract:`, ...new Set(faults)].join("\n- "));
  }
}

function mapTexts(files: LanguageSamples["files"], change: (text: string) => string): LanguageSamples["files"] {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, change(text)]));
}

function setupFaults({ host, code }: TestProject, { decoys }: LanguageSamples): string[] {
  const texts = code.files.map(({ path }) => code.readText(path) ?? "");
  const unused = decoys.filter((decoy) => !texts.some((text) => text.includes(decoy)));
  return [
    ...host.languages.all.flatMap(registrationFaults),
    ...(texts.length === 0 ? ["no sample has an extension that it registers"] : []),
    ...(decoys.length === 0 ? ["name at least one decoy: a word that is only in a comment or a string"] : []),
    ...unused.map((decoy) => `the decoy "${decoy}" is in no sample`),
  ];
}

function registrationFaults({ name, extensions, options = null }: Language): string[] {
  const odd = extensions.filter((ending) => !/^\.[^.]+$/.test(ending) || ending !== ending.toLowerCase());
  return [
    ...odd.map((ending) => `${name}: the extension "${ending}" must be in lower case, with one leading dot`),
    ...lostInJson(options, "").map((at) => `${name}: options${at} does not survive JSON`),
  ];
}

async function fileFaults(code: Codebase, { path, language }: CodeFile, samples: LanguageSamples): Promise<string[]> {
  const module = await loadLanguageModule(language.module.href);
  const reader: Reader = { language, module, timeoutMs: samples.timeoutMs ?? DEFAULT_TIMEOUT_MS };
  const file = { path, text: code.readText(path) ?? "" };
  const facts = await extractInTime(reader, file);
  const malformed = shapeFaults(facts);
  if (malformed.length > 0) return malformed;
  const first = JSON.stringify(facts);
  const evidence = evidenceIn(facts);
  const faults = [
    ...(facts.hasErrors ? ["hasErrors is set, though the sample should be valid"] : []),
    ...lineFaults(evidence, file.text),
    ...decoyFaults(evidence, samples.decoys),
    ...unguessedTypes(reader, file, facts).map((name) => `mayDeclare() misses "${name}"`),
    ...(await cutFaults(reader, file, facts)),
  ];
  const isPure = JSON.stringify(await extractInTime(reader, file)) === first;
  return isPure ? faults : [...faults, "extract() gave other facts the second time"];
}

function unguessedTypes({ module }: Reader, file: SourceFile, { types }: FileFacts): string[] {
  if (!module.mayDeclare) return [];
  const guessed = new Set(Array.from(module.mayDeclare(file), fold));
  return types.map(({ name }) => name).filter((name) => !guessed.has(fold(name)));
}

async function projectFaults({ code, importsOf }: TestProject, { decoys }: LanguageSamples): Promise<string[]> {
  const schemas = await code.schemas();
  const faults: string[] = [];
  let isAnythingFound = schemas.length > 0;
  for (const { path, facts } of await code.factsOf(code.files)) {
    isAnythingFound ||= evidenceIn(facts).length > 0;
    const evidence = evidenceInSchemas(schemas, path);
    const own = [...lineFaults(evidence, code.readText(path) ?? ""), ...decoyFaults(evidence, decoys)];
    for (const [specifier, target] of Object.entries(await importsOf(path))) {
      const isSound =
        target.kind === "files"
          ? target.paths.length > 0 && target.paths.every((each) => code.readText(each) !== undefined)
          : ["external", "missing", "unknown"].includes(target.kind);
      if (!isSound) own.push(`the import "${specifier}" leads to no file: ${JSON.stringify(target)}`);
    }
    faults.push(...own.map((fault) => `${path}: ${fault}`));
  }
  return isAnythingFound ? faults : ["it found nothing in any sample"];
}

/** `twin` is the same project as Windows saves it. */
async function twinFaults(project: TestProject, twin: TestProject): Promise<string[]> {
  const faults: string[] = [];
  const compare = async (what: string, ask: (each: TestProject) => Promise<unknown>): Promise<void> => {
    const [plain, windows] = await Promise.all([project, twin].map(ask));
    if (JSON.stringify(plain) !== JSON.stringify(windows)) faults.push(`${what} change with CRLF and a BOM`);
  };
  for (const { path } of project.code.files) {
    await compare(`${path}: its facts`, ({ factsOf }) => factsOf(path));
    await compare(`${path}: its imports' targets`, ({ importsOf }) => importsOf(path));
  }
  await compare("the schemas", ({ code }) => code.schemas());
  return faults;
}
