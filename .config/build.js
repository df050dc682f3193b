// Bundles the package into dist/. One flat folder, split into chunks, so that start-up reads only what it runs.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { copyAssets } from "./assets.js";
import { patchedPlantuml } from "./plantuml-patches.js";
import { THREAD, writeScripts } from "./scripts.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

/** Engines that read files of their own, or that a config needs too. They stay in node_modules. */
const ENGINES = ["typescript", "@resvg/resvg-wasm", "fontkit"];
/** Less to compile at start-up. Names stay, and lines stay short, so that a stack can be read. */
const OUTPUT = { target: "node20", minifyWhitespace: true, minifySyntax: true, lineLimit: 200, logLevel: "warning" };

/** How source names a module or an asset that is loaded by URL: a language's module, a worker, a data file. */
const NEIGHBOUR = /new URL\("(\.[^"]+)", import\.meta\.url\)/g;

const flatName = (file) => file.replaceAll(path.sep, "-");
/** A thread starts from its script. */
const builtName = (file) => flatName(THREAD.test(file) ? file.replace(/js$/, "cjs") : file);
const neighbourOf = (file, relative) => path.relative(".", path.resolve(path.dirname(file), relative));

const sources = ["core", "plugins", "cli"]
  .flatMap((folder) => fs.readdirSync(folder, { recursive: true }).map((file) => path.join(folder, file)))
  .filter((file) => file.endsWith(".ts") && !/\.test\.ts$|\b(e2e|fixtures)\b/.test(file));
const neighbours = new Set(
  sources.flatMap((file) =>
    [...fs.readFileSync(file, "utf8").matchAll(NEIGHBOUR)].map(([, relative]) => neighbourOf(file, relative)),
  ),
);

const pointAtFlatNames = {
  name: "flat-neighbours",
  setup({ onLoad }) {
    onLoad({ filter: /\.ts$/ }, ({ path: file }) => ({
      loader: "ts",
      contents: fs
        .readFileSync(file, "utf8")
        .replace(NEIGHBOUR, (_, relative) => `new URL("./${builtName(neighbourOf(file, relative))}", import.meta.url)`),
    }));
  },
};

/** Each thread has one loader, and the compiler is large enough to need its cache. */
const throughLoader = {
  name: "through-loader",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\.\.?\/loader\.js$/ }, ({ importer }) =>
      importer.includes("node_modules") ? undefined : { path: "./loader.js", external: true },
    );
    onLoad({ filter: /languages.typescript.load\.ts$/ }, () => ({
      contents: 'export const compiler = require("typescript");',
    }));
  },
};

/** See cli/mcp/no-validator.ts. */
const withoutAjv = {
  name: "without-ajv",
  setup: ({ onLoad }) =>
    onLoad({ filter: /sdk.dist.esm.validation.ajv-provider\.js$/ }, () => ({
      contents: "export const AjvJsonSchemaValidator = undefined;",
    })),
};

/** The SDK builds all of the protocol's schemas as it loads. Marked so, those that we never use are left out. */
const pureSchemas = {
  name: "pure-schemas",
  setup: ({ onLoad }) =>
    onLoad({ filter: /sdk.dist.esm.types\.js$/ }, ({ path: file }) => ({
      contents: fs
        .readFileSync(file, "utf8")
        .replace(
          /^((?:export )?const \w+Schema = )([^]*?);$(?=\n(?:export |const |\/[*/]))/gm,
          "$1/* @__PURE__ */ (() => ($2))();",
        ),
    })),
};

/** Bundling copies other people's code, so their licences go with it. */
function licencesOf(inputs) {
  const packages = new Set(inputs.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  return [...packages].sort().map((folder) => {
    const { name, version, license } = JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));
    const texts = fs
      .readdirSync(folder)
      .filter((file) => /^(licen[cs]e|(third.party.)?notice)/i.test(file))
      .map((file) => fs.readFileSync(path.join(folder, file), "utf8"));
    return [`== ${name} ${version} (${license}) ==`, ...texts].join("\n\n");
  });
}

/** Their package holds their compiled grammars, and not their notices. The terms are those of our own licence. */
function grammarNotices() {
  const own = fs.readFileSync("LICENSE", "utf8");
  const terms = own.slice(own.indexOf("Permission is hereby granted"));
  const holders = { "tree-sitter-dart": "2020-2023 UserNobody14 and others", "tree-sitter-swift": "2021 alex-pinkus" };
  return Object.entries(holders).map(([name, holder]) => `== ${name} (MIT) ==\n\nCopyright (c) ${holder}\n\n${terms}`);
}

const entryPoints = {
  main: "cli/main.ts",
  index: "plugins/api.ts",
  unstable: "core/unstable.ts",
  testing: "core/testing.ts",
  preset: "plugins/preset.ts",
};
fs.rmSync("dist", { recursive: true, force: true });
fs.mkdirSync("dist");
for (const file of neighbours) {
  if (file.endsWith(".js")) entryPoints[flatName(file.slice(0, -3))] = file.replace(/js$/, "ts");
  else fs.copyFileSync(file, path.join("dist", flatName(file)));
}

const { metafile, outputFiles } = await build({
  ...OUTPUT,
  entryPoints,
  outdir: "dist",
  outExtension: { ".js": ".cjs" },
  write: false,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  external: ENGINES,
  // Its default entry is UMD, whose require() calls a bundler cannot follow.
  alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
  plugins: [throughLoader, pointAtFlatNames, withoutAjv, pureSchemas, patchedPlantuml],
  metafile: true,
});
await writeScripts(outputFiles, Object.keys(entryPoints), OUTPUT);
await build({
  ...OUTPUT,
  entryPoints: ["core/loader.ts"],
  outfile: "dist/loader.cjs",
  format: "cjs",
  banner: { js: '"use strict";const $url=require("node:url").pathToFileURL(__filename).href;' },
  define: { "import.meta.url": "$url" },
});
const page = await build({
  entryPoints: { page: "plugins/viewer/page/main.tsx", "code-editor": "plugins/viewer/page/editor/code-editor.ts" },
  // The page loads it when someone edits.
  external: ["./code-editor.js"],
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  define: { "process.env.NODE_ENV": '"production"' },
  metafile: true,
  logLevel: "warning",
});
const copied = [...Object.keys({ ...metafile.inputs, ...page.metafile.inputs }), ...copyAssets()];
fs.writeFileSync("dist/THIRD-PARTY-LICENSES.txt", [...licencesOf(copied), ...grammarNotices()].join("\n\n"));
