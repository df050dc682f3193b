const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g;
const DECLARATION = /\b(message|enum|service)\s+(\w+)/g;
const KINDS = { message: "class", enum: "enum", service: "interface" };
const SCALAR = /^(?:double|float|bool|string|bytes|[su]?int(?:32|64)|s?fixed(?:32|64))$/;

/** @type {import("diagrams-keeper").LanguageModule["extract"]} */
export function extract({ text }) {
  const facts = { types: [], imports: [] };
  // One entry for each open brace: the type that it belongs to, if any.
  const open = [];
  for (const { words, source, line, end } of statementsOf(text)) {
    const [first, second] = words;
    const owner = open.at(-1);
    let opened;
    if (Object.hasOwn(KINDS, first) && end === "{") {
      const outer = owner && [owner.outer, owner.name].filter(Boolean).join(".");
      facts.types.push((opened = { name: second, kind: KINDS[first], line, outer, members: [], mentions: [] }));
    } else if (first === "package" && !owner) facts.namespace = second;
    else if (first === "import" && !owner) {
      facts.imports.push({ specifier: /["'](.*)["']/.exec(source)?.[1] ?? "", line, isWildcard: true });
    } else if (first === "oneof") opened = owner;
    else if (owner && first !== "option") addMember(owner, words, line);
    if (end === "{") open.push(opened);
    if (end === "}") open.pop();
  }
  for (const type of facts.types) type.mentions = [...new Set(type.mentions)];
  return { ...facts, hasErrors: open.length > 0 };
}

/** Cuts the text at `;`, `{` and `}`. Comments and strings are blanked, so that offsets stay as they are. */
function* statementsOf(text) {
  const code = text.replace(COMMENT_OR_STRING, (found) => found.replace(/[^\n]/g, " "));
  let line = 1;
  for (const { 0: statement, 1: space, 2: end, index } of code.matchAll(/(\s*)[^;{}]*([;{}]|$)/g)) {
    const source = text.slice(index + space.length, index + statement.length);
    yield { words: statement.match(/[\w.]+|=/g) ?? [], source, line: line + space.split("\n").length - 1, end };
    line += statement.split("\n").length - 1;
  }
}

function addMember(owner, words, line) {
  const equals = words.indexOf("=");
  const [name, ...types] = words[0] === "rpc" ? words.slice(1) : words.slice(0, Math.max(equals, 0)).reverse();
  if (!name) return;
  owner.mentions.push(...types.flatMap((type) => type.match(/\w+/g) ?? []));
  if (words[0] === "rpc") return void owner.members.push({ name, kind: "method", line, type: types.at(-1) });
  const type = { repeated: `${types[0]}[]`, map: `map<${types[1]}, ${types[0]}>` }[words[0]] ?? types[0];
  owner.members.push({ name, kind: "field", line, type });
}

/** Lets the index parse only the files that a diagram needs. */
export const mayDeclare = ({ text }) => Array.from(text.matchAll(DECLARATION), ([, , name]) => name);

/** An import is a path from an include folder, which is usually one of the folders above the importing file. */
export function resolveImport({ import: { specifier }, from, code }) {
  const folders = from.path.split("/").map((_, depth, parts) => parts.slice(0, parts.length - depth - 1));
  const path = folders.map((folder) => [...folder, specifier].join("/")).find((each) => code.fileAt(each));
  return path ? { kind: "files", paths: [path] } : { kind: specifier.startsWith("google/") ? "external" : "unknown" };
}

export const isBuiltIn = (name) => SCALAR.test(name);
