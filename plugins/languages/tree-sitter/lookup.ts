import { posix } from "node:path";
import {
  type Codebase,
  groupBy,
  type ImportRequest,
  type ImportTarget,
  sharedFolders,
  weakMemo,
} from "../../../core/index.js";

/** ASCII classes are several times quicker than Unicode ones, and a name too many costs only a parse. */
const NAME = String.raw`[\w$\u0080-\uFFFF]+`;

/** Further back than this, a line is generated code. */
const MAX_LEAD_CHARS = 200;

/** Whether the line starts as a comment's does. Comments say "class list" far more often than code declares one. */
function isProse(text: string, index: number): boolean {
  const lead = text.slice(Math.max(0, index - MAX_LEAD_CHARS), index);
  return /^[\r\n][ \t]*(?:\/\/|\*\s|#\s)/.test(lead.slice(Math.max(0, lead.lastIndexOf("\n"), lead.lastIndexOf("\r"))));
}

/** Makes a `mayDeclare` from the patterns of what stands before a type's name, and before a namespace. */
export function namesAfter(lead: RegExp, namespaceLead?: RegExp): (file: { text: string }) => string[] {
  const type = new RegExp(`(?:${lead.source})(?=(${NAME}))`, "g");
  const namespace = namespaceLead && new RegExp(String.raw`${namespaceLead.source}(${NAME}(?:[.\\]${NAME})*)`, "gm");
  return ({ text }) => [
    ...Array.from(text.matchAll(type)).flatMap(({ 1: name = "", index }) => (isProse(text, index) ? [] : [name])),
    ...(namespace ? Array.from(text.matchAll(namespace), ([, name]) => `namespace ${name}`) : []),
  ];
}

const filesByName = weakMemo(({ files }: Codebase) => groupBy(files, ({ path }) => posix.basename(path)));

/** The paths that end in this one, the nearest to `from` first. */
export function filesEndingIn(code: Codebase, ending: string, from: string): string[] {
  return (filesByName(code).get(posix.basename(ending)) ?? [])
    .map(({ path }) => path)
    .filter((path) => `/${path}`.endsWith(`/${ending}`))
    .sort((a, b) => sharedFolders(b, from) - sharedFolders(a, from));
}

/** For languages that import by full name: a type, a member of one, a function, or a whole namespace. */
export async function resolveQualified({
  import: { specifier, isWildcard, names },
  from,
  code,
}: ImportRequest): Promise<ImportTarget> {
  const parts = specifier.split(".");
  const inNamespace = async (namespace: string): Promise<string[]> =>
    (await code.filesInNamespace(namespace)).map(({ path }) => path);
  const whole = isWildcard ? await inNamespace(specifier) : [];
  if (whole.length > 0) return { kind: "files", paths: whole, isNamespace: true };
  for (const length of isWildcard ? [parts.length] : [parts.length, parts.length - 1]) {
    const wanted = parts.slice(0, length).join(".");
    const types = (await code.typesNamed(parts[length - 1] ?? "")).filter(({ qualified }) => qualified === wanted);
    const nearest = Math.max(...types.map(({ file }) => sharedFolders(file.path, from.path)));
    const paths = types.map(({ file }) => file.path).filter((path) => sharedFolders(path, from.path) === nearest);
    if (paths.length > 0) return { kind: "files", paths, isNamespace: true };
  }
  const aliased = names ? await inNamespace(specifier) : [];
  if (aliased.length > 0) return { kind: "files", paths: aliased, isNamespace: true };
  const siblings = isWildcard ? [] : await code.filesInNamespace(parts.slice(0, -1).join("."));
  const name = parts.at(-1) ?? "";
  const declaring = /^\p{Lu}.*\p{Ll}/u.test(name)
    ? []
    : (await code.factsOf(siblings)).filter(({ facts }) => facts.members?.some((member) => member.name === name));
  if (declaring.length > 0) return { kind: "files", paths: declaring.map(({ path }) => path), isNamespace: true };
  return { kind: siblings.length > 0 ? "missing" : "external" };
}
