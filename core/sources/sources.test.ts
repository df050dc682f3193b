import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { brief, commit, kernelIn, project, puml, write } from "../../cli/e2e/harness.js";

const HEAD = { commit: "HEAD" };
const git = (cwd, ...args) =>
  execa("git", ["-c", "user.name=test", "-c", "user.email=test@localhost", ...args], { cwd });
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

const FILES = {
  ".gitignore": "generated/\n",
  "tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
  "src/la base/bäse.ts": "\uFEFFexport class Base {\r\n  save() {}\r\n}\r\n",
  "src/other/base.ts": "export class Base { cancel() {} }",
  "src/order.ts": 'import { Base } from "@/la base/bäse";\nexport class Order extends Base { total() {} }',
  "src/line.py": Buffer.from("\uFEFFclass Line:\n    def price(self): pass\n", "utf16le"),
  "diagrams/parts/lïne one.iuml": "class Line {\n  +price()\n  +weight()\n}\n",
  "diagrams/shop.puml": puml("!include parts/lïne one.iuml", "class Order {", "+total()", "+save()", "+cancel()", "}"),
};
const FINDINGS = ["missing-member Line.weight", "missing-member Order.cancel"];

async function findingsAt(host, at) {
  const code = await host.code({ at });
  const { findings } = await host.check(await host.workspace.read("shop.puml", { at }), { code });
  return findings;
}

test.each([".", "apps/my shöp"])(
  "a project in %s gives the same results from disk, index and commit",
  async (folder) => {
    const top = project({ ...under(folder, FILES), "apps/next door/x.txt": "" });
    const dir = path.join(top, folder);
    fs.symlinkSync("src/la base", path.join(dir, "alias"));
    write(dir, { "generated/order.ts": "export class Order { cancel() {} }" });
    await commit(top);
    await git(dir, "add", "--force", "generated");
    const host = await kernelIn(dir);
    const seenAt = async (at) => {
      const code = await host.code({ at });
      return {
        findings: await findingsAt(host, at),
        diagrams: host.workspace.find("project", { at }),
        paths: code.paths(),
        scoped: (await host.code({ at, scope: "src/order.ts" })).files,
        inFolder: code.filesIn("src").sort(),
        linked: code.readText("alias/bäse.ts"),
        outside: code.readText("../next door/x.txt"),
        blindSpots: await code.blindSpots(),
      };
    };
    const onDisk = await seenAt(undefined);
    expect(brief(onDisk.findings).sort()).toEqual(FINDINGS);
    expect(onDisk.linked).toContain("class Base");
    for (const name of ["src", "diagrams", "tsconfig.json", ".gitignore", "alias"])
      fs.rmSync(path.join(dir, name), { recursive: true });
    expect(await seenAt("index")).toEqual(onDisk);
    expect(await seenAt(HEAD)).toEqual(onDisk);
  },
);

test("each source has its own version, and the next call sees what was staged since", async () => {
  const dir = project({ "a.ts": "class Committed {}" });
  await commit(dir);
  const host = await kernelIn(dir);
  const typesAt = async (at) => {
    const code = await host.code({ at });
    return (await code.typesIn(code.files)).map(({ name }) => name);
  };
  expect(await typesAt("index")).toEqual(["Committed"]);
  write(dir, { "a.ts": "class Staged {}", "announced.puml": puml("class A") });
  await git(dir, "add", "a.ts");
  await git(dir, "add", "--intent-to-add", "announced.puml");
  write(dir, { "a.ts": "class Edited {}" });
  expect(await Promise.all([HEAD, "index", undefined].map(typesAt))).toEqual([["Committed"], ["Staged"], ["Edited"]]);
  expect(host.workspace.find("project", { at: "index" }).files).toEqual([]);
});

test("a diagram stays with its commit when the branch moves on, also beside the project", async () => {
  const top = project({ "app/a.ts": "", "drawings/a.puml": puml("!include b.iuml"), "drawings/b.iuml": "class Old" });
  await commit(top);
  const host = await kernelIn(path.join(top, "app"), { env: { DIAGRAMS_DIR: path.join(top, "drawings") } });
  const [old] = await host.workspace.readEachAt("a.puml", "HEAD");
  write(top, { "drawings/b.iuml": "class New" });
  await commit(top);
  expect((await host.parse(old)).entities.map(({ id }) => id)).toEqual(["Old"]);
  expect(await host.workspace.readEachAt("none.puml", "HEAD")).toEqual([]);
});

