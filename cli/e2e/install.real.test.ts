import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { brief, commit, eventually, lines, project, puml, read, repository } from "./harness.js";

const MAX_INSTALLED_MB = 150;
const SLOW_MS = 900_000;

const npm = (cwd, ...args) => execa("npm", [...args, "--no-audit", "--no-fund"], { cwd });

/** The work tree as a repository of its own, so that building it leaves the other tests' dist alone. */
async function copyOfSource() {
  const dir = fs.mkdtempSync(path.join(process.env.TEST_SCRATCH, "source-"));
  const { stdout } = await execa("git", ["ls-files", "-zco", "--exclude-standard"], { cwd: repository });
  for (const file of stdout.split("\0").filter((name) => name && fs.existsSync(path.join(repository, name))))
    fs.cpSync(path.join(repository, file), path.join(dir, file));
  await commit(dir);
  return dir;
}

const SOURCES = {
  async tarball() {
    const dir = await copyOfSource();
    await npm(dir, "ci", "--ignore-scripts");
    return path.join(dir, (await npm(dir, "pack", "--silent")).stdout);
  },
  "git URL": async () => `git+${pathToFileURL(await copyOfSource())}`,
};

test.each(Object.keys(SOURCES))(
  "installed from a %s, it checks, draws, serves and takes a plugin",
  async (kind) => {
    const dir = project({
      "package.json": '{ "private": true, "type": "module" }',
      "hive/bee.py": lines("class Bee:", "    def fly(self): ..."),
      "hive/jar.proto": "message Jar { string label = 1; }",
      "diagrams/bee.puml": puml("class Bee {", "fly()", "swim()", "}"),
      "diagrams/jar.mmd": lines("classDiagram", "Jar : label", "Jar : lid"),
      "diagrams.config.js": lines(
        'import { defineConfig } from "diagrams-keeper";',
        'export default defineConfig({ plugins: ["./protobuf/index.js"] });',
      ),
      "protobuf/index.js": read(repository, "examples/plugin-protobuf/index.js"),
      "protobuf/language.js": read(repository, "examples/plugin-protobuf/language.js"),
      "typed.ts": lines(
        'import type { Plugin } from "diagrams-keeper";',
        'import { preset } from "diagrams-keeper/preset";',
        'export { verifyLanguage } from "diagrams-keeper/testing";',
        "// @ts-expect-error: there is no such hook",
        'export const all: Plugin[] = [...preset, { name: "a", apply: ({ hooks }) => hooks.nothing }];',
      ),
    });
    await npm(dir, "install", await SOURCES[kind]());

    const { packages } = JSON.parse(read(dir, "package-lock.json"));
    expect(Object.keys(packages).filter((name) => packages[name].hasInstallScript)).toEqual([]);
    const { stdout: megabytes } = await execa("du", ["-sm", "node_modules"], { cwd: dir });
    expect(parseInt(megabytes)).toBeLessThanOrEqual(MAX_INSTALLED_MB);
    const licences = read(dir, "node_modules/diagrams-keeper/dist/THIRD-PARTY-LICENSES.txt");
    for (const name of ["elkjs", "react", "dejavu-fonts-ttf", "@vscode/tree-sitter-wasm"])
      expect(licences).toContain(`== ${name} `);

    const bin = (name) => path.join(dir, "node_modules/.bin", name);
    // With no PATH, only the embedded engines can draw.
    const options = { cwd: dir, env: { PATH: "" } };
    const diagrams = (args, more) => execa(process.execPath, [bin("diagrams"), ...args], { ...options, ...more });
    const { stdout: report } = await diagrams(["check", "--format", "json"], { reject: false });
    expect(brief(JSON.parse(report).findings)).toEqual(["missing-member Bee.swim", "missing-member Jar.lid"]);
    await diagrams(["render", "diagrams", "--format", "png"]);
    for (const name of ["bee", "jar"]) expect(read(dir, `diagrams/${name}.png`).slice(1, 4)).toBe("PNG");
    const types = ["--typeRoots", path.join(repository, "node_modules/@types"), "--types", "node"];
    await execa(bin("tsc"), ["--noEmit", "--strict", "--module", "nodenext", ...types, "typed.ts"], { cwd: dir });

    const server = diagrams(["serve", "--listen", "127.0.0.1:0"]);
    let output = "";
    server.stdout.on("data", (chunk) => (output += chunk));
    try {
      const page = await eventually(() => new URL(/Page: (\S+)/.exec(output)[1]));
      for (const file of ["/", "/page.js", "/page.css"]) expect((await fetch(new URL(file, page))).status).toBe(200);
      const headers = { authorization: `Bearer ${page.hash.replace("#token=", "")}` };
      expect((await (await fetch(new URL("/api/overview", page), { headers })).json()).entries).toHaveLength(2);
    } finally {
      server.kill();
      await server;
    }
  },
  SLOW_MS,
);
