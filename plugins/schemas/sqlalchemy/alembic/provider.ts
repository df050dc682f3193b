import { posix } from "node:path";
import { groupBy, type ReadFile, type Schema, type SchemaProject } from "../../../../core/index.js";
import { commonFolder, Database, declared, itemsOf, textOf } from "../../shared/index.js";
import { Evaluator } from "../evaluator.js";
import { Replay } from "./replay.js";

interface Revision {
  file: ReadFile;
  id: string;
  /** The revisions that run before it. */
  needs: string[];
}

/** Each environment is one schema: its revisions, upgraded to their heads. */
export async function provide(project: SchemaProject): Promise<Schema[]> {
  const { code } = project;
  const paths = project.paths.filter((path) => /^down_revision\b/m.test(code.readText(path) ?? "down_revision"));
  const environmentOf = ({ path }: ReadFile): string => {
    for (let folder = posix.dirname(path); folder !== "."; folder = posix.dirname(folder))
      if (code.filesIn(folder).includes("env.py")) return folder;
    return /^.*\bversions(?=\/)/.exec(path)?.[0] ?? posix.dirname(path);
  };
  const python = new Evaluator(project);
  const schemas: Schema[] = [];
  for (const files of groupBy(await project.read(paths), environmentOf).values()) {
    const database = new Database();
    const revisions = files.map(revisionOf);
    const known = new Set(revisions.map(({ id }) => id));
    for (const { file, needs } of inOrder(revisions)) {
      const missing = needs.find((id) => !known.has(id));
      if (missing) database.doubt({ path: file.path, line: 1 }, `Its revision ${missing} is not here.`, () => true);
      await new Replay(python, database, file).upgrade();
    }
    schemas.push(database.schemaAt(commonFolder(files.map(({ path }) => posix.dirname(path)))));
  }
  return schemas;
}

function revisionOf(file: ReadFile): Revision {
  const textsFor = (name: string): string[] =>
    itemsOf(declared(file, "variable", name)?.value).flatMap((each) => textOf(each) ?? []);
  return { file, id: textsFor("revision")[0] ?? file.path, needs: textsFor("down_revision") };
}

/** Each after those that it needs. No recursion, since a chain may be thousands long. */
function inOrder(revisions: readonly Revision[]): Revision[] {
  const byId = new Map(revisions.map((each) => [each.id, each]));
  const [entered, ordered] = [new Set<Revision>(), new Set<Revision>()];
  const pending = revisions.toReversed();
  for (let top = pending.at(-1); top; top = pending.at(-1)) {
    entered.add(top);
    const dependencies = itemsOf(declared(top.file, "variable", "depends_on")?.value).flatMap(
      (each) => textOf(each) ?? [],
    );
    const next = [...top.needs, ...dependencies].map((id) => byId.get(id)).find((each) => each && !entered.has(each));
    if (next) pending.push(next);
    else ordered.add(pending.pop() ?? top);
  }
  return [...ordered];
}
