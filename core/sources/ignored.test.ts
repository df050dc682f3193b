import { execa } from "execa";
import fc from "fast-check";
import { kernelIn, project } from "../../cli/e2e/harness.js";

const FOLDERS = ["", "api/", "api/gen/", "Api2/", "a b/", "é/", "gen/api/"];
const FILES = FOLDERS.flatMap((folder) =>
  ["a.ts", "b.gen.ts", "[id].ts", "#x.ts", "gen.py"].map((name) => folder + name),
);
const FOLDER_PARTS = ["", "/", "**/", "api/", "/api/", "*/", "api/**/", "[Aa]pi*/", "a b/", "é/", "a\\ b/"];
const NAME_PARTS = [
  "*",
  "**",
  "gen",
  "gen/",
  "*/",
  "*.gen.ts",
  "?.ts",
  "[ab].ts",
  "\\[id\\].ts",
  "\\#x.ts",
  "a.ts  ",
  "*.p[xy]",
];

test("the code is the files that git does not ignore", async () => {
  const rule = fc
    .tuple(fc.constantFrom("", "", "!"), fc.constantFrom(...FOLDER_PARTS), fc.constantFrom(...NAME_PARTS))
    .map((parts) => parts.join(""));
  const property = fc.asyncProperty(
    fc.array(rule, { maxLength: 4 }),
    fc.constantFrom("\n", "\r\n"),
    async (rules, end) => {
      const dir = project({
        ...Object.fromEntries(FILES.map((file) => [file, ""])),
        ".gitignore": rules.join(end) + end,
      });
      await execa("git", ["init", "-q"], { cwd: dir });
      const args = [
        "-c",
        "core.ignoreCase=false",
        "ls-files",
        "-zo",
        "--exclude-per-directory=.gitignore",
        "*.ts",
        "*.py",
      ];
      const kept = (await execa("git", args, { cwd: dir })).stdout.split("\0").filter(Boolean);
      const { files } = await (await kernelIn(dir)).code();
      expect(files.map(({ path }) => path)).toEqual(kept.sort());
    },
  );
  await fc.assert(property, { seed: 21, numRuns: 80 });
});
