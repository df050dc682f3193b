import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { change, check, copyOf, evolved, fix, idleCommits, told } from "../../cli/e2e/checking.js";
import { commit, kernelIn, lines, project, read } from "../../cli/e2e/harness.js";
import { APIARIES } from "./fixtures/apiaries.js";
import { DAMAGES, isBalanced } from "./fixtures/damage.js";

/** To search further, set DAMAGE_SEED and DAMAGE_RUNS. */
const SEEDED = { seed: Number(process.env.DAMAGE_SEED ?? 13), numRuns: Number(process.env.DAMAGE_RUNS ?? 8) };
const PASTS = ["no git", "uncommitted", "committed"];

/**
 * The one case that is left out: a cut after which the file is valid, for that is just what a deletion looks like. Even
 * then, a cut in the middle of a line must be noticed while it is not committed.
 */
async function looksLikeDeletion(dir, file, whole, past) {
  const text = read(dir, file);
  const facts = await (await (await kernelIn(dir)).code({})).factsOfText({ path: file, text });
  const isBetweenLines = /(?:^|\n)\s*$/.test(text) || whole[text.length] === "\n";
  return isBalanced(text) && !facts.hasErrors && (isBetweenLines || past !== "uncommitted");
}

async function expectUnharmed(dir) {
  expect(told(await check(dir)).filter((finding) => finding.startsWith("error"))).toEqual([]);
  expect(await fix(dir, { prune: true })).toEqual([]);
}

describe.each(Object.entries(APIARIES))("%s", (_name, { code, diagrams }) => {
  const files = Object.keys(code).filter((file) => file !== "go.mod");
  let repository;
  beforeAll(async () => (repository = await evolved({ ...code, ...diagrams }, ...idleCommits(10))));

  test("the diagrams are true, and all but the arrows of the flowchart are verified", async () => {
    const { findings, diagrams: checked } = await check(repository);
    expect(findings).toEqual([]);
    expect(checked.map(({ coverage }) => coverage.verified)).toEqual([16, 4, 5, 3, 2, 8]);
  });

  test("a file that is really deleted is an error", async () => {
    const dir = copyOf(repository);
    change(dir, { [files.find((file) => /keeper/i.test(file))]: null });
    expect(told(await check(dir))).toContain("error missing-entity Keeper");
  });

  test(
    "one that is hidden, cut short or broken gives no error and no edit",
    async () => {
      const choices = [Object.keys(DAMAGES), files, PASTS].map((each) => fc.constantFrom(...each));
      const property = fc.asyncProperty(...choices, fc.noBias(fc.nat()), async (damage, file, past, at) => {
        const dir = copyOf(repository);
        if (past === "no git") fs.rmSync(path.join(dir, ".git"), { recursive: true });
        DAMAGES[damage](dir, file, at, files);
        fc.pre(damage !== "cut short" || !(await looksLikeDeletion(dir, file, code[file], past)));
        if (past === "committed") await commit(dir);
        await expectUnharmed(dir);
      });
      await fc.assert(property, { ...SEEDED, endOnFailure: true });
    },
    SEEDED.numRuns * 15_000,
  );
});

const replaced = (old, next) => (dir, file) => change(dir, { [file]: read(dir, file).replace(old, next) });

test.each([
  ["a bound file", "TypeScript and SQL", "src/store/shelf.ts", DAMAGES.excluded],
  ["the folder of a glob", "C# and EF Core", "Store/Shelf.cs", DAMAGES["in an absent submodule"]],
  ["a file in a label", "Go and GORM", "hives/scales.go", DAMAGES["in an absent submodule"]],
  ["the part of a type that names its base", "C# and EF Core", "Hives/Scales.cs", DAMAGES.excluded],
  ["the part of a model that names its base", "C# and EF Core", "Hives/Scales.cs", replaced(/}\n$/, "")],
  ["the base that makes a class a model", "Python and Django", "hives/base.py", DAMAGES.excluded],
  ["the base that has a column", "Python and Django", "hives/base.py", replaced("label =", "label [=")],
  ["the rest of a line", "Python and Django", "hives/models.py", replaced(/(?<=IntegerF).*/s, "")],
  ["a table's name", "TypeScript and SQL", "db/migrations/001_hives.sql", replaced("TABLE ", "TABLE {")],
  ["a column's name", "TypeScript and SQL", "db/migrations/002_frames.sql", replaced("hive_id", "hi}ve_id")],
])("nothing is lost with %s out of sight", async (_what, name, file, damage) => {
  const files = { ...APIARIES[name].code, ...APIARIES[name].diagrams };
  const dir = await evolved(files);
  damage(dir, file);
  await expectUnharmed(dir);
});

const RUST = {
  "src/lib.rs": "mod tags;\npub trait Asset { fn stamp(&self) {} }\npub struct Hive { pub label: String }\n",
  "src/tags.rs": "use crate::{Asset, Hive};\nimpl Asset for Hive {}\n",
  "a.mmd": lines("classDiagram", "Hive : label", "Hive : stamp()"),
};
const TABLES = lines("erDiagram", "hives {", "int id", "}", "frames {", "int id", "int cells", "}");
const ALCHEMY = {
  "base.py": lines("from sqlalchemy.orm import declarative_base", "Base = declarative_base()"),
  "hives.py": lines("from base import Base", "class Hive(Base):", '    __tablename__ = "hives"'),
  "frames.py": lines("import sqlalchemy as sa", 'sa.Table("frames", sa.MetaData(), sa.Column("cells", sa.Integer))'),
  "a.mmd": lines("erDiagram", "hives", "frames"),
};
const PRISMA = {
  "schema.prisma": lines("model frames {", "  id Int @id", "  cells Int", "}", "model hives {", "  id Int @id", "}"),
  "a.mmd": TABLES,
};

test.each([
  ["a trait's implementation is excluded", RUST, "src/tags.rs", DAMAGES.excluded],
  ["a trait's implementation is cut off", RUST, "src/tags.rs", replaced(/::.*/s, "")],
  ["the base of the models is cut off", ALCHEMY, "base.py", replaced(/ase\n.*/s, "")],
  ["a schema is cut short, with no git", PRISMA, "schema.prisma", replaced(/\n {2}cells.*/s, ""), false],
])("nor where %s", async (...[, files, file, damage, hasGit = true]) => {
  const dir = hasGit ? await evolved(files) : project(files);
  expect(await check(dir)).toMatchObject({ findings: [], diagrams: [{ coverage: { unverified: 0 } }] });
  damage(dir, file);
  await expectUnharmed(dir);
});

test("a file that is out of sight hides only what it could hold", async () => {
  const { code, diagrams } = APIARIES["C# and EF Core"];
  const dir = project({ ...code, ...diagrams, "Tools/Seed.cs": "class Seed { Hive hive; }" });
  DAMAGES.excluded(dir, "Tools/Seed.cs");
  replaced(/.*Label.*/, "")(dir, "Hives/Models.cs");
  expect(told(await check(dir))).toEqual(["error missing-member Hive.Label", "error missing-member hives.label"]);
});
