import fs from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import type { Codebase, ParsedFile } from "../contracts/codebase.js";
import type { ImportTarget } from "../contracts/language.js";
import type { Host, Plugin } from "../contracts/plugin.js";
import { createKernel } from "../kernel.js";
import type { FileFacts } from "../model/code.js";
import { isInside } from "../files/paths.js";

export interface ProjectSetup {
  /** These alone run. To check diagrams, put the `preset` of `diagrams-keeper/preset` first. */
  plugins: readonly Plugin[];
  /** Contents by path from the project root. */
  files: Readonly<Record<string, string>>;
}

export interface TestProject {
  host: Host;
  code: Codebase;
  /** What the file's language extracts from it. Throws if no language reads the file, or if `extract` throws. */
  factsOf(path: string): Promise<FileFacts>;
  /** Where each import of a file leads, by specifier. */
  importsOf(path: string): Promise<Record<string, ImportTarget>>;
  /** Checks the text of a diagram against the project. Each finding is given as `rule subject`. */
  check(diagram: string): Promise<string[]>;
}

/** Writes a throwaway project with a cache of its own, hands it to `use`, and deletes it. Gives what `use` gave. */
export async function withProject<Result>(
  { plugins, files }: ProjectSetup,
  use: (project: TestProject) => Result | Promise<Result>,
): Promise<Result> {
  const scratch = await fs.mkdtemp(path.join(os.tmpdir(), "diagrams-project-"));
  try {
    const projectRoot = path.join(scratch, "project");
    await writeFiles(projectRoot, files);
    const env = { DIAGRAMS_CACHE_DIR: path.join(scratch, "cache") };
    const kernel = await createKernel({ projectRoot, preset: plugins, config: false, env });
    try {
      return await use(describe(kernel, await kernel.code()));
    } finally {
      await kernel.close();
    }
  } finally {
    await fs.rm(scratch, { recursive: true, force: true });
  }
}

async function writeFiles(root: string, files: ProjectSetup["files"]): Promise<void> {
  await fs.mkdir(root);
  for (const [name, content] of Object.entries(files)) {
    const file = path.resolve(root, name);
    if (!isInside(root, file)) throw new Error(`The path "${name}" leaves the test project.`);
    await fs.mkdir(path.dirname(file), { recursive: true });
    await fs.writeFile(file, content);
  }
}

function describe(host: Host, code: Codebase): TestProject {
  async function parsed(name: string): Promise<ParsedFile> {
    const file = code.fileAt(name);
    const [result] = await code.factsOf(file ? [file] : []);
    if (!result) throw new Error(`No language reads "${name}". Check its path and the plugin's extensions.`);
    const failure = code.scan().skipped.find((each) => each.path === name);
    if (failure) throw new Error(`${name}: ${failure.reason}`);
    return result;
  }

  return {
    host,
    code,
    factsOf: async (name) => (await parsed(name)).facts,
    async importsOf(name) {
      const file = await parsed(name);
      const targets = (file.facts.imports ?? []).map(
        async (imported) => [imported.specifier, await code.resolveImport(imported, file)] as const,
      );
      return Object.fromEntries(await Promise.all(targets));
    },
    async check(diagram) {
      const { findings } = await host.check(host.draft(diagram), { code, isScoped: true });
      return findings.map(({ rule, subject }) => `${rule} ${subject}`);
    },
  };
}
