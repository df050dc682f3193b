// Edits code that diagrams draw, one edit at a time, and counts the edits that bring a new finding.
// BENCH_REPOSITORY names a scratch copy of a repository with class diagrams. Each file is put back after its edit.
import fs from "node:fs";
import path from "node:path";
import { fold } from "diagrams-keeper";
import fc from "fast-check";
import { openProject } from "./measure.js";

const COUNT = 100;
const word = (name) => new RegExp(`\\b${name}\\b`, "g");

/** One edit for each drawn type, member and direct base. A member that would still be inherited leaves the diagram true. */
async function* editsFor(code, source, { diagram, matches }) {
  for (const { status, entity, types } of matches.values()) {
    if (status !== "declared" || types.length > 1) continue;
    const [{ name, facts, file }] = types;
    const { declared, supplied, isComplete } = await code.membersOf(types[0]);
    const isOnlyHere = (key) =>
      isComplete &&
      !supplied.has(key) &&
      declared.get(key).every((each) => each.name === declared.get(key)[0].name && each.owner === types[0]);
    const edit = (kind, subject, change) => ({ source, kind, subject, path: file.path, change });
    yield edit("type", name, (text) => text.replace(word(name), "Zebra"));
    for (const member of facts.members.filter(
      (own) =>
        own.kind !== "constructor" &&
        isOnlyHere(fold(own.name)) &&
        entity.members.some((drawn) => drawn.name === own.name),
    ))
      yield edit("member", `${name}.${member.name}`, (text) => text.replace(word(member.name), "zebra"));
    for (const base of facts.heritage ?? []) {
      const isDrawn = diagram.relations.some(
        ({ from, to, kind }) =>
          from === entity.qualified &&
          /extends|implements/.test(kind) &&
          matches.get(to)?.types?.[0].name === base.name,
      );
      const change = (text) =>
        text
          .split("\n")
          .map((line, at) => (at + 1 === base.line ? line.replace(word(base.name), "Cloneable") : line))
          .join("\n");
      if (isDrawn) yield edit("base", `${name} -> ${base.name}`, change);
    }
  }
}

export default async function* edits() {
  const root = process.env.BENCH_REPOSITORY;
  if (!root) return yield { skipped: "BENCH_REPOSITORY is not set" };
  const kernel = await openProject(root);
  const code = await kernel.code();
  const all = [];
  for (const address of kernel.workspace.find("project").files) {
    for (const source of await kernel.workspace.readEach(address)) {
      const result = await kernel.check(source, { code });
      if (result.diagram.kind === "class") for await (const edit of editsFor(code, source, result)) all.push(edit);
    }
  }
  const findingsOf = async (source) =>
    (await kernel.check(source)).findings
      .filter(({ severity }) => severity !== "info")
      .map(({ rule, subject }) => `${rule} ${subject}`);
  const [chosen] = fc.sample(fc.shuffledSubarray(all, { minLength: COUNT, maxLength: COUNT }), { seed: 1, numRuns: 1 });
  const missed = [];
  for (const { source, kind, subject, path: name, change } of chosen) {
    const file = path.join(root, name);
    const [before, original] = [await findingsOf(source), fs.readFileSync(file)];
    try {
      fs.writeFileSync(file, change(String(original)));
      if ((await findingsOf(source)).every((finding) => before.includes(finding))) missed.push(`${kind} ${subject}`);
    } finally {
      fs.writeFileSync(file, original);
    }
  }
  yield { what: `of ${COUNT} edits, those not caught`, value: missed.length, atMost: 3, detail: missed.join(", ") };
  await kernel.close();
}
