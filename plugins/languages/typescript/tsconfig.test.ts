import fs from "node:fs";
import path from "node:path";
import ts from "typescript";
import { kernelIn, project } from "../../../cli/e2e/harness.js";

const options = (compilerOptions, rest) => JSON.stringify({ compilerOptions, ...rest });
const to = (target) => ({ paths: { "@x/*": [`${target}/*`] } });
const FOLDERS = ["app/one", "app/two", "one", "two"];
const CODE = {
  "app/main.ts": 'import "@x/it";',
  ...Object.fromEntries(FOLDERS.map((folder) => [`${folder}/it.ts`, "export {};"])),
};

function compilerAnswer(dir) {
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} };
  const parsed = ts.getParsedCommandLineOfConfigFile(path.join(dir, "app/tsconfig.json"), {}, host);
  const { resolvedModule } = ts.resolveModuleName("@x/it", path.join(dir, "app/main.ts"), parsed.options, ts.sys);
  return resolvedModule && path.relative(dir, resolvedModule.resolvedFileName).replaceAll("\\", "/");
}

async function ourAnswer(dir) {
  const code = await (await kernelIn(dir)).code({});
  const [file] = await code.factsOf([code.fileAt("app/main.ts")]);
  return (await code.resolveImport(file.facts.imports[0], file)).paths?.[0];
}

test.each(
  Object.entries({
    "a path with no ending": [{ extends: "../base" }, { "base.json": options(to("./one")) }, "one"],
    "a path with backslashes": [{ extends: "..\\base.json" }, { "base.json": options(to("./one")) }, "one"],
    "a file with another ending": [{ extends: "../base.jsonc" }, { "base.jsonc": options(to("./one")) }, "one"],
    "a BOM and comments": [{ extends: "../base" }, { "base.json": `\uFEFF// x\r\n${options(to("./one"))}` }, "one"],
    "a list, where the last wins": [
      { extends: ["../a.json", "../b.json"] },
      { "a.json": options(to("./one")), "b.json": options(to("./two")) },
      "two",
    ],
    "a base that is not installed": [{ extends: "@tsconfig/node20", compilerOptions: to("./two") }, {}, "app/two"],
    "a circle": [{ extends: "../a.json" }, { "a.json": options(to("./one"), { extends: "./app/tsconfig" }) }, "one"],
    "inherited paths under its own baseUrl": [
      { extends: "../a.json", compilerOptions: { baseUrl: "." } },
      { "a.json": options(to("one")) },
      "app/one",
    ],
    "a baseUrl that is taken back": [
      { extends: "../a.json", compilerOptions: { baseUrl: null, ...to("./one") } },
      { "a.json": options({ baseUrl: "." }) },
      "app/one",
    ],
    "configDir in baseUrl": [
      { extends: "../a.json" },
      { "a.json": options({ baseUrl: "${configDir}", ...to("two") }) },
      "app/two",
    ],
    "configDir in paths, under a baseUrl": [
      { extends: "../a.json" },
      { "a.json": options({ baseUrl: "./one", ...to("${configDir}/two") }) },
      "app/two",
    ],
    "an installed package's tsconfig field": [
      { extends: "cfg" },
      {
        "node_modules/cfg/package.json": '{"tsconfig":"strict.json"}',
        "node_modules/cfg/strict.json": options(to("${configDir}/one")),
      },
      "app/one",
    ],
  }),
)("paths are those that the compiler finds: %s", async (_, [config, files, folder]) => {
  const dir = project({ ...CODE, ...files, "app/tsconfig.json": JSON.stringify(config) });
  expect([await ourAnswer(dir), compilerAnswer(dir)]).toEqual([`${folder}/it.ts`, `${folder}/it.ts`]);
});

test("a package of configs is found wherever it is kept, before it is installed and after", async () => {
  const dir = fs.realpathSync(
    project({
      ...CODE,
      "app/tsconfig.json": '{"extends":"@r/cfg/web"}',
      "shared/settings/package.json": '{"name":"@r/cfg","exports":{"./web":"./browser.json"}}',
      "shared/settings/browser.json": options(to("../../two")),
    }),
  );
  expect(await ourAnswer(dir)).toBe("two/it.ts");
  fs.mkdirSync(path.join(dir, "node_modules/@r"), { recursive: true });
  fs.symlinkSync(path.join(dir, "shared/settings"), path.join(dir, "node_modules/@r/cfg"), "junction");
  expect([await ourAnswer(dir), compilerAnswer(dir)]).toEqual(["two/it.ts", "two/it.ts"]);
});
