import { execa } from "execa";
import { installed, openProject } from "./measure.js";
import { libraries } from "./sources.js";

const KINDS = { Java: "ciga", Go: "sita", Python: "c" };

/** Of the types that ctags finds, in the files that we scan, the share that we do not. */
export default async function* types() {
  for (const { language, root } of await libraries()) {
    if (!root || !installed("ctags")) {
      yield { skipped: `it needs universal-ctags and the sources of ${language}'s library` };
      continue;
    }
    const kernel = await openProject(root);
    const code = await kernel.code();
    const files = await code.factsOf(code.files.filter((file) => file.language.name === language.toLowerCase()));
    const ours = new Set(files.flatMap(({ path, facts }) => facts.types.map(({ name }) => `${name}\t${path}`)));
    const input = files.map(({ path }) => path).join("\n");
    const { stdout } = await execa("ctags", ["-L", "-", "-f", "-", "-n", `--kinds-${language}=${KINDS[language]}`], {
      cwd: root,
      input,
    });
    const theirs = [...new Set(stdout.match(/^[^\t\n]+\t[^\t\n]+/gm))];
    const missed = theirs.filter((type) => !ours.has(type));
    const detail = `${missed.length} of ${theirs.length}`;
    yield {
      what: `${language} types that ctags finds and we miss`,
      value: (100 * missed.length) / theirs.length,
      atMost: 1,
      unit: "%",
      detail,
    };
    await kernel.close();
  }
}
