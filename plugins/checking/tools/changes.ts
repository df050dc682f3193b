import path from "node:path";
import {
  type Codebase,
  type Finding,
  fold,
  type Host,
  IDENTIFIER,
  memo,
  nameOf,
  type ReadOptions,
} from "../../../core/index.js";
import {
  type ChangedSubmodule,
  changedSince,
  git,
  isUnborn,
  isUnder,
  relativeTo,
  textAt,
} from "../../../core/unstable.js";
import { pathsBehind } from "../cited.js";
import type { Checked } from "./project-check.js";
import type { Selection } from "./project-tool.js";

export interface Changes {
  /** From the project root. A renamed file is here under both names. */
  files: readonly string[];
  /** The commit that they differ from, where that is known. */
  base?: string;
  /** Why `base` is not where the change began. */
  warning?: string;
  submodules?: readonly ChangedSubmodule[];
}

/** Nothing if the selection names no change, or all is new since nothing was committed yet. */
export async function changesOf(
  { settings: { projectRoot } }: Host,
  { since, changed_files: named }: Selection,
  options: ReadOptions,
): Promise<Changes | undefined> {
  if (since === undefined) return named && { files: named };
  if (since === "HEAD" && (await isUnborn(projectRoot))) return undefined;
  const { files, ...rest } = await changedSince(projectRoot, since, options);
  const own = files.flatMap((file) => [file.path ?? [], file.before ?? []].flat());
  return { ...rest, files: [...(named ?? []), ...own, ...rest.submodules.flatMap((each) => each.files)] };
}

/** Whether a diagram names one of these files, as it would to include it. */
export function mayInclude({ text = "" }: Checked["source"], files: Iterable<string>): boolean {
  const lines = text.match(/^[^\S\r\n]*!include.*/gm) ?? [];
  return lines.length > 0 && [...files].some((file) => lines.some((line) => line.includes(path.posix.basename(file))));
}

/** The diagrams that are among the changed files, cite them, or name a type that has left them. */
export async function touchedBy(
  { settings, languages, schemaProviders }: Host,
  code: Codebase,
  all: readonly Checked[],
  { files, base, submodules = [] }: Changes,
): Promise<Checked[]> {
  const { projectRoot: root, configFile } = settings;
  const changed = new Set(files.map((file) => relativeTo(root, path.resolve(root, file.replaceAll("\\", "/")))));
  async function formerTexts(file: string): Promise<(string | undefined)[]> {
    const { folder, base: old } = submodules.findLast((each) => file.startsWith(`${each.folder}/`)) ?? {};
    if (folder) return [old && (await textAt(path.join(root, folder), old, file.slice(folder.length + 1)))];
    // With no base, the change may be committed already.
    const commits = base ? [base] : ["HEAD", `${(await git(root, ["rev-list", "-1", "HEAD", "--", file]))?.trim()}^`];
    return Promise.all(commits.map((commit) => textAt(root, commit, file)));
  }
  const formerWords = memo(async (file: string): Promise<Set<string> | undefined> => {
    const texts = await formerTexts(file);
    if (texts.every((text) => text === undefined)) return undefined;
    return new Set(texts.join(" ").match(new RegExp(IDENTIFIER, "gu"))?.map(fold));
  });
  const hasHistory =
    submodules.every((each) => each.base) &&
    (base !== undefined || (await git(root, ["rev-parse", "--verify", "HEAD"])) !== undefined);
  // A file that is gone is no longer among the code files.
  const codeFiles = [...changed].filter((file) => code.fileAt(file) ?? code.readText(file) === undefined);
  // Some migrations are in files that no language reads.
  const endings = schemaProviders.all.flatMap(({ extensions }) => extensions);
  const sourceFiles = [
    ...codeFiles,
    ...[...changed].filter((file) => endings.includes(path.extname(file).toLowerCase())),
  ];

  async function hasLeft(names: readonly string[]): Promise<boolean> {
    for (const file of names.length > 0 ? codeFiles : []) {
      // Without history any changed file may have held the type, and a break must not go unreported.
      const words = hasHistory ? await formerWords(file) : undefined;
      if (!hasHistory || names.some((name) => words?.has(fold(name)))) return true;
    }
    return false;
  }

  async function isTouched({ source, result: { diagram, answers, findings, idle, cited } }: Checked): Promise<boolean> {
    const targets = [...(answers?.values() ?? [])].flatMap((answer) => (answer.is === "found" ? answer.value : []));
    const paths = [
      source.path,
      ...(cited ?? []),
      ...diagram.entities.map(({ range }) => range.path),
      ...(await Promise.all(targets.map((target) => pathsBehind(code, target)))).flat(),
      ...findings.flatMap((finding) => [finding.diagram.path, finding.code?.path]),
    ];
    if (paths.some((file) => file !== undefined && changed.has(file)) || mayInclude(source, changed)) return true;
    if ([...(cited ?? [])].some((folder) => sourceFiles.some((file) => isUnder(folder, file)))) return true;
    const schemas = targets.flatMap((target) => (target.is === "table" ? [target.schema.path] : []));
    if (
      codeFiles.some(
        (file) =>
          schemas.some((folder) => folder === "." || file.startsWith(`${folder}/`)) &&
          languages.all.some(
            ({ isSchema, extensions }) => isSchema && extensions.includes(path.extname(file).toLowerCase()),
          ),
      )
    )
      return true;
    // These say that something is absent, so a file that is gone may be their cause.
    if (
      findings.some(({ rule }) => rule === "stale-binding" || rule === "missing-dependency") &&
      codeFiles.some((file) => !code.fileAt(file))
    )
      return true;
    return hasLeft(
      diagram.entities
        .filter(({ qualified }) => answers?.get(qualified)?.is === "absent" || idle?.reason === "unrelated")
        .map(nameOf),
    );
  }

  /** A member that the change added and the diagram left out is worth more than a note. */
  async function weighed(finding: Finding): Promise<Finding> {
    if (
      !base ||
      finding.rule !== "undrawn" ||
      finding.severity !== "info" ||
      !finding.code ||
      !changed.has(finding.code.path)
    )
      return finding;
    const isOld = (await formerWords(finding.code.path))?.has(fold(finding.subject.replace(/.*\./, "")));
    return isOld ? finding : { ...finding, severity: "warning" };
  }

  const isConfigChanged =
    configFile !== undefined && !configFile.endsWith("package.json") && changed.has(relativeTo(root, configFile));
  const touched: Checked[] = [];
  for (const each of all) {
    if (isConfigChanged || (await isTouched(each)))
      touched.push({
        ...each,
        result: { ...each.result, findings: await Promise.all(each.result.findings.map(weighed)) },
      });
  }
  return touched;
}
