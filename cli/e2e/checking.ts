// For tests of the checker: projects with a past, and `check` and `check --fix` in this process.
import fs from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { commit, kernelIn, project, read, write } from "./harness.js";

export const git = async (dir, ...args) => (await execa("git", args, { cwd: dir })).stdout;

/** Writes files, and deletes those that are `null`. */
export function change(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    if (content === null) fs.rmSync(path.join(dir, name), { recursive: true });
    else write(dir, { [name]: content });
  }
}

/** A repository with one commit for each change. */
export async function evolved(...changes) {
  const dir = project();
  for (const files of changes) {
    change(dir, files);
    await commit(dir);
  }
  return dir;
}

/** Commits that touch no code. Ten make a history whose silence counts. */
export const idleCommits = (count) => Array.from({ length: count }, (_, index) => ({ NOTES: `${index}` }));

export function copyOf(dir) {
  const copy = project();
  fs.cpSync(dir, copy, { recursive: true });
  return copy;
}

export async function check(dir, input = {}, options = {}) {
  return (await kernelIn(dir, options)).call("diagrams_check_project", input);
}

/** Gives the edits that were saved. */
export async function fix(dir, input = {}, options = {}) {
  const caller = { id: "test", role: "OWNER", isAtKeyboard: true };
  const { edits, failures } = await (await kernelIn(dir, options)).callTool("diagrams_fix", input, { caller });
  expect(failures).toEqual([]);
  return edits;
}

/** Findings as `severity rule subject`, and the successor if there is one. */
export const told = ({ findings }) =>
  findings.map(({ severity, rule, subject, suggestion }) =>
    [severity, rule, subject, ...(suggestion ? ["=>", suggestion] : [])].join(" "),
  );

/** What stands between a finding's columns. */
export function textAt(dir, { path: file, line, column, endColumn }) {
  const all = read(dir, file).replace("\uFEFF", "").split("\n");
  return all[line - 1].slice(column - 1, endColumn - 1);
}
