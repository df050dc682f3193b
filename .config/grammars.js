// The grammar packages are large, and one has a native install script. Users get only the wasm files, inside dist/.
import fs from "node:fs";
import path from "node:path";

/** Copies each grammar into dist/grammars. Returns the files that it took, so that their licences can go with them. */
export function copyGrammars() {
  const grammars = JSON.parse(fs.readFileSync("plugins/languages/tree-sitter/grammars.json", "utf8"));
  fs.mkdirSync("dist/grammars");
  return Object.entries(grammars).map(([name, file]) => {
    const source = `node_modules/${file}`;
    fs.copyFileSync(source, path.join("dist/grammars", `${name}.wasm`));
    return source;
  });
}