test("a submodule and a file with a conflict are blind spots", async () => {
  const dir = project({ "a.ts": "class A {}" });
  await commit(dir);
  const id = (await git(dir, "rev-parse", "HEAD:a.ts")).stdout;
  const input = `160000 ${"1".repeat(40)} 0\tlibs/core\n100644 ${id} 2\tb.ts\n100644 ${id} 3\tb.ts\n`;
  await execa("git", ["update-index", "--index-info"], { cwd: dir, input });
  expect(await (await (await kernelIn(dir)).code({ at: "index" })).blindSpots()).toEqual([
    { path: "libs/core", why: "absent-submodule", isSearchable: false },
    { path: "b.ts", why: "unreadable", isSearchable: false },
  ]);
});

test("a partial clone fetches nothing, and what it lacks is a blind spot", async () => {
  const origin = project({ "a.ts": "class Old {}", "b.ts": "class Kept {}", "diagrams/a.puml": puml("class Old") });
  await commit(origin);
  write(origin, { "a.ts": "class New {}", "diagrams/a.puml": puml("class New") });
  await commit(origin);
  await git(origin, "config", "uploadpack.allowFilter", "true");
  const dir = project();
  await git(dir, "clone", "--filter=blob:none", pathToFileURL(origin).href, ".");
  const packs = () => fs.readdirSync(path.join(dir, ".git/objects/pack"));
  const before = packs();
  const host = await kernelIn(dir);
  const at = { commit: "HEAD^" };
  const code = await host.code({ at });
  expect(await code.blindSpots()).toEqual([{ path: "a.ts", why: "not-checked-out", isSearchable: false }]);
  expect((await code.typesIn(code.files)).map(({ name }) => name)).toEqual(["Kept"]);
  expect((await code.filesHolding(["New"])).get("New")).toEqual([]);
  await expect(host.workspace.read("a.puml", { at })).rejects.toThrow("this clone lacks that version");
  expect(packs()).toEqual(before);
});

test("a hook in a second work tree finds a project in a sub-folder", async () => {
  const main = project({ "app/a.ts": "", "b.ts": "" });
  await commit(main);
  const second = project();
  await git(main, "worktree", "add", "--detach", second);
  process.env.GIT_DIR = (await git(second, "rev-parse", "--absolute-git-dir")).stdout;
  try {
    expect((await (await kernelIn(path.join(second, "app"))).code({ at: "index" })).paths()).toEqual(["a.ts"]);
  } finally {
    delete process.env.GIT_DIR;
  }
});

test("without a repository, or with a ref that is none, the error says so", async () => {
  const dir = project({ "a.ts": "" });
  const host = await kernelIn(dir);
  for (const at of ["index", HEAD]) await expect(host.code({ at })).rejects.toThrow("not in a git repository");
  await commit(dir);
  await expect(host.code({ at: { commit: "--all" } })).rejects.toThrow('Git knows no commit "--all"');
  expect((await host.code({ at: "index" })).paths()).toEqual(["a.ts"]);
});

test("git's versions give the disk's diagrams, whatever their case, and see a page gain one", async () => {
  const fence = "```mermaid\nflowchart LR\na --> b\n```\n";
  const dir = project({
    "docs/LOUD.PUML": puml("class A"),
    "docs/deep er/é.Md": fence,
    "docs/deep er/.gitignore": "old.*\ndrafts/\n",
    "docs/deep er/old.md": fence,
    "docs/deep er/drafts/a.puml": puml("class A"),
    "docs/a.md/notes.txt": fence,
    "docs/plain.md": "No diagram.\n",
  });
  await commit(dir);
  await git(dir, "add", "--force", ".");
  const foundAt = async (at) => (await kernelIn(dir)).workspace.find("project", { at }).files;
  const onDisk = await foundAt(undefined);
  expect(onDisk).toEqual(["project:docs/LOUD.PUML", "project:docs/deep er/é.Md"]);
  expect([await foundAt("index"), await foundAt(HEAD)]).toEqual([onDisk, onDisk]);
  write(dir, { "docs/plain.md": fence });
  await git(dir, "add", "docs/plain.md");
  expect([await foundAt("index"), await foundAt(HEAD)]).toEqual([[...onDisk, "project:docs/plain.md"], onDisk]);
});
