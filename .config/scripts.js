// Turns the bundle's modules into scripts for core/loader.ts, and leaves two small files in the place of each entry:
// a module for those who import it, and a script for those who run it, since a thread takes a while to load its first module.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { isBuiltin } from "node:module";
import path from "node:path";
import { init, parse } from "es-module-lexer";
import { transform } from "esbuild";

/** The entries that are only ever run, as threads. */
export const THREAD = /(?:worker|watchdog)(?:\.js)?$/;

/** The command line keeps a cache for each command. */
const COMMAND = '`main-${process.argv.slice(2).find((word) => /^[a-z]{1,12}$/.test(word)) ?? "stdio"}`';

/** `outputs` are esbuild's files, `entries` the names of those that Node itself imports. */
export async function writeScripts(outputs, entries, options) {
  await init();
  await Promise.all(
    outputs.map(async ({ path: file, text }) => {
      const name = path.parse(file).name;
      const [imports, exports] = parse(text);
      const converted = await transform(withOwnImports(text, imports), {
        ...options,
        // The first pass has warned of what is ours.
        logLevel: "error",
        minifySyntax: false,
        format: "cjs",
        define: { "import.meta.url": "$url" },
      });
      const code = withoutCopies(converted.code);
      if (!entries.includes(name)) return fs.writeFileSync(file, code);
      // A cache that is stamped with its script's name is then never taken over by another build.
      const script = `${name}-${createHash("sha256").update(code).digest("hex").slice(0, 8)}.cjs`;
      fs.writeFileSync(path.join("dist", script), code);
      const [head, mode] = name === "main" ? ["#!/usr/bin/env node\n", 0o755] : [""];
      fs.writeFileSync(path.join("dist", `${name}.cjs`), head + starterFor(name, script), { mode });
      if (!THREAD.test(name))
        fs.writeFileSync(path.join("dist", `${name}.js`), head + moduleFor(name, exports), { mode });
    }),
  );
}

function withOwnImports(text, imports) {
  const starts = imports.filter(({ type }) => type === "dynamic").map(({ importStart }) => importStart);
  return [0, ...starts.toSorted((a, b) => a - b)]
    .map((start, index, all) => text.slice(start, all[index + 1]))
    .join("$");
}

/** An import, as esbuild or TypeScript's compiler spells it. */
const IMPORT = /(?<=\b(?:import_\w+|\w+_1)=\s*)(?:__toESM\(\s*require\(\s*"([^"]+)"\)\)|require\(\s*"([^"]+)"\))/g;

/** The same in a bundled CommonJS package: one that TypeScript compiled, or commander. */
const INNER_IMPORT = /(?<=\b(?:\w+_1|childProcess)=\s*)\(0,\s*\w+\.\s*__require\)\(\s*"([^"]+)"\)/g;

/** Start-up would otherwise load each of Node's modules that is named, and copy every export behind a getter. */
function withoutCopies(code) {
  return code
    .replace(/(?<=module\.exports=\s*)__toCommonJS\(\s*(\w+)\s*\)/, "$1")
    .replace(IMPORT, (all, whole, name = whole) => (isBuiltin(name) ? `$builtIn("${name}")` : all))
    .replace(INNER_IMPORT, (all, name) => (isBuiltin(name) ? `$builtIn("${name}")` : all));
}

function starterFor(name, script) {
  const job = name === "main" ? COMMAND : JSON.stringify(name);
  return `module.exports = require("./loader.cjs").start("./${script}", ${job});\n`;
}

function moduleFor(name, exports) {
  const named = exports.map((each) => each.name).filter((each) => each !== "default");
  return [
    'import { createRequire as $requireFrom } from "node:module";',
    `const $all = $requireFrom(import.meta.url)("./${name}.cjs");`,
    `export const { ${named.join(", ")} } = $all;`,
    ...(named.length < exports.length ? ["export default $all.default;"] : []),
    "",
  ].join("\n");
}
