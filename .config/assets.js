// Grammar and font packages are large, and one has a native install script. Users get only the files that we use.
import fs from "node:fs";
import path from "node:path";

const LISTS = {
  grammars: "plugins/languages/tree-sitter/grammars.json",
  fonts: "plugins/renderers/shared/fonts.json",
};

/** Copies each asset into dist/. Returns the files that it took, so that their licences can go with them. */
export function copyAssets() {
  return Object.entries(LISTS).flatMap(([folder, list]) => {
    fs.mkdirSync(path.join("dist", folder));
    return Object.entries(JSON.parse(fs.readFileSync(list, "utf8"))).map(([name, file]) => {
      const source = `node_modules/${file}`;
      fs.copyFileSync(source, path.join("dist", folder, name + path.extname(file)));
      return source;
    });
  });
}
